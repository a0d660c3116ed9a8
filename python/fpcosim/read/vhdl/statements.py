"""The declarations and statements of one architecture of GHDL's netlist, in Verilog."""

import re
from collections.abc import Callable, Iterator

from fpcosim.read.vhdl.values import NAME, UnknownFormError, Value, escaped, translate

TYPE = r"std_logic(?:_vector \((?P<high>-?\d+) downto 0\))?"
EDGE = rf"(?P<edge>rising|falling)_edge \((?P<clock>{NAME})\)"
PROCESS = r"process \([^()]*\)"
ADDRESS = r"\((?P<address>to_integer [^;]*?)\)"
Match = re.Match[str]


def width_of(match: Match) -> int:
    return int(match["high"] or 0) + 1


def edge_of(match: Match, module: "Module") -> str:
    return f"{'pos' if match['edge'] == 'rising' else 'neg'}edge {module.text(match['clock'])}"


class Module:
    def __init__(self) -> None:
        self.nets: dict[str, Value] = {}

    def text(self, expression: str) -> str:
        return translate(expression, self.nets).text

    def declare(self, name: str, width: int) -> str:
        """Empty for a net of no bits, which Verilog cannot have."""
        if name.lower() in self.nets:
            raise UnknownFormError
        self.nets[name.lower()] = Value(escaped(name), width)
        return f"logic [{width - 1}:0] {escaped(name)}" if width else ""

    def fitted(self, target: str, expression: str) -> str:
        width = translate(target, self.nets).width
        value = translate(expression, self.nets, width)
        if value.width != width:
            raise UnknownFormError
        return value.text

    def has_bits(self, name: str) -> bool:
        return name != "open" and translate(name, self.nets).width > 0

    def net(self, match: Match) -> str:
        declared = self.declare(match["name"], width_of(match))
        start = f" = {self.text(match['start'])}" if match["start"] else ""
        return f"{declared}{start};" if declared else ""

    def assignment(self, match: Match) -> str:
        target = match["target"]
        if not self.has_bits(target):
            return ""
        return f"assign {self.text(target)} = {self.fitted(target, match['value'])};"

    def selection(self, match: Match) -> str:
        target = match["target"]
        if not self.has_bits(target):
            return ""
        arms = []
        for arm in match["arms"].split(", "):
            value, _, choice = arm.rpartition(" when ")
            label = "default" if choice == "others" else self.text(choice)
            arms.append(f"{label}: {self.text(target)} = {self.fitted(target, value)};")
        return f"always_comb case ({self.text(match['choice'])}) {' '.join(arms)} endcase"

    def register(self, match: Match) -> str:
        target, event = match["target"], edge_of(match, self)
        if not self.has_bits(target):
            return ""
        step = f"{self.text(target)} <= {self.fitted(target, match['next'])};"
        if not match["reset"]:
            return f"always @({event}) {step}"
        reset = self.text(match["reset"])
        cleared = f"{self.text(target)} <= {self.fitted(target, match['start'])};"
        return f"always @({event} or posedge {reset}) if ({reset}) {cleared} else {step}"

    def insertion(self, match: Match) -> str:
        target, value = match["target"], translate(match["value"], self.nets)
        part = translate(f"{target} {match['part']}", self.nets, value.width)
        condition = f"if ({self.text(match['enable'])}) " if match["enable"] else ""
        whole = f"{self.text(target)} = {self.fitted(target, match['whole'])};"
        return f"always_comb begin {whole} {condition}{part.text} = {value.text}; end"

    def instance(self, match: Match) -> str:
        pins = (pin.split(" => ") for pin in match["pins"].split(", "))
        wired = (f".{escaped(pin)}({self.text(net)})" for pin, net in pins if self.has_bits(net))
        return f"{escaped(match['entity'])} {escaped(match['label'])} ({', '.join(wired)});"

    def contents(self, name: str, match: Match) -> Iterator[str]:
        start = match["start"] or ""
        if bit := re.fullmatch(r"\(others => (?:\(others => )?('.')\)+", start):
            filled = f"{{{width_of(match)}{{{self.text(bit[1])}}}}}"
            yield f"initial foreach ({name}[i]) {name}[i] = {filled};"
        elif start:
            for entry in start.strip("()").split(", "):
                index, value = entry.split(" => ")
                yield f"initial {name}[{int(index)}] = {self.text(value)};"

    def memory(self, match: Match) -> str:
        """It is a variable, so a clocked read sees the writes that stand before it."""
        name = escaped(match["name"])
        lines = [f"logic [{width_of(match) - 1}:0] {name} [0:{match['last']}];"]
        lines += self.contents(name, match)
        writes: list[tuple[str, str, str, str]] = []
        clocked: dict[str, list[str]] = {}
        ports = match["ports"]
        while ports := ports.lstrip():
            port = MEMORY_PORT.match(ports)
            if not port or bool(port["edge"]) != bool(port["end"]):
                raise UnknownFormError
            ports = ports[port.end() :]
            address = self.text(port["address"])
            value = f"{name}[{address}]"
            if not port["edge"]:
                lines.append(f"assign {self.text(port['reader'] or '')} = {value};")
                continue
            event, enable = edge_of(port, self), self.text(port["enable"])
            if port["data"]:
                writes.append((event, enable, address, self.text(port["data"])))
                step = f"{value} <= {writes[-1][-1]}"
            else:
                for _, writing, place, data in (write for write in writes if write[0] == event):
                    value = f"{writing} && {place} == {address} ? {data} : {value}"
                step = f"{self.text(port['reader'])} <= {value}"
            clocked.setdefault(event, []).append(f"if ({enable}) {step};")
        lines += (f"always @({event}) begin {' '.join(on)} end" for event, on in clocked.items())
        return " ".join(lines)

    def statement(self, text: str) -> str:
        for form, write in FORMS:
            if match := form.fullmatch(text):
                return write(self, match)
        raise UnknownFormError


MEMORY_PORT = re.compile(
    rf"(?:if {EDGE} and (?P<enable>[^;]*?) then )?(?:(?P<reader>{NAME}) <= )?{NAME} ?{ADDRESS}"
    r"(?: := (?P<data>[^;]*))?;(?P<end> end if;)?"
)
WRITERS: dict[str, Callable[[Module, Match], str]] = {
    rf"(?:signal|constant) (?P<name>{NAME}) : {TYPE}(?: := (?P<start>.*))?;": Module.net,
    rf"(?P<target>{NAME}) <= (?P<value>[^;]*);": Module.assignment,
    rf"with (?P<choice>\S+) select (?P<target>{NAME}) <= "
    r"(?P<arms>.* when others);": Module.selection,
    rf"{PROCESS} begin (?:if (?P<reset>{NAME}) = '1' then {NAME} <= (?P<start>[^;]*); els)?"
    rf"if {EDGE} then (?P<target>{NAME}) <= (?P<next>[^;]*); end if; end process;": Module.register,
    rf"{PROCESS} begin (?P<target>{NAME}) <= (?P<whole>[^;]*); (?:if (?P<enable>[^;]*) then )?"
    r"(?P=target) (?P<part>\([^;]*\)) <= (?P<value>[^;]*); (?:end if; )?"
    r"end process;": Module.insertion,
    rf"(?P<label>{NAME}) : entity work\.(?P<entity>{NAME}) "
    r"port map \( (?P<pins>.*)\);": Module.instance,
    rf"{PROCESS} is type \w+ is array \(0 to (?P<last>\d+)\) of {TYPE}; "
    rf"variable (?P<name>{NAME}) : \w+(?: := (?P<start>[^;]*))?; "
    r"begin (?P<ports>.*) end process;": Module.memory,
}
FORMS = [(re.compile(form), write) for form, write in WRITERS.items()]

"""Turns the netlist that GHDL 2.0 writes in VHDL into Verilog.

GHDL 2.0 can write Verilog itself, but then drops `when others` arms, shifts and divides signed
numbers as unsigned, and writes wide constants as strings. Its netlist in VHDL has none of that.
"""

import re
from collections.abc import Iterator

from fpcosim.read.vhdl.ghdl import RefusalError
from fpcosim.read.vhdl.numeric_std import PACKAGE
from fpcosim.read.vhdl.statements import TYPE, Module, width_of
from fpcosim.read.vhdl.values import NAME, UnknownFormError, escaped

UNIT = re.compile(
    rf"^entity (?P<name>{NAME}) is\n(?P<ports>.*?)^end entity \w+;\s*"
    r"(?:^architecture rtl of \w+ is\n(?P<body>.*?)^end rtl;)?",
    re.MULTILINE | re.DOTALL,
)
PORT = re.compile(rf"(?P<name>{NAME}) : (?P<way>in|out) {TYPE}\)?;")
PLACE = re.compile(r"-- (.*):(\d+):\d+")


def statements(body: str) -> Iterator[tuple[tuple[str, str] | None, str]]:
    """Each on one line, with the file and line that it came from."""
    place = None
    words: list[str] = []
    for line in map(str.strip, body.split("\n")):
        if marked := PLACE.fullmatch(line):
            place = place if marked[1] == PACKAGE else (marked[1], marked[2])
        elif words or line != "begin":
            words += line.partition("--")[0].split()
        if words and words[-1].endswith(";") and (words[0] != "process" or words[-1] == "process;"):
            yield place, " ".join(words)
            words = []
    if words:
        yield place, " ".join(words)


def header(module: Module, name: str, ports: str) -> str:
    declared = []
    for line in map(str.strip, ports.splitlines()[1:]):
        port = PORT.fullmatch(line)
        if not port:
            raise RefusalError(f"{name} has a port that is neither in nor out: {line}")
        if shape := module.declare(port["name"], width_of(port)):
            declared.append(f"{port['way']}put {shape}")
    return f"module {escaped(name)}({', '.join(declared)});"


def module_lines(name: str, ports: str, body: str) -> Iterator[str]:
    module = Module()
    yield f'`line 1 "{name}" 0'
    yield header(module, name, ports)
    for place, text in statements(body):
        try:
            line = module.statement(text)
        except UnknownFormError:
            where = ":".join(place) if place else name
            raise RefusalError(
                f"{where}: GHDL makes something of this that fpcosim cannot translate: {text[:200]}"
            ) from None
        if line and place and not re.search(r'["\\]', place[0]):
            yield f'`line {place[1]} "{place[0]}" 0'
        yield line
    yield "endmodule"


def translate_netlist(netlist: str, top: str) -> Iterator[str]:
    for unit in UNIT.finditer(netlist):
        name = top if unit["name"].lower() == top.lower() else unit["name"]
        if unit["body"]:
            yield from module_lines(name, unit["ports"], unit["body"])

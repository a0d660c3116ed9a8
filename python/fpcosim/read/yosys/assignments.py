"""Gives every assignment a cell, so that a line of plain wires or constants can be a suspect.

A value becomes ~~(value), which keeps its width and its sign, and is still constant where it must
be. The front ends fold that on a constant, which therefore gets ^ with a wire that is zero.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fpcosim.read.yosys.tokens import TOKEN, code_after, end_of_statement, next_code

ZERO = "fpcosim_zero"
NAME = re.compile(r"[A-Za-z_][\w$]*")
# A clock must reach its flip-flops through no cell.
CLOCK = re.compile(r"cl(oc)?k", re.IGNORECASE)
PARAMETERS = ("parameter", "localparam")
NOT_SIGNALS = {*PARAMETERS, "defparam", "specparam", "typedef", "genvar", "alias", "property"}
DIRECTIONS = ("input", "output", "inout")
DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


@dataclass(frozen=True)
class Value:
    """It is after the token `before`, up to the token `end`."""

    before: int
    end: int
    is_constant: bool


class Source:
    def __init__(self, code: str) -> None:
        self.tokens: list[str] = TOKEN.findall(code)
        self.lines = [0]  # of each token, from 0
        for token in self.tokens:
            self.lines.append(self.lines[-1] + token.count("\n"))
        self.code = list(code_after(self.tokens, -1))
        self.parameters: dict[str, list[int]] = {}  # the lines that define each
        self.members: set[str] = set()  # of enums
        self.inputs: dict[str, set[str]] = {}  # by module
        self.read_declarations()
        self.values = [*self.assigned(), *self.connected()]

    def outer(self, start: int) -> Iterator[int]:
        """The tokens after `start` that no brackets hold, and last the one that ends them."""
        depth = 0
        for at in code_after(self.tokens, start):
            if not depth:
                yield at
            depth += DEPTH.get(self.tokens[at], 0)
            if depth < 0 or self.tokens[at] == ";":
                return

    def read_declarations(self) -> None:
        tokens, inputs = self.tokens, set[str]()
        for at in self.code:
            if tokens[at] == "module":
                inputs = self.inputs.setdefault(tokens[next_code(tokens, at)], set())
            elif tokens[at] == "input":
                for word in (tokens[n] for n in self.outer(at)):
                    if word in DIRECTIONS:
                        break
                    inputs.add(word)
            elif tokens[at] in PARAMETERS:
                for n in self.outer(at):
                    if tokens[next_code(tokens, n)] == "=" and NAME.fullmatch(tokens[n]):
                        self.parameters.setdefault(tokens[n], []).append(self.lines[n])
            elif tokens[at] == "enum":
                opener = next((n for n in self.outer(at) if tokens[n] == "{"), at)
                self.members |= {tokens[n] for n in self.outer(opener)}

    def value_after(self, before: int, may_read_zero: bool) -> Iterator[Value]:
        end = next((n for n in self.outer(before) if self.tokens[n] in ",;)"), before)
        text = "".join(self.tokens[before + 1 : end])
        names = set(NAME.findall(re.sub(r"'s?\w+|\$\w+|\w+\s*::", "", text, flags=re.IGNORECASE)))
        is_clock = NAME.fullmatch(text.strip()) and CLOCK.search(text)
        if text.strip() and not is_clock and not re.search(r"""'\s*\{|\{\s*(<<|>>)|["#@]""", text):
            is_constant = all(name in self.parameters or name in self.members for name in names)
            yield Value(before, end, is_constant and may_read_zero)
            yield from self.later_parts(before)

    def later_parts(self, before: int) -> Iterator[Value]:
        """Of a value that goes on over lines: what ?, :, || and && part, where it starts one."""
        tokens, start, line = self.tokens, before, self.lines[before]
        for at in self.outer(before):
            pair = tokens[at] + tokens[at + 1] if tokens[at] in "|&:" else ""
            is_colon = tokens[at] == ":" and pair != "::" and tokens[at - 1] != ":"
            if at > start and (is_colon or tokens[at] in "?,;)" or pair in ("||", "&&")):
                first = next_code(tokens, start)
                if first < at and self.lines[first] > line:
                    line = self.lines[first]
                    yield Value(first - 1, at, False)
                start = at + (pair in ("||", "&&"))
            if tokens[at] == ",":
                return

    def assigned(self) -> Iterator[Value]:
        """A statement's first = or <= outside brackets assigns, as conditions stand in them."""
        tokens, words, depth, resume, end_of_process = self.tokens, set[str](), 0, 0, 0
        for at in self.code:
            token = tokens[at]
            if at < resume:
                continue
            depth += DEPTH.get(token, 0)
            if token.startswith("always"):
                end_of_process = end_of_statement(tokens, at)
            if token == ";":
                words = set()
            elif token == "=" and not depth and not words & NOT_SIGNALS:
                is_logic = at < end_of_process or bool(words & {"assign", "wire"})
                yield from self.value_after(at, is_logic)
                resume = next((n for n in self.outer(at) if tokens[n] in ",;)"), at)
            else:
                words.add(token)

    def connected(self) -> Iterator[Value]:
        """What an instance's inputs are given by name."""
        tokens, inputs = self.tokens, set[str]()
        for at in self.code:
            inputs = set() if tokens[at] == ";" else self.inputs.get(tokens[at], inputs)
            if tokens[at] == "." and tokens[name := next_code(tokens, at)] in inputs:
                opener = next_code(tokens, name)
                if tokens[opener] == "(" and not CLOCK.search(tokens[name]):
                    yield from self.value_after(opener, True)

    def ends_of_headers(self) -> Iterator[int]:
        tokens = self.tokens
        for at in (at for at in self.code if tokens[at] in ("module", "interface")):
            end = next_code(tokens, at)
            while tokens[next_code(tokens, end)] == "import":
                *_, end = self.outer(end)
            *_, end = self.outer(end)
            while tokens[next_code(tokens, end)] in ("timeunit", "timeprecision"):
                *_, end = self.outer(end)
            yield end

    def span(self, value: Value) -> range:
        return range(self.lines[value.before + 1], self.lines[value.end] + 1)

    def marked(self, values: list[Value]) -> str:
        """Every line stays in its place."""
        tokens = self.tokens.copy()
        for value in values:
            tokens[value.before] += f" {ZERO} ^ (" if value.is_constant else " ~(~("
            tokens[value.end] = (" )" if value.is_constant else " ))") + tokens[value.end]
        for end in self.ends_of_headers() if values else ():
            tokens[end] += f" wire signed {ZERO} = 1'b0;"
        return "".join(tokens)

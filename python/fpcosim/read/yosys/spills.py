"""Finds writes such as `s.member[i] = ...` whose index is out of range.

The standard ignores one. Verilator lets it spill into the variable's other members, which the
netlist does not show. So a clock in which one runs may leave any value anywhere.
"""

import re
from functools import reduce
from typing import Any

from fpcosim.read.yosys.yosys_json import Bit, Bits, Cell, Editor, inputs_of, ports_of, unknown

SPAN = re.compile(r":(\d+)\.(\d+)-(\d+)\.(\d+)")
SECOND_SELECT = re.compile(r"[.\]]\s*\w*\s*\[")
WRITERS = ("$demux", "$shift", "$shiftx", "$bwmux")

Span = tuple[tuple[int, int], tuple[int, int]]


def spans_of(cell: Cell) -> list[Span]:
    found = (map(int, numbers) for numbers in SPAN.findall(cell["attributes"].get("src", "")))
    return [((a, b), (c, d)) for a, b, c, d in found]


class Spills:
    """Make it before any cell is edited. `code` is the text that the module was read from."""

    def __init__(self, module: Any, edit: Editor, code: str) -> None:
        self.module, self.edit, self.lines = module, edit, code.split("\n")
        self.hazards: list[Bits] = []
        self.readers: dict[Bit, dict[str, Cell]] = {}
        for name, cell in module["cells"].items():
            original = cell | {"connections": dict(cell["connections"])}
            for bit in inputs_of(cell):
                self.readers.setdefault(bit, {})[name] = original

    def is_in_a_member(self, statement: Span) -> bool:
        (first, column), (last, _) = statement
        text = "\n".join(self.lines[first - 1 : last])[column - 1 :]
        return bool(SECOND_SELECT.search(re.split(r"(?<![=!])=(?!=)", text)[0]))

    def runs(self, value: Bits, statement: Span) -> Bits:
        """Whether the branches round the statement are taken, by the multiplexers on its value."""
        ways = []
        readers = {name: c for bit in value for name, c in self.readers.get(bit, {}).items()}
        for name, cell in readers.items():
            ports, spans = cell["connections"], spans_of(cell)
            if not any(start <= statement[0] and statement[1] <= end for start, end in spans):
                return ["1"]
            if cell["type"] in WRITERS:
                ways.append(self.runs(ports["Y"], statement))
            elif "$procmux" in name:
                taken = self.selects(ports, set(value))
                ways.append(self.edit.binary("$and", taken, self.runs(ports["Y"], statement)))
            else:
                return ["1"]
        return self.any_of(ways) if ways else ["1"]

    def selects(self, ports: dict[str, Bits], value: set[Bit]) -> Bits:
        width = len(ports["Y"])
        arms = [
            [s] for n, s in enumerate(ports["S"]) if value & set(ports["B"][n * width :][:width])
        ]
        otherwise = [self.edit.binary("$eq", ports["S"], ["0"])] if value & set(ports["A"]) else []
        return self.any_of(arms + otherwise)

    def any_of(self, truths: list[Bits]) -> Bits:
        nothing: Bits = ["0"]
        return reduce(lambda one, other: self.edit.binary("$or", one, other), truths, nothing)

    def note(self, cell: Cell, mask: Bits, in_range: Bits) -> None:
        for statement in filter(self.is_in_a_member, spans_of(cell)[-1:]):
            spilt = self.edit.choose(in_range, ["0"], self.runs(mask, statement))
            self.hazards.append(self.edit.choose(spilt, unknown(1), ["0"]))

    def spoil(self) -> None:
        if not self.hazards:
            return
        spilt = self.any_of(self.hazards)
        states = [c["connections"].get("D", []) for c in self.module["cells"].values()]
        for bits in filter(None, [*states, *ports_of(self.module, "output").values()]):
            changes = self.edit.choose(spilt, unknown(len(bits)), ["0"] * len(bits))
            bits[:] = self.edit.binary("$xor", list(bits), changes, len(bits))
        for name, port in self.module["ports"].items():
            self.module["netnames"][name]["bits"] = port["bits"]

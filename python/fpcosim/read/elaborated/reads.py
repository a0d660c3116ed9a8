"""Which bits a process reads before it has given them a value itself."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from fpcosim.read.elaborated.processes import CALLS, REFERENCES, SELECTS, Module, Process
from fpcosim.read.elaborated.tree import Node, constant
from fpcosim.read.elaborated.writes import ARITHMETIC, Writes


@dataclass
class Read:
    variable: Node
    bits: int
    exact: bool  # else only some of `bits` may be used

    def misses(self, covered: int) -> int:
        """The bits that it surely needs, and which are not covered."""
        return self.bits & ~covered if self.exact or not self.bits & covered else 0


def root_of(select: Node) -> Node:
    while select.kind in SELECTS:
        select = select.kids[0]
    return select


class Reads(Writes):
    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.given: dict[Node, int] = defaultdict(int)  # by a blocking assignment, on any path
        self.early: list[Read] = []
        self.beyond: set[Node] = set()  # the references whose index a loop takes out of range

    def whole_index(self, index: Node) -> int | None:
        """Verilator has dropped the bits that the range has no use for."""
        if index.kind == "extend" or (index.kind == "sel" and constant(index.kids[1]) == 0):
            return self.whole_index(index.kids[0])
        if index.kind not in ("add", "sub", "mul"):
            return self.value(index)
        one, other = map(self.whole_index, index.kids)
        return None if one is None or other is None else ARITHMETIC[index.kind](one, other)

    def is_in_range(self, select: Node) -> bool:
        if select.kind not in SELECTS:
            return True
        for index in select.kids[1:]:
            self.run(index)
        is_inside = self.is_in_range(select.kids[0])
        at = self.whole_index(select.kids[1]) if select.kind in ("sel", "arraysel") else None
        if at is not None:
            width = self.width(select)
            lowest = at * width if select.kind == "arraysel" else at
            is_inside &= 0 <= lowest <= self.width(select.kids[0]) - width
        if not is_inside:
            self.beyond.add(root_of(select))
        return is_inside

    def read(self, node: Node, is_all_used: bool) -> None:
        if self.is_in_range(node) and (span := self.span(node)):
            variable, lowest, width, exact = span
            read = Read(variable, ((1 << width) - 1) << lowest, exact and is_all_used)
            if bits := read.misses(self.given[variable]):
                self.early.append(Read(variable, bits, read.exact))

    def write(self, target: Node, where: Node, driven: int = -1) -> None:
        self.is_in_range(target)
        start = len(self.found)
        super().write(target, where, driven)
        for write in self.found[start:] if where.kind != "assigndly" else ():
            self.given[write.variable] |= write.bits

    def run(self, node: Node, is_all_used: bool = True) -> None:
        first = self.value(node.kids[0]) if node.kind in ("cond", "logand", "logor") else None
        if root_of(node).kind in REFERENCES:
            self.read(node, is_all_used)
        elif node.kind == "cond" and first is not None:
            self.run(node.kids[1 if first else 2])
        elif node.kind == "sentree" or (
            first is not None and bool(first) == (node.kind == "logor")
        ):
            return
        else:
            for value in self.inputs_of(node):
                self.run(value, node.kind not in CALLS)
            super().run(node)

    def inputs_of(self, node: Node) -> list[Node]:
        """The values on which `Writes` does not run."""
        if node.kind in CALLS and node in self.module.meaning:
            outputs = self.module.outputs_of(node)
            values = (argument.kids[0] for argument in node.kids if argument.kids)
            return [value for value in values if value not in outputs]
        return node.kids[:1] if node.kind in ("if", "case") else []

    def any_turn(self, loop: Node) -> None:
        """It may read what the turn before wrote."""
        early = len(self.early)
        super().any_turn(loop)
        later = self.early[early:]
        self.early[early:] = [read for read in later if not read.bits & self.given[read.variable]]


@cache
def reads_of(module: Module, process: Process) -> Reads:
    reads = Reads(module)
    reads.run(process.node)
    return reads

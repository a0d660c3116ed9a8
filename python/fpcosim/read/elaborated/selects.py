"""Finds the selects whose index may be out of range, which Verilator would wrap round."""

import re
from functools import cache

from fpcosim.read.elaborated.drivers import module_of
from fpcosim.read.elaborated.processes import ASSIGNMENTS, REFERENCES, SELECTS
from fpcosim.read.elaborated.reads import reads_of, root_of
from fpcosim.read.elaborated.tree import Design, Node, constant

UNBOUNDED = 1 << 64


def largest(design: Design, index: Node) -> int:
    """That the index can be. Verilator has dropped the bits that the range has no use for, and may
    have folded that into any operator, so only whole variables are taken at their width."""
    kids = index.kids
    if index.kind == "const":
        return constant(index) or 0
    if index.kind == "extend":
        return largest(design, kids[0])
    if index.kind == "sel" and constant(kids[1]) == 0:
        return largest(design, kids[0])
    if index.kind in ("add", "mul", "muls"):
        one, other = (largest(design, kid) for kid in kids)
        return one + other if index.kind == "add" else one * other
    if index.kind == "shiftl" and (places := constant(kids[1])) is not None:
        return largest(design, kids[0]) << places
    return (1 << design.width(index)) - 1 if index.kind in REFERENCES else UNBOUNDED


def may_wrap(design: Design, select: Node) -> bool:
    source, index = select.kids[:2]
    step = design.width(select) if select.kind == "arraysel" else 1
    return largest(design, index) * step + design.width(select) > design.width(source)


@cache
def lines_out_of_range(log: str) -> set[str]:
    """The dump has these constants already wrapped, so only Verilator's warning tells of them."""
    return set(re.findall(r"(?m)^%Warning-SELRANGE: (.*:\d+):\d+: ", log))


class Selects:
    """`found` has each reference, with how to mend it: `index` if it is read, `target` if it is
    written, and `range` if it is read in a line where some constant is out of range."""

    def __init__(self, design: Design, node: Node, log: str) -> None:
        self.module = module = module_of(design, node)
        self.warned = lines_out_of_range(log)
        self.found: dict[str, tuple[str, Node]] = {}
        steps = (part for loop in node.walk() if loop.kind == "loop" for part in loop.kids[-1:])
        self.counters = {module.meaning.get(p.kids[1]) for p in steps if p.kind == "assign"}
        loops = (p for p in module.processes if any(n.kind == "loop" for n in p.node.walk()))
        self.overrun = set[Node]().union(*(reads_of(module, p).beyond for p in loops))
        self.visit(node)

    def is_a_counter(self, index: Node) -> bool:
        """A loop over the range itself, and not one beside it such as `i - 1`."""
        references = [part for part in index.walk() if part.kind in REFERENCES]
        return all(self.module.meaning.get(part) in self.counters for part in references) and (
            not references or not any(part.kind in ("add", "sub") for part in index.walk())
        )

    def is_risky(self, select: Node) -> bool:
        if select.kind not in SELECTS:
            return select in self.overrun
        has_index = select.kind in ("sel", "arraysel") and not self.is_a_counter(select.kids[1])
        return (has_index and may_wrap(self.module.design, select)) or self.is_risky(select.kids[0])

    def note(self, select: Node, is_written: bool) -> None:
        """The target of `+=` is read too, at the same place, and is noted last."""
        root = root_of(select)
        if root.kind not in REFERENCES:
            return
        is_warned = bool(self.warned) and self.module.design.place(root) in self.warned
        if is_warned and not is_written:
            self.found[root.facts["loc"]] = "range", root
        elif self.is_risky(select) or (is_warned and select is not root):
            self.found[root.facts["loc"]] = "target" if is_written else "index", root

    def visit(self, node: Node, is_written: bool = False) -> None:
        if node.kind in ("sentree", "readmem", "taskref"):
            return
        if node.kind in ASSIGNMENTS:
            self.visit(node.kids[0])
            if node.kind != "contassign" and node.kids[1].kind != "concat":
                self.visit(node.kids[1], True)
            return
        if node.kind in (*SELECTS, *REFERENCES):
            self.note(node, is_written)
            while node.kind in SELECTS:
                for index in node.kids[1:]:
                    self.visit(index)
                node = node.kids[0]
        pins = {p.node for p in self.module.processes if p.child} if node.kind == "instance" else ()
        for kid in node.kids:
            if kid not in pins:
                self.visit(kid)

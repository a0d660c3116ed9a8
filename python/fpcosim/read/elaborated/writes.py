"""Which bits of which variables a process writes. Loops with constant bounds are run."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from fpcosim.read.elaborated.processes import ASSIGNMENTS, CALLS, Module
from fpcosim.read.elaborated.tree import Node, constant, signed

MOST_ITERATIONS = 4096
ARITHMETIC: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.floordiv,
    "moddiv": operator.mod,
    "negate": operator.neg,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "not": operator.invert,
    "shiftl": lambda value, count: value << min(count, 64),
    "shiftr": operator.rshift,
    "lt": operator.lt,
    "lte": operator.le,
    "gt": operator.gt,
    "gte": operator.ge,
    "eq": operator.eq,
    "neq": operator.ne,
    "logand": lambda one, other: bool(one and other),
    "logor": lambda one, other: bool(one or other),
    "lognot": operator.not_,
    "redor": bool,
    "extend": int,
    "cond": lambda condition, one, other: one if condition else other,
    "sel": lambda value, lowest, *_: value >> lowest,
}


@dataclass
class Write:
    variable: Node
    bits: int
    exact: bool  # else an index that is not constant picks some of `bits`
    where: Node


class Writes:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.width = module.design.width
        self.found: list[Write] = []
        self.known: dict[Node, int] = {}
        self.entered: set[Node] = set()
        self.iterations = 0

    def value(self, node: Node) -> int | None:
        if node.kind == "const":
            return constant(node)
        if node in self.module.meaning:
            meant = self.module.meaning[node]
            is_parameter = meant.kind == "var" and meant.kids
            return constant(meant.kids[0]) if is_parameter else self.known.get(meant)
        is_signed = node.kind not in ARITHMETIC
        function = ARITHMETIC.get(node.kind.removesuffix("s") if is_signed else node.kind)
        if function is None:
            return None
        operands = []
        for kid in node.kids:
            bits = self.value(kid)
            if bits is None:
                return None
            operands.append(signed(bits, self.width(kid)) if is_signed else bits)
        try:
            return int(function(*operands)) & ((1 << self.width(node)) - 1)
        except (ZeroDivisionError, ValueError):
            return None

    def span(self, target: Node) -> tuple[Node, int, int, bool] | None:
        """A variable, the lowest bit and the width of a part of it, and whether that is exact."""
        if target in self.module.meaning:
            return self.module.meaning[target], 0, self.width(target), True
        outer = self.span(target.kids[0]) if target.kids else None
        if outer is None or not outer[3] or target.kind in ("extend", "extends"):
            return outer
        variable, lowest, room, _ = outer
        index = self.value(target.kids[1]) if target.kind in ("sel", "arraysel") else None
        if index is None:
            return variable, lowest, room, False
        width = self.width(target)
        offset = min(room, index * width if target.kind == "arraysel" else index)
        return variable, lowest + offset, min(width, room - offset), True

    def write(self, target: Node, where: Node, driven: int = -1) -> None:
        """`driven` has a one for each bit of the target that is given a value."""
        if target.kind == "concat":
            high, low = target.kids
            self.write(low, where, driven)
            self.write(high, where, driven >> self.width(low))
        elif span := self.span(target):
            variable, lowest, width, exact = span
            bits = (driven if exact or not driven else -1) & ((1 << width) - 1)
            self.found.append(Write(variable, bits << lowest, exact, where))
            self.known.pop(variable, None)

    def run(self, node: Node) -> None:
        meant = self.module.meaning.get(node)
        if node.kind in ASSIGNMENTS:
            self.assign(node)
        elif node.kind == "loop":
            self.loop(node)
        elif node.kind == "if":
            taken = self.value(node.kids[0])
            arms = node.kids[1:]
            self.branch(arms if taken is None else arms[:1] if taken else arms[1:])
        elif node.kind == "case":
            self.branch(self.live_items(node))
        elif node.kind in CALLS and meant and meant not in self.entered:
            self.entered.add(meant)
            self.run(meant)
            self.entered.remove(meant)
            for output in self.module.outputs_of(node):
                self.write(output, node)
        else:
            for kid in node.kids:
                self.run(kid)

    def assign(self, node: Node) -> None:
        source, target = node.kids[:2]
        value = self.value(source)
        self.run(source)
        self.write(target, node)
        if node.kind == "assign" and value is not None and target in self.module.meaning:
            self.known[self.module.meaning[target]] = value

    def live_items(self, case: Node) -> list[Node]:
        chosen, items = self.value(case.kids[0]), case.kids[1:]
        is_statement = (*ASSIGNMENTS, "begin", "if", "case", "loop", "stmtexpr", "display")
        labels = [
            [self.value(kid) for kid in item.kids if kid.kind not in is_statement] for item in items
        ]
        if chosen is None or any(None in some for some in labels):
            return items
        labelled = list(zip(items, labels, strict=True))
        matching = [item for item, some in labelled if chosen in some]
        return matching[:1] or [item for item, some in labelled if not some]

    def branch(self, arms: list[Node]) -> None:
        """What any arm writes is not known afterwards."""
        before, start = dict(self.known), len(self.found)
        for arm in arms:
            self.known = dict(before)
            self.run(arm)
        changed = {write.variable for write in self.found[start:]}
        self.known = {name: value for name, value in before.items() if name not in changed}

    def loop(self, node: Node) -> None:
        can_run = not any(inner.kind == "jumpgo" for inner in node.walk())
        while can_run and self.iterations < MOST_ITERATIONS:
            self.iterations += 1
            for part in node.kids:
                if part.kind != "looptest":
                    self.run(part)
                    continue
                self.run(part)
                goes_on = self.value(part.kids[0])
                if goes_on == 0:
                    return
                can_run = goes_on is not None
                if not can_run:
                    break
        self.any_turn(node)

    def any_turn(self, loop: Node) -> None:
        """Of a loop that cannot be run."""
        self.known = {}
        self.branch(loop.kids)

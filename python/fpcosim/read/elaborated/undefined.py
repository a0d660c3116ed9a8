"""Finds the undefined values to which Verilator would give a fixed one.

It makes an `x` random, but reads `z` as 0, lets an index wrap, and starts an undriven bit as it
does a register.
"""

from collections.abc import Iterator
from functools import cache

from fpcosim.read.elaborated.drivers import drivers_in, may_float, module_of, writes_of
from fpcosim.read.elaborated.processes import ASSIGNMENTS, REFERENCES, Module, Process
from fpcosim.read.elaborated.tree import Design, Node, constant

UNBOUNDED = 1 << 64
PULLED = ("tri0", "tri1", "supply0", "supply1")


def variables_of(block: Node) -> Iterator[Node]:
    for node in block.kids:
        if node.kind == "var":
            yield node
        elif node.kind == "begin":
            yield from variables_of(node)


def open_inputs(design: Design) -> set[tuple[Node | None, str]]:
    """Each module with an input that some instance leaves unconnected."""
    return {
        (design.module_of(instance), pin.name)
        for name, module in design.modules.items()
        for instance in module.walk()
        if instance.kind == "instance" and module.name != "fpcosim_top" and name == module.name
        for pin in instance.kids
        if pin.kind == "port" and not pin.kids
    }


@cache
def written_whole(module: Module, process: Process) -> set[Node | None]:
    """A register that is written in part is still a register."""
    assignments = [node for node in process.node.walk() if node.kind in ASSIGNMENTS]
    if any(node.kind == "assigndly" for node in assignments):
        return {*process.written}
    return {module.meaning.get(node.kids[1]) for node in assignments}


def lacks_a_driver(module: Module, variable: Node) -> bool:
    drivers = drivers_in(module).get(variable, [])
    if any(variable in written_whole(module, process) for process in drivers):
        return False
    driven = 0
    for process in drivers:
        for write in writes_of(module, process):
            driven |= write.bits if write.variable is variable else 0
    return driven != (1 << module.design.width(variable)) - 1


def undriven(design: Design, node: Node, unconnected: set[tuple[Node | None, str]]) -> list[Node]:
    module = module_of(design, node)
    read = set().union(*(process.read_first for process in module.processes))
    starting = [p.node for p in module.processes if p.node.kind == "initial"]
    starting += [part for part in node.walk() if part.kind == "initialstatic"]
    started = {module.meaning.get(part) for block in starting for part in block.walk()}
    return [
        variable
        for variable in variables_of(node)
        if (variable in read or variable.facts.get("dir") == "output")
        and variable not in started
        and not any(kid.kind != "delay" for kid in variable.kids)
        and not variable.facts.get("isGenVar")
        and (
            (node, variable.name) in unconnected
            if variable.facts.get("dir") == "input"
            else lacks_a_driver(module, variable)
        )
    ]


def shared_buses(design: Design, node: Node) -> Iterator[Node]:
    """Nets on which a `z` leaves room for another driver."""
    module = module_of(design, node)
    for variable, drivers in drivers_in(module).items():
        is_pulled = variable.facts.get("varType", variable.facts.get("vartype")) in PULLED
        if not any(may_float(module, process, set()) for process in drivers):
            continue
        taken = 0
        for process in drivers:
            bits = 0
            for write in writes_of(module, process):
                bits |= write.bits if write.variable is variable else 0
            is_pulled |= bool(bits & taken)
            taken |= bits
        if is_pulled or variable.facts.get("dir") == "inout":
            yield variable
    yield from (part for part in node.walk() if part.kind in ("pull", "bufif1"))


def gives_z(value: Node) -> bool:
    if value.kind == "const":
        return "z" in value.name.partition("'")[2]
    is_pattern = value.kind in ("eqcase", "neqcase", "eqwild", "neqwild")
    return not is_pattern and any(map(gives_z, value.kids))


def floating_assignments(node: Node) -> Iterator[Node]:
    for part in node.walk():
        is_net = part.kind == "var" and not any(
            part.facts.get(key) for key in ("param", "localparam", "isParam")
        )
        if (part.kind in ASSIGNMENTS or is_net) and part.kids and gives_z(part.kids[0]):
            yield part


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


class Selects:
    """The references that are read through an index which may be out of range."""

    def __init__(self, module: Module, node: Node) -> None:
        self.module = module
        self.found: set[Node] = set()
        steps = (part for loop in node.walk() if loop.kind == "loop" for part in loop.kids[-1:])
        self.counters = {
            module.meaning.get(part.kids[1]) for part in steps if part.kind == "assign"
        }
        self.visit(node)

    def is_a_counter(self, index: Node) -> bool:
        """A loop over the range itself, and not one beside it such as `i - 1`."""
        references = [part for part in index.walk() if part.kind in REFERENCES]
        return all(self.module.meaning.get(part) in self.counters for part in references) and (
            not references or not any(part.kind in ("add", "sub") for part in index.walk())
        )

    def visit(self, node: Node) -> None:
        if node.kind in ASSIGNMENTS:
            return self.visit(node.kids[0])
        if node.kind in ("sentree", "readmem", "taskref"):
            return None
        if node.kind in ("sel", "arraysel") and len(node.kids) > 1:
            root = node
            while root.kind in ("sel", "arraysel"):
                root = root.kids[0]
            is_risky = not self.is_a_counter(node.kids[1]) and may_wrap(self.module.design, node)
            if is_risky and root.kind in REFERENCES:
                self.found.add(root)
        written = (
            {p.node for p in self.module.processes if p.child} if node.kind == "instance" else ()
        )
        for kid in node.kids:
            if kid not in written:
                self.visit(kid)
        return None


def risky_selects(design: Design, node: Node) -> set[Node]:
    return Selects(module_of(design, node), node).found


def net_delays(node: Node) -> Iterator[Node]:
    """Verilator 5.006 fails on these, though it ignores other delays."""
    for variable in (part for part in node.walk() if part.kind == "var"):
        yield from (kid for kid in variable.kids if kid.kind == "delay")

"""Finds the undefined values to which Verilator would give a fixed one.

It makes an `x` random, but reads `z` as 0, lets an index wrap, and starts an undriven bit as it
does a register.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_

from fpcosim.read.elaborated.drivers import drivers_in, may_float, module_of, writes_of
from fpcosim.read.elaborated.processes import ASSIGNMENTS, Module, Process
from fpcosim.read.elaborated.statics import declared_values
from fpcosim.read.elaborated.tree import Design, Node
from fpcosim.read.elaborated.writes import Writes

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


def is_an_interface(design: Design, variable: Node) -> bool:
    shape = design.type_of(variable)
    if shape and shape.kind == "unpackarraydtype":
        return is_an_interface(design, shape)
    return shape is None or shape.kind == "ifacerefdtype"


def unset_bits(design: Design, node: Node) -> Iterator[tuple[Node, Node]]:
    """Each function's first statement, with any variable of which it writes only some bits."""
    module = module_of(design, node)
    for function in (part for part in node.walk() if part.kind == "func"):
        writes = Writes(module)
        writes.run(function)
        last = max((at for at, kid in enumerate(function.kids) if kid.kind == "var"), default=-1)
        declared = dict(declared_values(module, function))
        body = [kid for kid in function.kids[last + 1 :] if kid not in declared]
        for variable in function.kids[: last + 1] if body else ():
            written = reduce(or_, (w.bits for w in writes.found if w.variable is variable), 0)
            shape = design.type_of(variable)
            is_packed = shape and shape.kind != "unpackarraydtype"
            is_own = variable.facts.get("dir", "output") == "output"
            if is_own and is_packed and 0 < written < (1 << design.width(variable)) - 1:
                yield body[0], variable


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
        and not is_an_interface(design, variable)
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


def net_delays(node: Node) -> Iterator[Node]:
    """Verilator 5.006 fails on these, though it ignores other delays."""
    for variable in (part for part in node.walk() if part.kind == "var"):
        yield from (kid for kid in variable.kids if kid.kind == "delay")

"""Finds bits that have two drivers, of which a simulator would silently pick one.

Three-state and wired nets may have several. So may a variable that each block uses only as its own
scratch, such as a loop's index, and a memory that is written at addresses that are not constant.
"""

from collections import defaultdict
from functools import cache

from fpcosim.read.elaborated.processes import ASSIGNMENTS, Module, Process
from fpcosim.read.elaborated.tree import Design, Node
from fpcosim.read.elaborated.writes import Write, Writes

WIRED = ("wor", "wand", "trior", "triand")
PASS_Z_ON = ("concat", "replicate", "extend", "sel", "arraysel")


@cache
def module_of(design: Design, node: Node) -> Module:
    return Module(design, node)


@cache
def drivers_in(module: Module) -> dict[Node, list[Process]]:
    drivers = defaultdict(list)
    for process in module.processes:
        for variable in process.written if process.drives else ():
            drivers[variable].append(process)
    return drivers


def is_z(node: Node) -> bool:
    return node.kind == "const" and "z" in node.name.partition("'")[2]


@cache
def has_any_z(design: Design) -> bool:
    """Most designs have none, and following each of their nets back takes quadratic time."""
    nodes = (node for module in set(design.modules.values()) for node in module.walk())
    return any(is_z(node) or node.kind in ("bufif1", "strengthspec") for node in nodes)


def may_be_z(module: Module, value: Node, seen: set[Process]) -> bool:
    if value.kind == "const":
        return is_z(value)
    if value in module.meaning:
        drivers = drivers_in(module).get(module.meaning[value], [])
        return any(may_float(module, process, seen) for process in drivers)
    passed = (
        value.kids[1:] if value.kind == "cond" else value.kids if value.kind in PASS_Z_ON else []
    )
    return value.kind == "bufif1" or any(may_be_z(module, kid, seen) for kid in passed)


def may_float(module: Module, process: Process, seen: set[Process]) -> bool:
    if process in seen or not has_any_z(module.design):
        return False
    seen.add(process)
    if process.child:
        child, port = module_of(module.design, process.child[0]), process.child[1]
        return any(may_float(child, inner, seen) for inner in drivers_in(child).get(port, []))
    return any(
        node.kind == "strengthspec"
        or (node.kind in ASSIGNMENTS and may_be_z(module, node.kids[0], seen))
        for node in process.node.walk()
    )


@cache
def writes_of(module: Module, process: Process) -> list[Write]:
    writes = Writes(module)
    if process.child is None:
        writes.run(process.node)
        return writes.found
    child, port = module_of(module.design, process.child[0]), process.child[1]
    driven = 0
    for inner in drivers_in(child).get(port, []):
        for write in writes_of(child, inner):
            driven |= write.bits if write.variable is port and write.exact else 0
    writes.write(process.node.kids[0], process.node, driven)
    return writes.found


def is_scratch(module: Module, variable: Node, drivers: list[Process]) -> bool:
    return (
        variable.kind == "var"
        and "dir" not in variable.facts
        and all(process.node.kind == "always" for process in drivers)
        and not any(variable in process.read_first for process in module.processes)
    )


def collide(one: Write, other: Write) -> bool:
    if one.exact == other.exact:
        return one.exact and bool(one.bits & other.bits)
    exact, loose = (one, other) if one.exact else (other, one)
    return bool(loose.bits) and loose.bits & exact.bits == loose.bits


def first_collision(module: Module, variable: Node, drivers: list[Process]) -> tuple[Write, ...]:
    earlier: list[tuple[Process, Write]] = []
    taken = 0
    for process in drivers:
        own = [write for write in writes_of(module, process) if write.variable is variable]
        for write in (write for write in own if write.bits & taken):
            for other, before in earlier:
                if collide(before, write) and not any(
                    may_float(module, driver, set()) for driver in (other, process)
                ):
                    return before, write
        for write in own:
            earlier.append((process, write))
            taken |= write.bits
    return ()


def find_conflicts(design: Design) -> list[str]:
    conflicts = set()
    for node in set(design.modules.values()):
        module = module_of(design, node)
        for variable, drivers in drivers_in(module).items():
            is_wired = variable.facts.get("varType", "").lower() in WIRED
            if len(drivers) < 2 or is_wired or is_scratch(module, variable, drivers):
                continue
            if pair := first_collision(module, variable, drivers):
                first, second = (design.place(write.where) for write in pair)
                conflicts.add(
                    f"{second}: '{variable.name}' has two drivers, this and the one at {first}; "
                    "remove one, or give --ignore drivers"
                )
    return sorted(conflicts)

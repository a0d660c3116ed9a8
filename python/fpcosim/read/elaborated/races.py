"""Finds code whose value depends on the order in which a simulator runs it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from fpcosim.read.elaborated.drivers import module_of, writes_of
from fpcosim.read.elaborated.processes import CALLS, Module, Process
from fpcosim.read.elaborated.reads import reads_of
from fpcosim.read.elaborated.statics import static_values
from fpcosim.read.elaborated.tree import Design, Node
from fpcosim.read.elaborated.writes import Write


def variables_in(module: Module, node: Node) -> set[Node]:
    return {module.meaning[part] for part in node.walk() if part in module.meaning}


def events_of(process: Process) -> list[Node]:
    lists = (kid for kid in process.node.kids if kid.kind == "sentree")
    return [event for events in lists for event in events.kids]


def is_clocked(process: Process) -> bool:
    return any(event.facts.get("edgeType") in ("POS", "NEG") for event in events_of(process))


@cache
def changing_variables(module: Module, node: Node) -> set[Node]:
    inputs = {kid for kid in node.kids if kid.facts.get("dir") == "input"}
    drivers = [p for p in module.processes if p.drives and (p.read_first or p.child)]
    return inputs.union(*(process.written for process in drivers))


def listed_bits(module: Module, process: Process) -> dict[Node, int]:
    listed: dict[Node, int] = defaultdict(int)
    for event in events_of(process):
        is_a_part = event.kids and event.kids[0].kind in ("sel", "arraysel")
        if is_a_part and (span := reads_of(module, process).span(event.kids[0])):
            listed[span[0]] |= ((1 << span[2]) - 1) << span[1]
        else:
            listed |= dict.fromkeys(variables_in(module, event), -1)
    return listed


def short_lists(module: Module, changing: set[Node]) -> Iterator[tuple[Node, str]]:
    for process in (p for p in module.processes if not is_clocked(p)):
        if not (listed := listed_bits(module, process)):
            continue
        for read in reads_of(module, process).early:
            variable = read.variable
            is_fed = variable in changing and variable not in process.written
            if is_fed and read.misses(listed.get(variable, 0)):
                what = f"{'bits of ' * (variable in listed)}'{variable.name}'"
                yield process.node, f"this block reads {what}, which its @(...) lacks"


def is_always_comb(block: Node) -> bool:
    """The XML tells only by the length of the word."""
    *_, first, _, last = block.facts["loc"].replace(":", ",").split(",")
    return int(last) - int(first) > len("always")


def hidden_reads(design: Design) -> set[str]:
    """Only always_comb waits on what a function reads by itself."""
    found = set()
    for node in set(design.modules.values()):
        module = module_of(design, node)
        for process in filter(is_a_copy, module.processes):
            block = process.node
            if events_of(process) or (block.kind == "always" and is_always_comb(block)):
                continue
            hidden = process.read_first - process.written - variables_in(module, block)
            for variable in hidden & changing_variables(module, node) if hidden else ():
                found.add(f"'{variable.name}' at {design.place(block)}")
    return found


def written_by(module: Module, assignment: Node) -> Node | None:
    target = assignment.kids[1]
    while target.kids:
        target = target.kids[0]
    return module.meaning.get(target)


def starting_values(module: Module, block: Node, changing: set[Node]) -> Iterator[tuple[Node, str]]:
    for node in block.kids:
        if node.kind == "begin":
            yield from starting_values(module, node, changing)
        elif node.kind in ("initial", "initialstatic"):
            assignments = [part for part in node.walk() if part.kind in ("assign", "assigndly")]
            own = set().union(*(variables_in(module, part.kids[1]) for part in assignments))
            delayed = {written_by(module, part) for part in assignments if part.kind == "assigndly"}
            for part in assignments:
                if part.kind == "assign" and (both := written_by(module, part)) in delayed and both:
                    yield part, f"this initial block gives '{both.name}' values by both = and <="
                for read in variables_in(module, part.kids[0]) & changing - own:
                    yield part, f"this reads '{read.name}' only once, at the start; use assign"


def blocking_writes(module: Module, process: Process) -> Iterator[Write]:
    """Those of its tasks count, but not those to a task's own variables."""
    for write in writes_of(module, process):
        if write.where.kind in ("assign", *CALLS) and write.variable in process.written:
            yield write


def early_reads(module: Module) -> Iterator[tuple[Node, str]]:
    writers = Counter(variable for p in module.processes if p.drives for variable in p.written)
    for process in (p for p in module.processes if p.node.kind == "always" and not is_clocked(p)):
        reads = reads_of(module, process)
        for variable in {r.variable for r in reads.early if r.bits & reads.given[r.variable]}:
            if variable in process.written and writers[variable] == 1:
                yield process.node, f"this block reads '{variable.name}' before it gives it a value"


def ports_by_pin(module: Module, instance: Node) -> Iterator[tuple[Node, Module, Node]]:
    """Each connected pin, with the module and the port that it leads to."""
    child = module.design.module_of(instance)
    for pin, port in module.ports_of(instance) if child else ():
        assert child
        yield pin, module_of(module.design, child), port


def edges_of(process: Process) -> frozenset[str]:
    return frozenset(event.facts["edgeType"] for event in events_of(process))


def samples(module: Module, process: Process) -> set[Node]:
    """A block that writes nothing, such as one that prints, cannot carry a race any further."""
    clocks = set().union(*(variables_in(module, event) for event in events_of(process)))
    return process.read_first - clocks if process.written else set()


def is_a_copy(process: Process) -> bool:
    return process.node.kind in ("contassign", "always") and not is_clocked(process)


def followers(module: Module, start: set[Node]) -> set[Node]:
    """Those that change as soon as one of these does."""
    reached, waiting = set(start), list(start)
    while waiting:
        for variable in feeds(module).get(waiting.pop(), set()) - reached:
            reached.add(variable)
            waiting.append(variable)
    return reached


@cache
def feeds(module: Module) -> dict[Node, set[Node]]:
    fed: dict[Node, set[Node]] = {}
    for process in filter(is_a_copy, module.processes):
        for variable in process.read_first:
            fed.setdefault(variable, set()).update(process.written)
    return fed


@cache
def edges_that_sample(module: Module, port: Node) -> frozenset[str]:
    return edges_reached(module, {port}, None)


def edges_reached(module: Module, start: set[Node], writer: Process | None) -> frozenset[str]:
    """On which edges a block other than `writer` samples these, here or in an instance."""
    reached, edges = followers(module, start), frozenset[str]()
    for process in module.processes:
        if is_clocked(process) and process is not writer and samples(module, process) & reached:
            edges |= edges_of(process)
    for instance in module.instances:
        for pin, child, port in ports_by_pin(module, instance):
            if port.facts["dir"] == "input" and variables_in(module, pin) & reached:
                edges |= edges_that_sample(child, port)
    return edges


@cache
def early_values(module: Module) -> list[tuple[Node, Node, Process | None, frozenset[str], str]]:
    """What changes at a clock's edge, before the other blocks have sampled it: the variable, the
    `=` that causes it, its block if that is in this module, the edges, and the name there."""
    found: list[tuple[Node, Node, Process | None, frozenset[str], str]] = []
    for writer in filter(is_clocked, module.processes):
        targets = {write.variable: write.where for write in blocking_writes(module, writer)}
        found += [(at, part, writer, edges_of(writer), at.name) for at, part in targets.items()]
    for instance in module.instances:
        for pin, child, port in ports_by_pin(module, instance):
            for variable, part, _, edges, name in early_values(child):
                if port.facts["dir"] == "output" and port in followers(child, {variable}):
                    found += [(at, part, None, edges, name) for at in variables_in(module, pin)]
    return found


def races(module: Module) -> Iterator[tuple[Node, str]]:
    for variable, part, writer, edges, name in early_values(module):
        if edges & edges_reached(module, {variable}, writer):
            yield part, f"another clocked block reads '{name}', and races this =; use <="


def find_races(design: Design, log: str) -> list[str]:
    faults = set()
    for node in set(design.modules.values()):
        module = module_of(design, node)
        changing = changing_variables(module, node)
        found = [*short_lists(module, changing), *starting_values(module, node, changing)]
        found += [*early_reads(module), *races(module), *static_values(module, node, log)]
        faults |= {f"{design.place(where)}: {what}" for where, what in found}
    return sorted(faults)

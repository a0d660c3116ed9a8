"""The processes of a module, and what each name in them refers to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fpcosim.read.elaborated.tree import Design, Node

ASSIGNMENTS = ("assign", "assigndly", "contassign")
SELECTS = ("sel", "arraysel", "slicesel", "structsel", "extend", "extends")
REFERENCES = ("varref", "varxref")
CALLS = ("taskref", "funcref")
ROUTINES = ("task", "func")
Scope = dict[str, Node]


@dataclass(eq=False)
class Process:
    """An assign, an always or initial block, or one output of an instance."""

    node: Node
    drives: bool  # an initial block only gives a starting value
    child: tuple[Node, Node] | None = None  # for an instance: its module, and the port there
    written: set[Node] = field(default_factory=set)
    read_first: set[Node] = field(default_factory=set)  # before it has given them a value itself


class Module:
    def __init__(self, design: Design, node: Node) -> None:
        self.design = design
        self.meaning: dict[Node, Node] = {}
        self.elsewhere: dict[tuple[Node | None, str, str], Node] = {}
        self.processes: list[Process] = []
        self.instances: list[Node] = []
        self.resolve(node, [])
        self.gather(node)

    def resolve(self, node: Node, scopes: list[Scope]) -> None:
        if node.kind in ("module", "begin", *ROUTINES):
            declared = ("var", "begin", "instance", *ROUTINES)
            scopes = [{kid.name: kid for kid in node.kids if kid.kind in declared}, *scopes]
        elif node.kind in (*REFERENCES, *CALLS):
            self.look_up(node, scopes)
        for kid in node.kids:
            self.resolve(kid, scopes)

    def look_up(self, node: Node, scopes: list[Scope]) -> None:
        dotted = node.facts.get("dotted", "").replace("__BRA__", "[").replace("__KET__", "]")
        first, *rest = [*filter(None, dotted.split(".")), node.name]
        start = found = next((scope[first] for scope in scopes if first in scope), None)
        for name in rest:
            kids = found.kids if found and found.kind == "begin" else []
            found = next((kid for kid in kids if kid.name == name), None)
        if found is None and node.kind == "varxref":
            # It is in an interface or another module, and its first mention stands for it.
            found = self.elsewhere.setdefault((start, dotted, node.name), node)
        if found:
            self.meaning[node] = found

    def gather(self, block: Node) -> None:
        for node in block.kids:
            if node.kind == "begin":
                self.gather(node)
            elif node.kind == "instance":
                self.gather_pins(node)
            elif node.kind == "var" and [kid.kind for kid in node.kids] == ["const"]:
                self.add_process(self.assignment_of(node))
            elif node.kind in ("contassign", "always", "initial", "final"):
                self.add_process(node)

    def add_process(self, node: Node) -> None:
        self.processes.append(Process(node, node.kind in ("contassign", "always")))
        self.note(self.processes[-1], node, set())

    def assignment_of(self, net: Node) -> Node:
        """Verilator keeps `assign net = CONSTANT` as the net's value."""
        target = Node("varref", net.facts, [])
        self.meaning[target] = net
        return Node("contassign", net.kids[0].facts, [net.kids[0], target])

    def ports_of(self, instance: Node) -> Iterator[tuple[Node, Node]]:
        """Each connected pin that is no interface, with its port."""
        child = self.design.module_of(instance)
        ports = {kid.name: kid for kid in child.kids if kid.kind == "var"} if child else {}
        # A pin that is connected by position has no name of its own.
        for named in list(ports.values()):
            ports[named.facts.get("id") or f"__pinNumber{named.facts.get('pinIndex')}"] = named
        for pin in (kid for kid in instance.kids if kid.kind == "port" and kid.kids):
            port = ports.get(pin.facts.get("modVarp") or pin.name)
            if port and "dir" in port.facts:
                yield pin, port

    def gather_pins(self, instance: Node) -> None:
        self.instances.append(instance)
        child, ports = self.design.module_of(instance), dict(self.ports_of(instance))
        for pin in (kid for kid in instance.kids if kid.kind == "port" and kid.kids):
            port = ports.get(pin)
            if child and port and port.facts["dir"] == "output":
                self.processes.append(Process(pin, True, (child, port)))
                self.note_target(self.processes[-1], pin.kids[0], set())
            else:
                self.processes.append(Process(pin, False))
                self.note(self.processes[-1], pin, set())

    def outputs_of(self, call: Node) -> list[Node]:
        """The arguments that a task or function writes."""
        routine = self.meaning.get(call)
        ports = [
            kid
            for kid in (routine.kids if routine else [])
            if "dir" in kid.facts and kid.name != call.name
        ]
        arguments = [kid for kid in call.kids if kid.kind == "arg"]
        return [
            argument.kids[0]
            for port, argument in zip(ports, arguments, strict=False)
            if port.facts["dir"] == "output" and argument.kids and not argument.name
        ]

    def note(self, process: Process, node: Node, given: set[Node]) -> None:
        """`given` has what blocking assignments have written so far, and the routines entered."""
        meant = self.meaning.get(node)
        if node.kind in ASSIGNMENTS:
            self.note(process, node.kids[0], given)
            self.note_target(process, node.kids[1], given if node.kind == "assign" else set())
            return
        if meant and node.kind in REFERENCES and meant not in given:
            process.read_first.add(meant)
        if meant and node.kind in CALLS:
            for output in self.outputs_of(node):
                self.note_target(process, output, given)
            if meant not in given:
                given.add(meant)
                self.note(process, meant, given)
                process.written -= set(meant.walk())
        for kid in node.kids:
            self.note(process, kid, given)

    def note_target(self, process: Process, target: Node, given: set[Node]) -> None:
        if target.kind == "concat":
            for part in target.kids:
                self.note_target(process, part, given)
        elif target.kind in SELECTS:
            for index in target.kids[1:]:
                self.note(process, index, given)
            self.note_target(process, target.kids[0], given)
        elif target in self.meaning:
            process.written.add(self.meaning[target])
            given.add(self.meaning[target])

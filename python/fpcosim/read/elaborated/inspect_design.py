"""Lists the ports of the module that fpcosim_top instantiates, and what is amiss in the design.

Usage: inspect_design.py DUMP LOG PORTS FINDINGS [drivers] [races] [undefined]

The last words say what to look for. Each finding is a line of fields with tabs between them:

    drivers|race|warning  MESSAGE
    interface             NAME
    undriven              MODULE NAME
    any other kind        LINE COLUMN NAME FILE      for source_filter.py to mend
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from fpcosim.read.elaborated.drivers import find_conflicts
from fpcosim.read.elaborated.ports import UnfitPortError, describe
from fpcosim.read.elaborated.races import find_races, hidden_reads
from fpcosim.read.elaborated.selects import Selects
from fpcosim.read.elaborated.tree import Design, Node
from fpcosim.read.elaborated.undefined import (
    floating_assignments,
    net_delays,
    open_inputs,
    shared_buses,
    undriven,
    unset_bits,
)

BAD_INPUT = 2


class UnfitDesignError(Exception):
    pass


def list_ports(design: Design) -> Iterator[str]:
    instance = next(kid for kid in design.modules["fpcosim_top"].kids if kid.kind == "instance")
    module = design.module_of(instance)
    if module is None:
        raise UnfitDesignError(f"{instance.name} is no module")
    for port in (kid for kid in module.kids if kid.kind == "var" and "dir" in kid.facts):
        try:
            yield describe(design, port)
        except UnfitPortError:
            raise UnfitDesignError(
                f"{design.place(port)}: port '{port.name}' is not made of bits; "
                "wrap the design in a module whose ports are"
            ) from None


def mend_of(design: Design, kind: str, node: Node, name: str = "") -> str:
    file, line, column = re.split("[,:]", node.facts["loc"])[:3]
    return f"{kind}\t{line}\t{column}\t{name or node.name}\t{design.files[file]}"


def find_undefined(design: Design, log: str) -> set[str]:
    modules = {node for node in design.modules.values() if node.name != "fpcosim_top"}
    buses = [bus for node in modules for bus in shared_buses(design, node)]
    found, unconnected = set(), open_inputs(design)
    if places := ", ".join(sorted(set(map(design.place, buses)))):
        found.add(
            f"warning\tthe design has a three-state bus ({places}), so a `z` that nothing pulls is "
            "read as 0"
        )
    for node in modules:
        for variable in undriven(design, node, unconnected):
            found.add(f"undriven\t{node.facts.get('origName', node.name)}\t{variable.name}")
        found |= {mend_of(design, "z", part) for part in floating_assignments(node) if not buses}
        found |= {mend_of(design, *mend) for mend in Selects(design, node, log).found.values()}
        found |= {mend_of(design, "unset", at, part.name) for at, part in unset_bits(design, node)}
        found |= {mend_of(design, "delay", part) for part in net_delays(node)}
    return found


def findings_of(design: Design, log: str, wanted: list[str]) -> Iterator[str]:
    yield from (f"interface\t{name}" for name in design.interfaces)
    if "drivers" in wanted:
        yield from (f"drivers\t{message}" for message in find_conflicts(design))
    if "races" in wanted:
        yield from (f"race\t{message}" for message in find_races(design, log))
        if hidden := ", ".join(sorted(hidden_reads(design))):
            yield (
                f"warning\ta function reads a signal that is not its argument ({hidden}). It is "
                "checked as synthesis builds it, but other simulators miss that signal's changes"
            )
    if "undefined" in wanted:
        yield from sorted(find_undefined(design, log))


def save(lines: Iterator[str], path: Path) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), "latin-1")


def main() -> int:
    sys.setrecursionlimit(100_000)
    dump, log, ports, findings = map(Path, sys.argv[1:5])
    design = Design(dump)
    try:
        save(list_ports(design), ports)
    except UnfitDesignError as error:
        sys.stdout.buffer.write(f"{error}\n".encode("latin-1"))
        return BAD_INPUT
    save(findings_of(design, log.read_text("latin-1"), sys.argv[5:]), findings)
    return 0

"""Lists the ports of the module that fpcosim_top instantiates, and what is amiss in the design.

Usage: inspect_design.py DUMP LOG PORTS FINDINGS [drivers] [races] [undefined]

The last words say what to look for. Each finding is a line of fields with tabs between them:

    drivers|race|bus  MESSAGE
    undriven          MODULE NAME
    z|index|delay     LINE COLUMN NAME FILE      for source_filter.py to mend
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from fpcosim.read.elaborated.drivers import find_conflicts
from fpcosim.read.elaborated.ports import UnfitPortError, describe
from fpcosim.read.elaborated.races import find_races
from fpcosim.read.elaborated.tree import Design, Node
from fpcosim.read.elaborated.undefined import (
    floating_assignments,
    net_delays,
    open_inputs,
    risky_selects,
    shared_buses,
    undriven,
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


def mend_of(design: Design, kind: str, node: Node) -> str:
    file, line, column = re.split("[,:]", node.facts["loc"])[:3]
    return f"{kind}\t{line}\t{column}\t{node.name}\t{design.files[file]}"


def find_undefined(design: Design) -> set[str]:
    modules = {node for node in design.modules.values() if node.name != "fpcosim_top"}
    buses = [bus for node in modules for bus in shared_buses(design, node)]
    found, unconnected = {f"bus\t{design.place(bus)}" for bus in buses}, open_inputs(design)
    for node in modules:
        for variable in undriven(design, node, unconnected):
            found.add(f"undriven\t{node.facts.get('origName', node.name)}\t{variable.name}")
        found |= {mend_of(design, "z", part) for part in floating_assignments(node) if not buses}
        found |= {mend_of(design, "index", part) for part in risky_selects(design, node)}
        found |= {mend_of(design, "delay", part) for part in net_delays(node)}
    return found


def findings_of(design: Design, log: str, wanted: list[str]) -> Iterator[str]:
    if "drivers" in wanted:
        yield from (f"drivers\t{message}" for message in find_conflicts(design))
    if "races" in wanted:
        yield from (f"race\t{message}" for message in find_races(design, log))
    if "undefined" in wanted:
        yield from sorted(find_undefined(design))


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

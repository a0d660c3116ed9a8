"""netlist_export.py FOLDER WRAPPER [PREPROCESSED]: write one clock's logic as FOLDER/gates.aag.

The design is in PREPROCESSED, which `verilator -E` wrote, or else has been read into FOLDER
already. It is put in the harness that FOLDER/job.json describes. The result is ASCII AIGER, with
the ports' bits and the flip-flops' registers as symbols. An input with no name is an undefined
value. The comment has the count of source lines, those lines, and then each gate's. Line 0 is for
the gates of the harness and of the file WRAPPER, which are not the design's.
"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from fpcosim.forms import make_once
from fpcosim.read.yosys.boundary import bits_of_design, keep_boundary
from fpcosim.read.yosys.contract import OUR_CLOCK, OURS, in_harness, keep_outputs, read_contract
from fpcosim.read.yosys.reading import module_in, read_design, save
from fpcosim.read.yosys.reference import reference_of
from fpcosim.read.yosys.yosys_json import Bit, Cell, ports_of, register_names
from fpcosim.tools import ToolError, UsageError, exit_status, run_yosys

# Undefined values are cells by now, so these passes cannot choose values for them.
TO_GATES = (
    "read_json exported.json; opt_expr -keepdc; opt_clean; wreduce -keepdc; opt_merge; alumacc; "
    "opt_clean; techmap; opt_clean -purge; write_json gates.json"
)
GATES = ("$_BUF_", "$_NOT_", "$_AND_", "$_OR_", "$_XOR_", "$_XNOR_", "$_MUX_")
FLIP_FLOP = "$_DFF_P_"
UNPLACED = "(no source line)"

# What sim/netlist reads.
UNROLLED = (
    "dut_result_o dut_flags_o checked_bits_o checked_flags_o running_o taken_o answered_o "
    "skipped_o accepted_o possible_o valid_o undue_o crowded_o assumed_o dut_out_tag_o dut_rst_o "
    "dut_flush_o dut_stall_o dut_out_ready_o dut_in_valid_o dut_op_o dut_operands_o "
    "dut_any_round_o dut_tag_o"
)


class Graph:
    """Literals are AIGER's: twice a node's number, plus one if it is inverted."""

    def __init__(self, first_gate: int) -> None:
        self.first_gate = first_gate
        self.gates: list[tuple[int, int, int]] = []

    def both(self, left: int, right: int, place: int) -> int:
        self.gates.append((left, right, place))
        return 2 * (self.first_gate + len(self.gates) - 1)

    def choice(self, when: int, then: int, otherwise: int, place: int) -> int:
        taken, left = self.both(when, then, place), self.both(when ^ 1, otherwise, place)
        return self.both(taken ^ 1, left ^ 1, place) ^ 1

    def add_cell(self, kind: str, pins: dict[str, int], place: int) -> int:
        a, b = pins["A"], pins.get("B", 0)
        if kind == "$_BUF_":
            return self.both(1, a, place)
        if kind == "$_NOT_":
            return a ^ 1
        if kind == "$_AND_":
            return self.both(a, b, place)
        if kind == "$_OR_":
            return self.both(a ^ 1, b ^ 1, place) ^ 1
        if kind == "$_MUX_":
            return self.choice(pins["S"], b, a, place)
        return self.choice(a, b ^ 1, b, place) ^ (kind == "$_XNOR_")


def source_line(cell: Cell) -> str | None:
    """Mapping adds the lines of Yosys's own library."""
    places = cell["attributes"].get("src", "").split("|")
    own = [place for place in places if place and not re.search(r"techmap\.v:", place)]
    return re.sub(r"(:\d+)[-.\d]*$", r"\1", own[-1]) if own else None


def inputs_of(cell: Cell) -> dict[str, Bit]:
    return {pin: bits[0] for pin, bits in cell["connections"].items() if pin != "Y"}


def in_order(roots: list[Bit], drivers: dict[Bit, Cell]) -> Iterator[tuple[Cell, str]]:
    """Depth first, which keeps few values alive. A gate with no source line takes its reader's."""
    begun: set[Bit] = set()
    done: set[Bit] = set()
    stack = [(root, UNPLACED, False) for root in reversed(roots)]
    while stack:
        bit, line, is_ready = stack.pop()
        if is_ready:
            done.add(bit)
            yield drivers[bit], line
        elif bit in drivers and bit not in done:
            line = source_line(drivers[bit]) or line
            if bit in begun:
                raise UsageError(f"{line}: the design has a combinational loop")
            begun.add(bit)
            stack.append((bit, line, True))
            stack += [(source, line, False) for source in inputs_of(drivers[bit]).values()]


def named_bits(module: Any, direction: str) -> list[tuple[str, Bit]]:
    ports = ports_of(module, direction).items()
    return [(f"{name}[{index}]", bit) for name, bits in ports for index, bit in enumerate(bits)]


def initial_levels(module: Any) -> dict[Bit, int]:
    return {
        bit: int(value)
        for net in module["netnames"].values()
        for bit, value in zip(net["bits"], net["attributes"].get("init", "")[::-1], strict=False)
        if value in "01"
    }


def name_undefined_values(cells: list[Cell], module: Any) -> None:
    """Gives each x that mapping has left a name of its own."""
    connections = [bits for cell in cells for bits in cell["connections"].values()]
    for index, bits in enumerate(connections + list(ports_of(module, "output").values())):
        bits[:] = [f"x{index}.{i}" if bit in ("x", "z") else bit for i, bit in enumerate(bits)]


def aiger_lines(module: Any, place_of: Callable[[Cell, str], str | None]) -> Iterator[str]:
    """`place_of` takes a cell and its source line, and gives None for a gate of ours."""
    cells = [c for c in module["cells"].values() if c["type"] not in ("$anyseq", "$scopeinfo")]
    if odd := {cell["type"] for cell in cells} - {*GATES, FLIP_FLOP}:
        raise UsageError(f"the design has a cell that is no gate: {min(odd)}")
    name_undefined_values(cells, module)
    drivers = {cell["connections"]["Y"][0]: cell for cell in cells if cell["type"] != FLIP_FLOP}
    flops = [inputs_of(cell) for cell in cells if cell["type"] == FLIP_FLOP]
    inputs, outputs = named_bits(module, "input"), named_bits(module, "output")
    roots = [bit for _, bit in outputs] + [flop["D"] for flop in flops]
    ordered = list(in_order(roots, drivers))

    read = roots + [bit for cell, _ in ordered for bit in inputs_of(cell).values()]
    named, state = [bit for _, bit in inputs], [flop["Q"] for flop in flops]
    defined = {"0", "1", *named, *state, *drivers}
    free = named + [bit for bit in dict.fromkeys(read) if bit not in defined]
    literals = {"0": 0, "1": 1} | {bit: 2 * n for n, bit in enumerate(free + state, 1)}

    graph = Graph(len(free) + len(state) + 1)
    places = {OURS: 0}
    for cell, line in ordered:
        place = places.setdefault(place_of(cell, line) or OURS, len(places))
        pins = {pin: literals[bit] for pin, bit in inputs_of(cell).items()}
        literals[cell["connections"]["Y"][0]] = graph.add_cell(cell["type"], pins, place)

    counts = (len(free), len(state), len(outputs), len(graph.gates))
    yield f"aag {graph.first_gate - 1 + len(graph.gates)} {' '.join(map(str, counts))}"
    yield from (str(literals[bit]) for bit in free)
    levels = initial_levels(module)
    for now, following in ((flop["Q"], flop["D"]) for flop in flops):
        yield f"{literals[now]} {literals[following]} {levels.get(now, literals[now])}"
    yield from (str(literals[bit]) for _, bit in outputs)
    for number, (left, right, _) in enumerate(graph.gates, graph.first_gate):
        yield f"{2 * number} {left} {right}"
    yield from (f"i{index} {name}" for index, (name, _) in enumerate(inputs))
    yield from (f"o{index} {name}" for index, (name, _) in enumerate(outputs))
    our_clock = ports_of(module, "input").get(OUR_CLOCK, [])
    names = register_names(module)
    for n, flop in enumerate(flops):
        yield f"l{n} {OURS if flop['C'] in our_clock else names.get(flop['Q'], '?')}"
    yield from ("c", str(len(places)), *places)
    yield from (str(place) for _, _, place in graph.gates)


def write_gates(folder: Path, wrapper: str) -> None:
    run_yosys(TO_GATES, folder)
    module = module_in(folder / "gates.json")
    inside = bits_of_design(module)

    def place_of(cell: Cell, line: str) -> str | None:
        own = UNPLACED if line.startswith((f"{wrapper}:", OURS)) else line
        return own if cell["connections"]["Y"][0] in inside else None

    lines = aiger_lines(module, place_of)
    (folder / "gates.aag").write_text("".join(f"{line}\n" for line in lines), errors="replace")


def export(module: Any, folder: Path, wrapper: str) -> None:
    keep_boundary(module)
    save(module, folder / "exported.json")
    inputs = [(folder / "exported.json").read_text(), wrapper]
    make_once("gates", inputs, folder / "gates.aag", lambda: write_gates(folder, wrapper))


def main() -> int:
    folder = Path(sys.argv[1])
    job = json.loads((folder / "job.json").read_text())
    try:
        if sys.argv[3:]:
            read_design(Path(sys.argv[3]), folder)
        read_contract(job, folder, reference_of(job))
        whole = in_harness(module_in(folder / "design.json"), job, folder)
        keep_outputs(whole, UNROLLED.split())
        export(whole, folder, sys.argv[2])
    except (UsageError, ToolError) as error:
        return exit_status(error)
    except KeyboardInterrupt:
        return 130
    return 0

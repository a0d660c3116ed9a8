"""sites_export.py FOLDER WRAPPER PREPROCESSED: write FOLDER/gates.aag for sim/locate.

It is as netlist_export.py writes it, but only *sites* have a place. A site is a buffer on one bit
that a source line makes or reads. Its place is a JSON object: `lines` has that line, and for a
constant the lines of the parameters that it names; `role` is made, read or constant; and `signals`
are the line's, as a waveform names them.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from fpcosim.read.yosys.assignments import NAME, ZERO, Source
from fpcosim.read.yosys.boundary import bits_of_design
from fpcosim.read.yosys.contract import in_harness, keep_outputs, last_net_of, read_contract
from fpcosim.read.yosys.netlist_export import TO_GATES, aiger_lines, source_line
from fpcosim.read.yosys.reading import module_in, read_module, save
from fpcosim.read.yosys.source_text import Text, read_text
from fpcosim.read.yosys.yosys_json import OUTPUT_PORTS, Bit, Bits, Cell, outputs_of
from fpcosim.tools import ToolError, UsageError, exit_status, run_yosys

WATCHED = "dut_result_o dut_flags_o running_o taken_o answered_o skipped_o accepted_o"
# A constant operand makes these far smaller.
KEEP_CONSTANTS = ("$mul", "$div", "$mod")
READINGS, MOST_SIGNALS = 6, 8


def read_marked(text: Text, source: Source, folder: Path, wrapper: str) -> Any:
    """An array, say, has no ~. Only the front end knows types, so what it refuses is left plain."""
    values = [v for v in source.values if not text.places[source.span(v)[0]].startswith(wrapper)]
    for _ in range(READINGS):
        try:
            return read_module(Text(source.marked(values), text.places), folder)
        except UsageError as error:
            blamed = {n for n, at in enumerate(text.places) if f"{at}:" in str(error)}
        kept = [value for value in values if blamed.isdisjoint(source.span(value))]
        if kept == values:
            break
        values = kept
    return read_module(text, folder)


class Sites:
    """Cuts each site's net into an output and an input, so that Yosys maps nothing across it."""

    def __init__(self, module: Any) -> None:
        self.first_net = last_net_of(module) + 1
        self.before: Bits = []
        self.after: Bits = []
        self.places: list[tuple[str, str]] = []  # the line and the role
        self.seen: dict[tuple[Bit, str], Bit] = {}

    def new_net(self) -> int:
        return self.first_net + len(self.before)

    def add(self, before: Bit, after: Bit, line: str, role: str) -> None:
        self.before.append(before)
        self.after.append(after)
        self.places.append((line, role))
        self.seen[after if role == "made" else before, line] = after

    def cut_outputs(self, cell: Cell, line: str) -> None:
        for bits in (cell["connections"].get(port, []) for port in OUTPUT_PORTS):
            for index, bit in enumerate(bits):
                bits[index] = self.new_net()
                self.add(bits[index], bit, line, "made")

    def cut_inputs(self, cell: Cell, line: str) -> None:
        for port, bits in cell["connections"].items():
            if port in OUTPUT_PORTS:
                continue
            # Of the zeros that widen a value, one is enough.
            used = max((n + 2 for n, bit in enumerate(bits) if bit != "0"), default=1)
            for index, bit in enumerate(bits[:used]):
                if isinstance(bit, int) and (bit, line) not in self.seen:
                    self.add(bit, self.new_net(), line, "read")
                elif bit in ("0", "1") and cell["type"] not in KEEP_CONSTANTS:
                    self.add(bit, self.new_net(), line, "constant")
                elif isinstance(bit, str):
                    continue
                bits[index] = self.seen[bit, line]


def bounds_of(net: Any) -> str:
    low, high = net.get("offset", 0), net.get("offset", 0) + len(net["bits"]) - 1
    return "" if not high else f"[{low}:{high}]" if net.get("upto") else f"[{high}:{low}]"


class Lines:
    """What the report needs to know of each source line."""

    def __init__(self, text: Text, source: Source, module: Any) -> None:
        self.names: dict[str, list[str]] = defaultdict(list)
        for place, code in zip(text.places, text.code.split("\n"), strict=True):
            self.names[place] += NAME.findall(code)
        self.parameters = {
            name: [text.places[n] for n in lines] for name, lines in source.parameters.items()
        }
        self.signals: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name, net in module["netnames"].items():
            if not net["hide_name"] and "$" not in name and not name.endswith(ZERO):
                file = (source_line(net) or "").rpartition(":")[0]
                self.signals[file, name.rpartition(".")[2]].append(name + bounds_of(net))

    def definitions(self, line: str) -> list[str]:
        """Of several parameters with one name, only those in the line's own file count."""
        file = line.rpartition(":")[0]
        return [
            place
            for places in (self.parameters.get(name, []) for name in self.names[line])
            for place in places
            if len(places) == 1 or place.startswith(f"{file}:")
        ]

    def describe(self, line: str, role: str) -> str:
        file = line.rpartition(":")[0]
        names = dict.fromkeys(self.names[line])
        signals = [signal for name in names for signal in self.signals[file, name][:2]]
        lines = dict.fromkeys([line, *(self.definitions(line) if role == "constant" else [])])
        return json.dumps({"lines": list(lines), "role": role, "signals": signals[:MOST_SIGNALS]})


def cut_sites(whole: Any, wrapper: str) -> Sites:
    sites, cells = Sites(whole), list(whole["cells"].values())
    inside = bits_of_design(whole)
    placed = [(c, source_line(c) or "") for c in cells if not inside.isdisjoint(outputs_of(c))]
    own = [
        (c, at) for c, at in placed if re.search(r":[1-9]\d*$", at) and not at.startswith(wrapper)
    ]
    # A flip-flop's line is its `always`, and what it takes has sites of its own.
    own = [(cell, line) for cell, line in own if "Q" not in cell["connections"]]
    # A site before a ~ would only repeat the one after it.
    negated = {(b, line) for c, line in own if c["type"] == "$not" for b in c["connections"]["A"]}
    for cell, line in own:
        if not all((bit, line) in negated for bit in outputs_of(cell)):
            sites.cut_outputs(cell, line)
    for cell, line in own:
        if cell["type"] != "$not":
            sites.cut_inputs(cell, line)
    for name, direction, bits in (
        ("cut_o", "output", sites.before),
        ("cut_i", "input", sites.after),
    ):
        whole["ports"][name] = {"direction": direction, "bits": bits}
    for cell in cells:
        cell["attributes"].pop("src", None)
    return sites


def export(folder: Path, wrapper: str, preprocessed: Path) -> None:
    job, text = json.loads((folder / "job.json").read_text()), read_text(preprocessed)
    source = Source(text.code)
    design = read_marked(text, source, folder, wrapper)
    lines = Lines(text, source, design)
    read_contract(job, folder)
    whole = in_harness(design, job, folder)
    keep_outputs(whole, WATCHED.split())
    sites = cut_sites(whole, wrapper)
    if not sites.places:
        raise UsageError("its sources have no logic")
    save(whole, folder / "exported.json")
    run_yosys(TO_GATES, folder)

    gates = module_in(folder / "gates.json")
    described = {place: lines.describe(*place) for place in set(sites.places)}
    ends = [gates["ports"].pop(name)["bits"] for name in ("cut_o", "cut_i")]
    for before, after, place in zip(*ends, sites.places, strict=True):
        pins = {"A": [before], "Y": [after]}
        gates["cells"][f"$site{after}"] = {
            "type": "$_BUF_",
            "connections": pins,
            "attributes": {},
            "place": described[place],
        }
    aiger = aiger_lines(gates, lambda cell, _: cell.get("place"))
    (folder / "gates.aag").write_text("".join(f"{line}\n" for line in aiger), errors="replace")


def main() -> int:
    try:
        export(Path(sys.argv[1]), f"{sys.argv[2]}:", Path(sys.argv[3]))
    except (UsageError, ToolError) as error:
        return exit_status(error)
    except KeyboardInterrupt:
        return 130
    return 0

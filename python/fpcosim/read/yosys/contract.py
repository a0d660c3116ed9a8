"""Joins a design's wrapper to harness.sv and accept.sv, as one flat module.

The job, which sim/formal/job.c writes, has their parameters, and for each operation the values of
some of their inputs. Those become a third module, of tables. Each input X_i is then joined to the
output X_o of any part, where the wrapper's port X counts as dut_X.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from fpcosim.forms import make_once
from fpcosim.read.yosys.assumption import assumption_of
from fpcosim.read.yosys.yosys_json import Bit, Bits, constant, ports_of
from fpcosim.tools import PYTHON_FOLDER, ToolError, UsageError, run_yosys

HAND_WRITTEN = ("harness", "accept")

# Starts the name of each cell and inner net that is not the design's, and is its source file.
OURS = "<contract>"
# Our flip-flops keep a clock of their own, so that Yosys cannot take one for the design's.
OUR_CLOCK = "clk_i"

# Which operation each table of the job is about.
TABLE_INDICES = {"offered": "dut_op_i", "judged": "judged_op_i"}


def choice_among(values: Sequence[str], index: str) -> str:
    spans: dict[str, list[str]] = {}
    for value, run in groupby(range(len(values)), values.__getitem__):
        indices = list(run)
        spans.setdefault(value, []).append(f"{index} >= {indices[0]} && {index} <= {indices[-1]}")
    first, *others = spans
    return "".join(f"{' || '.join(spans[value])} ? {value} : " for value in others) + first


def joined(parts: Sequence[str]) -> str:
    return "{" + ", ".join(reversed(parts)) + "}"


def elements_of(job: Any, entry: Any) -> str:
    """Those of the operands, of the right answer and of the design's, each with zeros above it."""
    inputs, width = job["accept_parameters"]["INPUTS"], job["accept_parameters"]["ELEMENT"]
    places = entry["elements"]
    sides = {
        "operands_i": places[:inputs],
        "right_i": places[inputs:],
        "dut_result_i": places[inputs:],
    }
    return joined(
        [
            f"{width}'({port}[{offset} +: {bits}])" if bits else f"{width}'h0"
            for port, some in sides.items()
            for offset, bits in some
        ]
    )


def tables_of(job: Any) -> Iterator[str]:
    """A port's value is a list of literals, the lowest first."""
    sizes, entries = job["parameters"] | job["accept_parameters"], job["operations"]
    count = sizes["INPUTS"] + 2 * sizes["OUTPUTS"]
    ports = [
        f"input [{sizes['OPERANDS'] * sizes['WIDTH'] - 1}:0] operands_i",
        f"input [{sizes['RESULT_WIDTH'] - 1}:0] right_i, dut_result_i",
        f"output [{count * sizes['ELEMENT'] - 1}:0] elements_o",
    ]
    elements = [elements_of(job, entry) for entry in entries]
    lines = [f"assign elements_o = {choice_among(elements, TABLE_INDICES['judged'])};"]
    for table, index in TABLE_INDICES.items():
        ports.append(f"input [11:0] {index}")
        for name, parts in entries[0][table].items():
            width = sum(int(part.partition("'")[0]) for part in parts)
            ports.append(f"output [{width - 1}:0] {name}_o")
            values = [joined(entry[table][name]) for entry in entries]
            lines.append(f"assign {name}_o = {choice_among(values, index)};")
    yield from (f"module tables({', '.join(ports)});", *lines, "endmodule")


def chparam(module: str, parameters: Mapping[str, int]) -> str:
    return f"chparam {' '.join(f'-set {name} {n}' for name, n in parameters.items())} {module}; "


def read_contract(job: Any, folder: Path, more: Iterable[str] = ()) -> None:
    """Leaves the parts in folder/contract.json. `more` has the lines of any others."""
    own = [(PYTHON_FOLDER.parent / f"sim/wrapper/{name}.sv").read_text() for name in HAND_WRITTEN]
    code = "\n".join([*own, *tables_of(job), *more, *assumption_of(job), ""])
    (folder / "contract.sv").write_text(code)
    accept = job["accept_parameters"] | {"WIDTH": job["parameters"]["RESULT_WIDTH"]}
    script = (
        f"read_verilog -sv contract.sv; {chparam('harness', job['parameters'])}"
        f"{chparam('accept', accept)}"
        "proc; opt_expr; opt_clean -purge; write_json contract.json"
    )
    try:
        make_once(
            "contract", [code, script], folder / "contract.json", lambda: run_yosys(script, folder)
        )
    except UsageError as error:
        raise ToolError(f"the harness is at fault, and not the design. {error}") from error


def wiring_of(module: Any) -> Iterator[Bits]:
    for cell in module["cells"].values():
        yield from cell["connections"].values()
    for part in ("ports", "netnames"):
        yield from (net["bits"] for net in module[part].values())


def last_net_of(module: Any) -> int:
    return max((b for bits in wiring_of(module) for b in bits if isinstance(b, int)), default=1)


def connect(module: Any, sources: Mapping[str, Bits]) -> None:
    """These input ports cease to be, and take their bits from the sources, with zeros above."""
    aliases: dict[Bit, Bit] = {}
    for name, source in sources.items():
        bits = module["ports"].pop(name)["bits"]
        aliases |= zip(bits, source + ["0"] * len(bits), strict=False)

    def resolved(bit: Bit) -> Bit:
        return resolved(aliases[bit]) if bit in aliases else bit

    for bits in wiring_of(module):
        bits[:] = map(resolved, bits)


def tie(module: Any, levels: Mapping[str, int]) -> None:
    connect(module, {name: constant(level, level.bit_length()) for name, level in levels.items()})


def keep_outputs(module: Any, kept: Sequence[str]) -> None:
    ports = module["ports"]
    module["ports"] = {name: ports[name] for name in (*ports_of(module, "input"), *kept)}


def as_part(design: Any, operand_roles: Iterable[str]) -> Any:
    operand_ports = [f"operand_{role}" for role in operand_roles]
    ports = {
        f"dut_{name}_{port['direction'][0]}": port
        for name, port in design["ports"].items()
        if name not in operand_ports
    }
    operands = [bit for name in operand_ports for bit in design["ports"][name]["bits"]]
    ports["dut_operands_i"] = {"direction": "input", "bits": operands}
    return design | {"ports": ports}


def add_part(whole: Any, part: Any, name: str) -> None:
    """Parts share an input of the same name."""
    offset = last_net_of(whole)
    for bits in wiring_of(part):
        bits[:] = [bit + offset if isinstance(bit, int) else bit for bit in bits]
    shared = ports_of(whole, "input")
    connect(part, {port: shared[port] for port in part["ports"] if port in shared})
    whole["ports"] |= part["ports"]
    for kind in ("cells", "netnames"):
        for own_name, item in part[kind].items():
            item["attributes"]["src"] = f"{OURS}:0"
            whole[kind][f"{OURS}{name}.{own_name}"] = item


def in_harness(design: Any, job: Any, folder: Path) -> Any:
    """The design is used up. With None, its pins are left as ports. For after read_contract()."""
    parts = json.loads((folder / "contract.json").read_text())["modules"]
    empty: Any = {"ports": {}, "cells": {}, "netnames": {}}
    whole = as_part(design, job["operand_words"]) if design else empty
    for name, part in parts.items():
        add_part(whole, part, name)
    outputs = ports_of(whole, "output")
    wanted = {name: name.removesuffix("_i") + "_o" for name in ports_of(whole, "input")}
    connect(whole, {name: outputs[source] for name, source in wanted.items() if source in outputs})
    for name, port in whole["ports"].items():
        whole["netnames"][name] = {"hide_name": 0, "bits": list(port["bits"]), "attributes": {}}
    return whole

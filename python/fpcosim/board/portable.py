"""The user's design as one flat module of plain Verilog, which any board's Yosys can read.

nextpnr cannot time a latch, nor the skew of a clock that logic makes, so those are refused. The
usual clock gate, a latch and an AND, becomes an enable."""

import json
from pathlib import Path
from typing import Any

from fpcosim.read.yosys.synthesised import flatten
from fpcosim.read.yosys.yosys_json import Cell, outputs_of, ports_of
from fpcosim.tools import UsageError, environment, how_to_get_tools

WRITE = (
    "opt_clean -purge; write_json flat.json; attrmap -remove src -remove hdlname; "
    "attrmap -modattr -remove top -remove src; write_verilog flat.v"
)
CLOCK_PORTS = ("CLK", "RD_CLK", "WR_CLK")


def name_of(cell: Cell, module: Any) -> str:
    held = set(outputs_of(cell))
    nets = module["netnames"].items()
    names = [name for name, net in nets if not net["hide_name"] and held & set(net["bits"])]
    return max(names, key=lambda name: name.count("."), default="a register")


def untimed_part(module: Any) -> str | None:
    timed = {*ports_of(module, "input").get("clk", []), "0", "1", "x"}
    for cell in module["cells"].values():
        if "latch" in cell["type"].lower():
            return f"{name_of(cell, module)} is a latch"
        if any(not timed.issuperset(cell["connections"].get(port, [])) for port in CLOCK_PORTS):
            return f"{name_of(cell, module)} has a clock that logic makes"
    return None


def write_portable(folder: Path, may_use_rams: bool) -> None:
    """From folder/design.sv to folder/flat.v."""
    steps = ["setundef -undriven -undef", "opt -mux_undef"]
    steps += ["formalff -declockgate", "opt"] if environment() else []
    steps += [] if may_use_rams else ["memory_map"]
    flatten(folder, "; ".join([*steps, WRITE]))
    design = json.loads((folder / "flat.json").read_text(errors="replace"))
    if part := untimed_part(design["modules"]["fpcosim_top"]):
        advice = f" A newer Yosys turns clock gates into enables: {how_to_get_tools()}"
        raise UsageError(
            f"{part}, which cannot be timed on an FPGA. "
            f"Use flip-flops with enables.{'' if environment() else advice}"
        )

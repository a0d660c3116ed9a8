"""A built design as one file of Verilog, with the models of its cells."""

import json
import re
from pathlib import Path
from typing import Any

from fpcosim.board.boards import FPGA_FOLDER, Board
from fpcosim.board.clocks import Clock
from fpcosim.board.flow import TOPS, Job, step
from fpcosim.board.programs import run_script
from fpcosim.board.unpack_ice40 import unpack

HEADING = "// A board, as fpcosim built it: "
# Yosys has no behaviour for these ECP5 and Gowin cells. fpga/virtual/cells has a TYPE_model.
MODELLED = ("DP16KD", "MULT18X18D", "SPX9", "DPB", "DPX9B")


def is_simulation(head: bytes) -> bool:
    return head.startswith(HEADING.encode())


def levels_of(board: Board) -> list[str]:
    """The last is the nearest to the chip."""
    return ["rtl", "netlist", *(["bitstream"] if board.family.name == "ice40" else [])]


def pin_clock_hz(job: Job, clock: Clock) -> int:
    """The model of a PLL only checks its settings, so it must be given the clock that they make."""
    return job.board.oscillator_hz if clock.source == "divider" else clock.hz


def rates_of(job: Job, clock: Clock) -> str:
    return f"clock={pin_clock_hz(job, clock)},baud={job.baud_at(clock.hz)}"


def gather(cell: dict[str, Any]) -> None:
    """Numbered pins become buses, and numbered contents one INIT."""
    cell["type"] += "_model"
    buses: dict[str, list[int | str]] = {}
    for pin in sorted(cell["connections"], key=lambda name: (len(name), name)):
        buses.setdefault(pin.rstrip("0123456789"), []).extend(cell["connections"][pin])
    cell["connections"] = buses
    del cell["port_directions"]

    parameters = cell["parameters"]
    rows = sorted((name for name in parameters if re.match("INIT(VAL|_RAM)_", name)), reverse=True)
    if rows:
        parameters["INIT"] = "".join(parameters.pop(row) for row in rows).replace("x", "0")


def netlist_as_verilog(job: Job, folder: Path, name: str) -> str:
    netlist, top = json.loads((folder / "netlist.json").read_text()), TOPS[job.design]
    for cell in netlist["modules"][top]["cells"].values():
        if cell["type"] in MODELLED:
            gather(cell)
    (folder / "gathered.json").write_text(json.dumps(netlist))
    script = (
        f"read_json gathered.json; hierarchy -top {top}; splitnets; opt_clean -purge; "
        f"rename -top {name}; write_verilog -noattr netlist.v"
    )
    run_script(job.board.family.yosys, script, folder / "gathering.log")
    return (folder / "netlist.v").read_text()


def cell_models(job: Job, folder: Path) -> str:
    """Yosys's own, less the PLLs and LUTs that ours replace."""
    family = job.board.family
    copies = (f"write_file {name} +/{family.name}/{name}" for name in family.yosys_cells)
    run_script(family.yosys, "\n".join(copies), folder / "copying.log")

    unread = {name: (folder / name).read_text() for name in family.yosys_cells}

    def whole(name: str) -> str:
        text = unread.pop(name, "")
        return re.sub(r'`include "(.*)"', lambda found: whole(found[1]), text)

    return re.sub(
        r"\bmodule (\w*PLL|LUT[1-4]\b)", r"module replaced_\1", whole(family.yosys_cells[0])
    )


def simulation_of(job: Job, clock: Clock, level: str) -> Path:
    """Its top module is bench_top or socket_top."""
    board, folder, name = job.board, job.folder_at(clock), f"{job.design}_top"
    path, ours = folder / f"{level}.sv", FPGA_FOLDER / f"virtual/cells/{board.family.name}.v"

    def work() -> None:
        if level == "netlist":
            design = netlist_as_verilog(job, folder, name)
        else:
            design = unpack(folder, board.package, name)
        rates = f"`define OSCILLATOR_HZ 64'd{board.oscillator_hz}\n`define PLL_HZ 64'd{clock.hz}"
        models = [ours.read_text(), cell_models(job, folder)]
        heading = HEADING + rates_of(job, clock)
        path.write_text("\n".join([heading, "`timescale 1ps / 1ps", rates, design, *models]))

    made_from = folder / ("synthesis.done" if level == "netlist" else "packing.done")
    programs = Path(__file__).parent.glob("*.py")
    step(folder, level, map(Path.read_bytes, (made_from, ours, *sorted(programs))), work)
    return path

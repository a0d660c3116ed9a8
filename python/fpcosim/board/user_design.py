"""Builds a user's design, for `fpcosim bitstream`.

With --dry it only judges the request. Otherwise FOLDER has bench.sv, and design.sv, which is the
text that synthesis sees. The design reaches the board's Yosys as one flat module of plain Verilog,
which any version can read."""

import shlex
import shutil
from argparse import Namespace
from pathlib import Path

from fpcosim.board.flow import Job
from fpcosim.board.request import (
    board_and_baud,
    build,
    build_options,
    first_clock,
    require_programs,
    require_replaceable,
    status_of,
)
from fpcosim.board.simulation import HEADING, levels_of, rates_of, simulation_of
from fpcosim.read.yosys.synthesised import flatten
from fpcosim.tools import UsageError

AS_VERILOG = (
    "opt_clean -purge; attrmap -remove src -remove hdlname; attrmap -modattr -remove top; "
    "write_verilog flat.v"
)


def require_no_source(path: Path) -> None:
    if path.exists() and not (path.is_file() and path.read_bytes().startswith(HEADING.encode())):
        raise UsageError(f"{path} is not one of our simulations, so it is not replaced")


def run(asked: Namespace) -> None:
    board, baud = board_and_baud(asked)
    sources = [asked.folder / "flat.v", asked.folder / "bench.sv"]
    job = Job(board, "bench", sources, asked.folder, baud=baud, seed=asked.seed)
    clock = first_clock(job, asked.clock)
    board.pins(job.design)
    require_replaceable(asked.output)
    if asked.simulation:
        require_no_source(asked.simulation)
    require_programs(board)
    if asked.dry:
        return
    asked.output.unlink(missing_ok=True)
    flatten(
        asked.folder, AS_VERILOG if board.family.has_timed_rams else f"memory_map; {AS_VERILOG}"
    )
    clock = build(job, clock, asked.clock != "auto", asked.output)
    if asked.simulation:
        shutil.copyfile(simulation_of(job, clock, levels_of(board)[-1]), asked.simulation)
        dut = shlex.quote(f"virtual-board:file={asked.simulation},{rates_of(job, clock)}")
        print(f"To simulate its {levels_of(board)[-1]}, check it with --dut {dut}")


def main() -> int:
    parser = build_options()
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--simulation", type=Path)
    parser.add_argument("--dry", action="store_true")
    return status_of(lambda: run(parser.parse_args()))

"""Builds a user's design, for `fpcosim bitstream`.

With --dry it only judges the request. Otherwise FOLDER has bench.sv, and design.sv, which is the
text that synthesis sees."""

import shlex
import shutil
from argparse import Namespace
from pathlib import Path

from fpcosim.board.flow import Job
from fpcosim.board.label import family_of
from fpcosim.board.portable import write_portable
from fpcosim.board.request import (
    board_and_baud,
    build,
    build_options,
    first_clock,
    require_programs,
    require_replaceable,
    seed_of,
    status_of,
)
from fpcosim.board.simulation import is_simulation, levels_of, rates_of, simulation_of


def run(asked: Namespace) -> None:
    board, baud = board_and_baud(asked)
    sources = [asked.folder / "flat.v", asked.folder / "bench.sv"]
    job = Job(board, "bench", sources, asked.folder, baud=baud, seed=seed_of(asked))
    clock = first_clock(job, asked.clock)
    board.pins(job.design)
    require_replaceable(asked.output, "a bitstream", family_of)
    if asked.simulation:
        require_replaceable(asked.simulation, "one of our simulations", is_simulation)
    require_programs(board)
    if asked.dry:
        return
    asked.output.unlink(missing_ok=True)
    write_portable(asked.folder, board.family.has_timed_rams)
    clock = build(job, clock, asked.clock != "auto", asked.output)
    if asked.simulation:
        shutil.copyfile(simulation_of(job, clock, levels_of(board)[-1]), asked.simulation)
        dut = shlex.quote(f"virtual-board:file={asked.simulation},{rates_of(job, clock)}")
        print(f"To simulate its {levels_of(board)[-1]}, check it with --count 10000 --dut {dut}")


def main() -> int:
    parser = build_options()
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--simulation", type=Path)
    parser.add_argument("--dry", action="store_true")
    return status_of(lambda: run(parser.parse_args()))

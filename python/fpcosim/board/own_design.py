"""Builds the bench of our own units, or the socket, for fpga/flow.mk.

With --level it leaves FOLDER.LEVEL/verilator.f and board.flags, for a simulation of the design."""

from argparse import Namespace
from pathlib import Path

from fpcosim.board.boards import Board, choose
from fpcosim.board.clocks import Clock
from fpcosim.board.flow import TOPS, Job, synthesise
from fpcosim.board.request import (
    alone_in,
    board_and_baud,
    build,
    build_options,
    first_clock,
    require_programs,
    seed_of,
    status_of,
)
from fpcosim.board.simulation import levels_of, pin_clock_hz, simulation_of
from fpcosim.forms import digest

UNITS = ("compare", "convert", "apu", "arithmetic")


def bench_parameters(board: Board, asked: Namespace) -> dict[str, int]:
    usual = [*board.units, *UNITS[:3]] if asked.level == "rtl" else board.units  # RTL has room
    names = set(asked.units.replace(",", " ").split() or usual)
    units = sum(1 << UNITS.index(choose("unit", name, UNITS)) for name in names)
    blocks = choose("value of BLOCKS", asked.blocks or str(int(board.blocks)), ("0", "1"))
    return {"Units": units, "Blocks": int(blocks), "Build": asked.build}


def write_if_other(path: Path, text: str) -> None:
    """So that make compiles nothing again."""
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def prepare_simulation(job: Job, clock: Clock, level: str) -> None:
    folder = job.folder.with_suffix(f".{level}")
    folder.mkdir(parents=True, exist_ok=True)
    parameters = job.parameters_at(clock)
    if level == "rtl":
        hz, sources = clock.hz, job.sources
        options = [f"-G{name}={value}" for name, value in parameters.items()]
    else:
        hz, sources, options = pin_clock_hz(job, clock), [simulation_of(job, clock, level)], []
    comment = f"// {digest(map(Path.read_bytes, sources)).decode()}"
    write_if_other(folder / "verilator.f", "\n".join([comment, *options, *map(str, sources), ""]))
    write_if_other(folder / "board.flags", f"-DCLOCK_HZ={hz} -DBAUD={parameters.get('Baud')}\n")


def run(asked: Namespace) -> None:
    board, baud = board_and_baud(asked)
    design = choose("design", asked.design, TOPS)
    level = asked.level and choose("level", asked.level, levels_of(board))
    parameters = bench_parameters(board, asked)
    job = Job(board, design, asked.sources, asked.folder, parameters, baud, seed_of(asked))
    clock = first_clock(job, asked.clock)
    board.pins(design)
    if level != "rtl":
        require_programs(board)
    with alone_in(job.folder):
        if level == "netlist":
            synthesise(job, clock)
        elif level != "rtl":
            output = job.folder.with_suffix(f".{board.family.packed_suffix}")
            (link := job.folder / "bitstream").unlink(missing_ok=True)
            link.symlink_to(f"../{output.name}")
            clock = build(job, clock, asked.clock != "auto", output)
        if level:
            prepare_simulation(job, clock, level)


def main() -> int:
    parser = build_options()
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--build", type=int, required=True)
    for name in ("design", "units", "blocks", "level"):
        parser.add_argument(f"--{name}", default="")
    return status_of(lambda: run(parser.parse_args()))

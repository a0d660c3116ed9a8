"""What a user may ask of any build, and the files that it leaves."""

import fcntl
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from fpcosim.board.boards import Board, find_board
from fpcosim.board.clocks import MHZ, Clock, asked_baud, at_most, clocks_of, in_mhz
from fpcosim.board.flow import Job, pack, route_in_time, summary
from fpcosim.board.label import HEAD_BYTES
from fpcosim.board.programs import find_program
from fpcosim.tools import ToolError, UsageError, exit_status


def build_options() -> ArgumentParser:
    parser = ArgumentParser()
    parser.add_argument("--folder", type=Path, default=Path())
    for name in ("board", "chip", "baud", "clock", "seed"):
        parser.add_argument(f"--{name}", default="")
    return parser


def board_and_baud(asked: Namespace) -> tuple[Board, int]:
    board = find_board(asked.board, asked.chip)
    return board, asked_baud(board, asked.baud) if asked.baud else 0


def seed_of(asked: Namespace) -> int:
    if not re.fullmatch(r"[0-9]{0,9}", asked.seed):
        raise UsageError(f"the seed is '{asked.seed}': give a whole number of up to nine digits")
    return int(asked.seed or 1)


def require_programs(board: Board) -> None:
    for command in (board.family.yosys, board.family.place, board.family.pack):
        find_program(command.split()[0])


def first_clock(job: Job, word: str) -> Clock:
    """`word` is in MHz, or `auto`, or empty for the design's usual clock on this board."""
    board = job.board
    hz: float = board.socket_hz if job.design == "socket" else 0
    hz = hz or board.oscillator_hz
    if word == "auto":
        return at_most(job.clocks(), hz) or job.clocks()[0]
    every = clocks_of(board)
    try:
        hz = round(float(word) * MHZ) if word else hz
    except (ValueError, OverflowError):
        hz = 0
    clock = at_most(every, hz)
    if not clock or hz > 1.1 * every[-1].hz:
        raise UsageError(
            f"the clock is '{word}': give auto, or a rate in MHz from "
            f"{every[0].hz / MHZ:.3f} to {every[-1].hz / MHZ:g}"
        )
    if clock not in job.clocks():
        baud = f"{job.baud} baud" if job.baud else "the lowest baud rate"
        raise UsageError(f"{baud} is over a third of {board.name}'s clock, {in_mhz(clock.hz)}")
    return clock


def require_replaceable(output: Path, kind: str, is_of_kind: Callable[[bytes], object]) -> None:
    if not output.parent.is_dir():
        raise UsageError(f"cannot write {output}: there is no folder {output.parent}")
    if output.is_file():
        with output.open("rb") as file:
            head = file.read(HEAD_BYTES)
        if not head or is_of_kind(head):
            return
    if output.exists():
        raise UsageError(f"{output} is not {kind}, so it is not replaced; name another file")


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def build(job: Job, clock: Clock, is_fixed: bool, output: Path) -> Clock:
    """A build that fails leaves no older bitstream to be loaded in its place."""
    output.unlink(missing_ok=True)
    routed = route_in_time(job, clock, is_fixed)
    output.write_bytes(pack(job, routed.clock))
    print(summary(job, routed), flush=True)
    return routed.clock


def status_of(work: Callable[[], None]) -> int:
    try:
        work()
    except (UsageError, ToolError, OSError) as error:
        return exit_status(error)
    except KeyboardInterrupt:
        return 130
    return 0

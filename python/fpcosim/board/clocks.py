"""The clocks that a board can make from its oscillator, and the baud rates that go with them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from fpcosim.board.boards import Board, choose
from fpcosim.tools import PYTHON_FOLDER, UsageError

MHZ = 1_000_000
SLOWEST_HZ, FASTEST_HZ = 375_000, 150 * MHZ


@dataclass(frozen=True)
class Clock:
    hz: int
    source: str  # a folder of fpga/clocks
    parameters: dict[str, int | str] = field(default_factory=dict)


def in_mhz(hz: float) -> str:
    return f"{round(hz / MHZ, 3):g} MHz"


# The ranges of each PLL are those of icepll, ecppll and gowin_pll.
def ice40_plls(board: Board) -> Iterator[Clock]:
    for r, f, q in product(range(16), range(128), range(1, 7)):
        compared = board.oscillator_hz / (r + 1)
        vco = compared * (f + 1)
        if 10 * MHZ <= compared <= 133 * MHZ and 533 * MHZ <= vco <= 1066 * MHZ:
            band = 1 + sum(compared >= edge * MHZ for edge in (17, 26, 44, 66, 101))
            if (hz := round(vco) >> q) >= 16 * MHZ:
                settings = {"R": r, "F": f, "Q": q, "FilterRange": band}
                yield Clock(hz, board.pll, {**settings})
                if hz // 2 < 16 * MHZ:
                    yield Clock(hz // 2, board.pll, {**settings, "Select": "GENCLK_HALF"})


def ecp5_plls(board: Board) -> Iterator[Clock]:
    for divisor, factor in product(range(1, 129), range(1, 81)):
        hz = board.oscillator_hz * factor // divisor
        output = round(600 * MHZ / hz)
        if board.oscillator_hz / divisor >= 3.125 * MHZ and 2 <= output <= 128:
            yield Clock(hz, board.pll, {"Input": divisor, "Feedback": factor, "Output": output})


def gowin_plls(board: Board) -> Iterator[Clock]:
    outputs = (2, 4, 8, 16, 32, 48, 64, 80, 96, 112, 128)
    for divisor, factor, output in product(range(1, 10), range(1, 65), outputs):
        hz = board.oscillator_hz * factor // divisor
        # This range of the VCO suits both chips.
        if board.oscillator_hz / divisor >= 3 * MHZ and 500 * MHZ < hz * output < 1200 * MHZ:
            chip = {"Device": board.chip, "InputMHz": f"{board.oscillator_hz / MHZ:g}"}
            dividers = {"Input": divisor, "Feedback": factor, "Output": output}
            yield Clock(hz, board.pll, {**chip, **dividers})


PLLS = {"ice40": ice40_plls, "ecp5": ecp5_plls, "gowin": gowin_plls}


def clocks_of(board: Board) -> list[Clock]:
    """Slowest first. Where two sources give one rate, the simpler is kept."""
    oscillator, needs_buffer = board.oscillator_hz, int(board.family.name == "gowin")
    divided = (
        Clock(oscillator // divisor, "divider", {"Divisor": divisor, "NeedsBuffer": needs_buffer})
        for divisor in range(2, oscillator // SLOWEST_HZ + 1)
    )
    found: dict[int, Clock] = {}
    for clock in (Clock(oscillator, "direct"), *PLLS[board.family.name](board), *divided):
        found.setdefault(clock.hz, clock)
    return [found[hz] for hz in sorted(found) if hz <= FASTEST_HZ]


def at_most(clocks: list[Clock], hz: float) -> Clock | None:
    return next((clock for clock in reversed(clocks) if clock.hz <= hz), None)


def host_bauds() -> list[str]:
    header = (PYTHON_FOLDER.parent / "sim/link/port.h").read_text().replace("\\\n", "")
    return re.findall(r"\d+", re.findall(r"#define LINK_BAUD_RATES(.*)", header)[0])


def asked_baud(board: Board, word: str) -> int:
    baud = int(choose("baud rate", word, host_bauds()))
    if baud > (board.fastest_baud or baud):
        raise UsageError(
            f"{baud} baud is too fast for {board.name}'s USB bridge, which stops at "
            f"{board.fastest_baud}"
        )
    return baud


def baud_at(board: Board, hz: int, asked: int) -> int | None:
    """A bit needs three clocks. Unless it is asked for, one that is no whole number gets six."""
    if asked:
        return asked if hz >= 3 * asked else None
    bauds = (baud for baud in map(int, host_bauds()) if baud <= board.baud)
    return max((baud for baud in bauds if hz >= (6 if hz % baud else 3) * baud), default=None)

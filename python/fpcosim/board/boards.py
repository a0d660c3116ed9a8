"""A board is a folder: board.toml, and a pin file for each design."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from fpcosim.board.families import FAMILIES, Family
from fpcosim.tools import PYTHON_FOLDER, UsageError

FPGA_FOLDER = PYTHON_FOLDER.parent / "fpga"


@dataclass(frozen=True)
class Board:
    folder: Path
    family: Family
    chip: str
    package: str
    oscillator_hz: int
    pll: str  # a folder of fpga/clocks
    baud: int
    memories: list[str]  # the first is the default
    usb_id: str
    cable: str = ""  # openFPGALoader's names, of which a board needs one
    loader_board: str = ""
    flash_options: list[str] = field(default_factory=list)
    loaded_when: dict[str, str] = field(default_factory=dict)  # a pattern for each memory
    fastest_baud: int = 0  # of its USB bridge, if that is known
    socket_hz: int = 0  # if the oscillator is too slow
    synthesis_options: dict[str, str] = field(default_factory=dict)  # by design, for the chip's
    leds_active_low: int = 0
    tied_high: list[str] = field(default_factory=list)
    other_chips: list[str] = field(default_factory=list)
    blocks: bool = False  # there is room for the on-chip generator, beside these of our units
    units: list[str] = field(default_factory=lambda: ["compare", "convert", "apu"])

    @property
    def name(self) -> str:
        return self.folder.name

    def pins(self, design: str) -> Path:
        path = self.folder / f"{design}.{self.family.pins_suffix}"
        if not path.is_file():
            raise UsageError(f"{self.name} has no pins for the {design}: there is no {path}")
        return path


def choose(what: str, given: str, choices: Collection[str]) -> str:
    if given not in choices:
        raise UsageError(f"the {what} is '{given}': give one of {' '.join(choices)}")
    return given


def board_names() -> list[str]:
    return sorted(path.parent.name for path in FPGA_FOLDER.glob("boards/*/board.toml"))


def read_board(folder: Path) -> Board:
    path = folder / "board.toml"
    if not re.fullmatch(r"[\w.+-]+", folder.name, re.ASCII):
        raise UsageError(f"{folder}: a board's name may have only letters, digits and _.+-")
    try:
        facts = tomllib.loads(path.read_text())
        family = FAMILIES[choose("family", facts.pop("family", ""), FAMILIES)]
        board = Board(folder, family, **facts)
        choose("chip", board.chip, family.chips)
        choose("PLL", board.pll, family.plls)
        for name in ("oscillator_hz", "baud", "fastest_baud", "socket_hz", "leds_active_low"):
            if not isinstance(getattr(board, name), int):
                raise UsageError(f"{name} must be a whole number")
    except (OSError, ValueError, TypeError, UsageError) as error:
        raise UsageError(f"{path}: {str(error).replace('Board.__init__() ', '')}") from error
    return board


def find_board(name: str, chip: str = "") -> Board:
    """One of ours, or the path of a folder like theirs."""
    ours = FPGA_FOLDER / "boards"
    board = read_board(
        Path(name).resolve() if "/" in name else ours / choose("board", name, board_names())
    )
    return replace(board, chip=choose("chip", chip or board.chip, [board.chip, *board.other_chips]))

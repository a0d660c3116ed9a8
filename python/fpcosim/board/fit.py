"""What a design takes of its chip, and which boards have room for one that takes too much."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fpcosim.board.boards import Board, board_names, find_board
from fpcosim.tools import UsageError

# The cell types of each family, in the netlist that Yosys wrote.
CELL_TYPES = {
    "LUTs": r"SB_LUT4|LUT[1-4]",
    "flip-flops": r"SB_DFF\w*|TRELLIS_FF|DFF\w*",
    "RAMs": r"SB_RAM40_4K\w*|DP16KD|PDPW16KD|(SP|SDP|DP|pROM)(X9)?B?",
    "DSPs": r"SB_MAC16|MULT\d+X\d+D?",
}
CELLS_OF_A_MULTIPLIER = 700  # about what 16 x 16 bits take in logic
FULLEST = 0.85  # another family's count differs, and a fuller chip may not be placed


@dataclass(frozen=True)
class Use:
    used: int = 0
    available: int = 0


class TooLarge(UsageError):
    def __init__(self, message: str, lacks_only_multipliers: bool) -> None:
        super().__init__(message)
        self.lacks_only_multipliers = lacks_only_multipliers


def top_cells(netlist: Path) -> dict[str, Any]:
    modules = json.loads(netlist.read_text())["modules"].values()
    cells: dict[str, Any] = next(one for one in modules if "top" in one["attributes"])["cells"]
    return cells


def utilisation(log: str) -> dict[str, Use]:
    """From nextpnr's log, as it writes no report of a design that it cannot place."""
    rows = re.findall(r"(?m)^Info:\s+(\w+): +(\d+)/ *(\d+) +-?\d+%", log)
    return {name: Use(int(used), int(available)) for name, used, available in rows}


def describe_area(board: Board, cells: dict[str, Any], uses: dict[str, Use]) -> str:
    counts = [
        f"{sum(bool(re.fullmatch(pattern, cell['type'])) for cell in cells.values())} {resource}"
        for resource, pattern in CELL_TYPES.items()
    ]
    logic = uses[board.family.logic_cell]
    return f"{', '.join(counts)}; {logic.used} of {logic.available} logic cells"


def roomier_boards(board: Board, uses: dict[str, Use]) -> str:
    family = board.family
    logic, rams, multipliers = (
        uses.get(name, Use()).used for name in (family.logic_cell, family.ram, family.multiplier)
    )
    roomy = []
    for other in map(find_board, board_names()):
        chip = other.family.chips[other.chip]
        needed = logic + CELLS_OF_A_MULTIPLIER * multipliers * (multipliers > chip.multipliers)
        has_rams = rams * family.ram_kbits <= chip.ram_kbits
        if other.chip != board.chip and needed <= FULLEST * chip.logic_cells and has_rams:
            roomy.append((chip.logic_cells, other.name))
    if not roomy:
        return "By that count, none of our boards would hold it."
    names = ", ".join(f"{name} ({cells:,} logic cells)" for cells, name in sorted(roomy))
    return f"By that count, it should fit on: {names}."


def require_fit(board: Board, uses: dict[str, Use]) -> None:
    family = board.family
    words = {family.logic_cell: "logic cells", family.ram: "RAMs", family.multiplier: "DSPs"}
    lacking = {name: use for name, use in uses.items() if use.used > use.available}
    if lacking:
        needs = (
            f"It needs {use.used:,} {words.get(name, name)} and there are {use.available:,}: "
            f"{use.used - use.available:,} too many."
            for name, use in lacking.items()
        )
        raise TooLarge(
            "\n".join([f"The design does not fit {board.name}.", *needs])
            + f"\n{roomier_boards(board, uses)}",
            list(lacking) == [family.multiplier],
        )


def require_room_to_place(board: Board, uses: dict[str, Use]) -> None:
    """Call after nextpnr has failed."""
    logic = uses.get(board.family.logic_cell, Use())
    if logic.used > FULLEST * logic.available:
        raise UsageError(
            f"The design does not fit {board.name}.\nIt takes {logic.used:,} of "
            f"{logic.available:,} logic cells, which is too full to place and route.\n"
            f"{roomier_boards(board, uses)}"
        )

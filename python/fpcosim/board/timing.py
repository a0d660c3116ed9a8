"""The fastest clock that a routed design can take."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fpcosim.board.dsp_timing import DSP_NS, longest_path_ns


@dataclass(frozen=True)
class Limit:
    hz: float
    where: str


def reported_limits(report: dict[str, Any]) -> list[Limit]:
    """Each clock's limit, and that of each path from one clock to another.

    nextpnr reports those paths but does not judge them. Each gets a whole period."""
    limits = [Limit(1e6 * one["achieved"], clock) for clock, one in report["fmax"].items()]
    for path in report["critical_paths"]:
        start, end = (path[side].split()[-1] for side in ("from", "to"))
        if start != end and "<async>" not in (start, end):
            nanoseconds = sum(step["delay"] for step in path["path"])
            limits.append(Limit(1e9 / nanoseconds, f"{start} to {end}"))
    return limits


def too_early(log: str) -> str | None:
    """A pin that misses its hold time. nextpnr counts that of a Gowin RAM's address four times over
    (its issue 1803), but then prints the true slack."""
    for path in log.split("Hold/min time violation for")[1:]:
        found = re.search(r"hold +\S+ +(\S+) Source (\S+)", path)
        if not found or float(found[1]) < 0 or not re.search(r"\.ADB\d+$", found[2]):
            return found[2] if found else "a register"
    return None


def limit_of(folder: Path, cells: dict[str, Any]) -> Limit:
    """`cells` are those of the netlist that nextpnr routed in this folder."""
    if sink := too_early((folder / "placement.log").read_text(errors="replace")):
        return Limit(0, f"the hold time of {sink}, which no slower clock would mend")
    limits = reported_limits(json.loads((folder / "report.json").read_text()))
    if dsps := {name: one for name, one in cells.items() if one["type"] == "SB_MAC16"}:
        nanoseconds = longest_path_ns((folder / "delays.sdf").read_text(), DSP_NS, dsps)
        limits.append(Limit(1e9 / nanoseconds, "a path through a DSP block"))
    return min(limits, key=lambda limit: limit.hz)

"""From sources to a packed bitstream, at a clock that the design meets.

Each clock that is tried has a folder, in which a step is skipped if its inputs have not changed."""

import shutil
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from fpcosim.board.boards import FPGA_FOLDER, Board
from fpcosim.board.clocks import Clock, at_most, baud_at, clocks_of, in_mhz
from fpcosim.board.fit import (
    TooLarge,
    describe_area,
    require_fit,
    require_room_to_place,
    top_cells,
    utilisation,
)
from fpcosim.board.label import labelled
from fpcosim.board.programs import failure_in, find_program, run_logged, run_or_fail, run_script
from fpcosim.board.timing import Limit, limit_of
from fpcosim.forms import digest, stamp
from fpcosim.tools import ToolError, UsageError

TOPS = {"bench": "clocked_bench", "socket": "socket_top"}
MARGIN = 0.92  # each placement differs, so the next aims this far below the last one's limit
WORTH_A_TRY = 1.1
MOST_TRIES = 5
MOST_SEEDS = 6  # on a Gowin, about half of the placements cannot be routed


@dataclass(frozen=True)
class Job:
    board: Board
    design: str  # a key of TOPS
    sources: list[Path]
    folder: Path
    parameters: dict[str, int] = field(default_factory=dict)  # of bench_top
    baud: int = 0  # or 0 for the fastest that suits
    seed: int = 1
    uses_multipliers: bool = True

    def baud_at(self, hz: int) -> int | None:
        return baud_at(self.board, hz, self.baud)

    def clocks(self) -> list[Clock]:
        has_uart = self.design == "bench"
        return [one for one in clocks_of(self.board) if not has_uart or self.baud_at(one.hz)]

    def folder_at(self, clock: Clock) -> Path:
        return self.folder / f"{clock.hz}Hz"

    def parameters_at(self, clock: Clock) -> dict[str, int]:
        if self.design != "bench":
            return {}
        link = {"ClockHz": clock.hz, "Baud": self.baud_at(clock.hz) or 0}
        return {**link, "LedsActiveLow": self.board.leds_active_low, **self.parameters}


@dataclass(frozen=True)
class Routed:
    clock: Clock
    limit: Limit
    area: str


def step(
    folder: Path, name: str, inputs: Iterable[bytes], work: Callable[[], None], words: str = ""
) -> None:
    record, key = folder / f"{name}.done", digest(inputs)
    if not record.exists() or record.read_bytes() != key:
        record.unlink(missing_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        if words:
            print(f"{words}; see {folder / name}.log", file=sys.stderr, flush=True)
        work()
        record.write_bytes(key)


def command_for(board: Board, template: str) -> list[str]:
    return [word.format(chip=board.chip, package=board.package) for word in template.split()]


def set_parameters(module: str, parameters: Mapping[str, int | str]) -> list[str]:
    values = (f'"{one}"' if isinstance(one, str) else one for one in parameters.values())
    options = " ".join(f"-set {name} {one}" for name, one in zip(parameters, values, strict=True))
    return [f"chparam {options} {module}"] if parameters else []


def synthesise(job: Job, clock: Clock) -> None:
    family, folder, top = job.board.family, job.folder_at(clock), TOPS[job.design]
    sources = [*job.sources, FPGA_FOLDER / "clocks" / clock.source / "core_clock.sv"]
    if job.design == "bench":
        sources.append(FPGA_FOLDER / "clocks/clocked_bench.sv")
    usual = family.chips[job.board.chip].synthesis_options
    options = job.board.synthesis_options.get(job.design, usual)
    tie = "proc {top}; cd {top}; add -output {pin} 1; connect -set {pin} 1; cd"
    script = [
        f"read_verilog -sv {' '.join(f'sources/{path.name}' for path in sources)}",
        *set_parameters("core_clock", clock.parameters),
        *set_parameters("bench_top", job.parameters_at(clock)),
        *(tie.format(top=top, pin=pin) for pin in job.board.tied_high),
        f"{family.synthesise} -top {top} "
        + (options if job.uses_multipliers else family.without_multipliers),
        "check -assert; delete t:$scopeinfo; write_json netlist.json\n",
    ]

    def work() -> None:
        (folder / "sources").mkdir(exist_ok=True)
        for path in sources:
            shutil.copyfile(path, folder / "sources" / path.name)
        run_script(family.yosys, "\n".join(script), folder / "synthesis.log")

    inputs = [stamp(find_program(family.yosys)), *map(str.encode, script)]
    words = f"Synthesising for {job.board.name} at {in_mhz(clock.hz)}"
    step(folder, "synthesis", [*inputs, *map(Path.read_bytes, sources)], work, words)


def place(job: Job, clock: Clock) -> None:
    board, folder = job.board, job.folder_at(clock)
    log, pins = folder / "placement.log", board.pins(job.design).read_bytes()
    command = [*command_for(board, board.family.place), "--json", "netlist.json"]
    timed = [*command, "--freq", str(clock.hz / 1e6), "--seed"]

    def work() -> None:
        (folder / "pins").write_bytes(pins)
        # First only the count, as nextpnr may try for ever to place what does not fit.
        run_logged([*command, "--pack-only"], log)
        require_fit(board, uses := utilisation(log.read_text(errors="replace")))
        for seed in map(str, range(job.seed, job.seed + MOST_SEEDS)):
            if run_logged([*timed, seed, "--timing-allow-fail", "--report", "report.json"], log):
                return
            if "Routing design failed" not in log.read_text(errors="replace"):
                break
            print(f"Seed {seed} cannot be routed", file=sys.stderr, flush=True)
        require_room_to_place(board, uses)
        raise failure_in(log, command[0])

    inputs = [(folder / "synthesis.done").read_bytes(), pins, stamp(find_program(command[0]))]
    inputs += map(str.encode, [*timed, str(job.seed)])
    step(folder, "placement", inputs, work, "Placing and routing")


def route(job: Job, clock: Clock) -> Routed:
    synthesise(job, clock)
    place(job, clock)
    folder = job.folder_at(clock)
    cells = top_cells(folder / "netlist.json")
    uses = utilisation((folder / "placement.log").read_text(errors="replace"))
    return Routed(clock, limit_of(folder, cells), describe_area(job.board, cells, uses))


def summary(job: Job, routed: Routed) -> str:
    baud = job.parameters_at(routed.clock).get("Baud")
    return (
        f"{job.board.name} {job.design}: {routed.area}; runs at {in_mhz(routed.clock.hz)}, limit "
        f"{routed.limit.hz / 1e6:.1f} MHz{f'; {baud} baud' if baud else ''}"
    )


def search(first: Routed, clocks: list[Clock], attempt: Callable[[Clock], Routed]) -> Routed:
    """The fastest that met its clock, or if none did, the last."""
    last, best, ceiling = first, None, float("inf")
    for tries in range(1, MOST_TRIES + 1):
        if last.limit.hz >= last.clock.hz:
            best = last
        else:
            ceiling = last.limit.hz
        clock = at_most(clocks, MARGIN * min(ceiling, last.limit.hz))
        if not clock and clocks[0].hz <= min(ceiling, last.limit.hz):
            clock = clocks[0]
        is_worth_it = clock and (not best or clock.hz >= WORTH_A_TRY * best.clock.hz)
        if not clock or not is_worth_it or tries == MOST_TRIES:
            break
        try:
            last = attempt(clock)
        except (UsageError, ToolError):
            if not best:
                raise
            break
    return best or last


def route_in_time(job: Job, clock: Clock, is_fixed: bool) -> Routed:
    """Unless the clock `is_fixed`, it is only the first that is tried."""
    try:
        routed = route(job, clock)
    except TooLarge as refusal:
        if not refusal.lacks_only_multipliers:
            raise
        try:
            return route_in_time(replace(job, uses_multipliers=False), clock, is_fixed)
        except TooLarge:
            raise refusal from None
    if not is_fixed:
        routed = search(routed, job.clocks(), lambda other: route(job, other))
    if routed.limit.hz < routed.clock.hz:
        remedy = "a slower clock" if is_fixed else "more registers in the design"
        raise UsageError(
            f"{summary(job, routed)}\nTiming is not met on {routed.limit.where}. Try another "
            f"seed, {'a lower baud rate, ' * bool(job.baud and not is_fixed)}or {remedy}."
        )
    return routed


def pack(job: Job, clock: Clock) -> bytes:
    folder, command = job.folder_at(clock), command_for(job.board, job.board.family.pack)
    inputs = [(folder / "placement.done").read_bytes(), *map(str.encode, command)]
    step(folder, "packing", inputs, lambda: run_or_fail(command, folder / "packing.log"))
    return labelled((folder / "packed").read_bytes(), job.board.name, job.design)

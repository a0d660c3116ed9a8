"""Finds lines that show a pipeline's fault when no single line does.

The handshake rules start from any state, which no vector line can set. So this takes one fixed
pattern of stalls, bubbles and resets, and asks the solver for operations that go wrong in it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from proof import Claim, same
from units import OUTPUTS, Pipeline, vector_line

from fpcosim.prove.circuit import Cycle
from fpcosim.terms import Term, every, variable

RUNNING: Mapping[str, Term | int] = {"rst_i": 0, "out_ready_i": 1}


def offering(arguments: Mapping[str, Term]) -> dict[str, Term | int]:
    return {**RUNNING, "in_valid_i": 1, **{f"{name}_i": term for name, term in arguments.items()}}


def is_empty(cycle: Cycle) -> Term:
    return every(cycle[port].equals(0) for port in OUTPUTS)


def pattern(latency: int) -> list[str | int]:
    """`pipe` lines, and a number in the place of each operation."""
    stall, reset = "pipe stall 1", "pipe reset"
    filling: list[str | int] = [f"pipe stall {latency + 2}", *range(latency + 1)]
    return [*filling, "pipe idle 1", stall, latency + 1, stall, reset, latency + 2, reset]


@dataclass(frozen=True)
class Clock:
    pins: dict[str, bool]
    offered: int
    shown: int | None


@dataclass
class Driver:
    """Turns lines into cycles, as sim/lockstep/ does."""

    stages: list[int | None]  # the oldest first
    cycles: list[Clock] = field(default_factory=list)
    offered: int = 0
    stall: int = 0

    def cycle(self, *, valid: bool, reset: bool = False) -> bool:
        pins = {"rst_i": reset, "in_valid_i": valid, "out_ready_i": not self.stall}
        self.cycles.append(Clock(pins, self.offered, self.stages[0]))
        ready = self.stages[0] is None or not self.stall
        self.stall = max(self.stall - 1, 0)
        if reset:
            self.stages = [None] * len(self.stages)
        elif ready:
            self.stages = [*self.stages[1:], self.offered if valid else None]
        return ready

    def take(self, line: str | int) -> None:
        if isinstance(line, int):
            self.offered = line
            while not self.cycle(valid=True):
                pass
        elif line == "pipe reset":
            dropped = [operation for operation in self.stages if operation is not None]
            self.cycle(valid=True, reset=True)
            for operation in dropped:
                self.take(operation)
        elif line == "pipe idle 1":
            self.cycle(valid=False)
        else:
            self.stall += int(line.removeprefix("pipe stall "))


def cycles_of(lines: list[str | int], latency: int) -> list[Clock]:
    driver = Driver([None] * latency)
    driver.cycle(valid=False, reset=True)
    for line in [*lines, *["pipe idle 1"] * (latency + 1)]:
        driver.take(line)
    return driver.cycles


def find_faulty_traffic(pipeline: Pipeline, seconds: float) -> list[str] | None:
    circuit, lines = pipeline.circuit, pattern(pipeline.latency)
    clocks = cycles_of(lines, pipeline.latency)
    operations = {
        n: {name: variable(f"{name}{n}", width) for name, width in pipeline.arguments.items()}
        for n in lines
        if isinstance(n, int)
    }
    # A copy of the design that is given one operation for ever says what is due.
    due = {
        n: circuit.run(circuit.any_state(), [offering(given)] * (pipeline.latency + 1))[-1]
        for n, given in operations.items()
    }
    inputs = [offering(operations[clock.offered]) | clock.pins for clock in clocks]
    goals = []
    for clock, cycle in list(zip(clocks, circuit.run(circuit.any_state(), inputs), strict=True))[
        1:
    ]:
        goals.append(cycle["in_ready_o"].equals(clock.shown is None or clock.pins["out_ready_i"]))
        if clock.shown is None:
            goals.append(is_empty(cycle))
        else:
            goals.append(cycle["out_valid_o"] & same(OUTPUTS, cycle, due[clock.shown]))

    shown = {f"{name}{n}": term for n, given in operations.items() for name, term in given.items()}
    if (values := Claim([], goals, shown=shown).refute(seconds)) is None:
        return None
    return [
        line
        if isinstance(line, str)
        else vector_line(
            pipeline.unit, {name: values[f"{name}{line}"] for name in operations[line]}
        )
        for line in lines
    ]

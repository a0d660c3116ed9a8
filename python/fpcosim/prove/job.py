"""What fpcosim asks to have proved, as sim/formal/prover.c writes it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fpcosim.spec.operation import Format, Operation
from fpcosim.terms import Term, constant, lookup, signed, variable

OPERAND_PORTS = ("a", "b", "c")
CODE_BITS, TAG_BITS = 12, 16

# A step of a counterexample, for fpcosim to run: a vector, or some clocks with none.
Step = dict[str, Any]


@dataclass(frozen=True)
class Leniency:
    """What the check of an operation leaves open."""

    checked_flags: int
    any_nan_payload: bool
    any_invalid_result: bool
    ulp: int | None
    upper: str
    skipped: Sequence[str]


@dataclass(frozen=True)
class Task:
    """Operations that differ only in their rounding mode, which one proof covers."""

    places: tuple[int, ...]  # in the run's list
    code: Term  # one of those, for the wrapper's `op`
    operation: Operation
    latency: int
    port_bits: int  # of the design's result
    leniency: Leniency

    @property
    def operands(self) -> list[Term]:
        widths = zip(OPERAND_PORTS, self.operation.operand_bits, strict=False)
        return [variable(port, width) for port, width in widths]


@dataclass(frozen=True)
class Job:
    folder: Path
    operations: Sequence[Any]
    has_handshake: bool
    holds: bool  # one operation at a time, whose inputs stay until it is answered
    tag_bits: int
    reset_clocks: int
    starts_from_zero: bool
    seconds: float

    @property
    def latencies(self) -> list[int]:
        return [entry["latency"] for entry in self.operations]

    def any_code(self, name: str) -> Term:
        places = range(len(self.operations))
        return lookup(variable(name, CODE_BITS), {n: n for n in places}, CODE_BITS)

    def by_code(self, code: Term, values: Sequence[int], width: int) -> Term:
        return lookup(code, dict(enumerate(values)), width)

    def operand_bits(self, index: int) -> list[int]:
        return [[*entry["model"]["operand_bits"], 0, 0][index] for entry in self.operations]

    def step(self, place: int, operands: Sequence[int]) -> Step:
        widths = self.operations[place]["model"]["operand_bits"]
        values = [value & (1 << width) - 1 for value, width in zip(operands, widths, strict=False)]
        if self.operations[place]["model"]["kind"] == "shift":
            values[1] = signed(values[1] % 64, 6) % (1 << widths[1])
        words = [[value >> low & 0xFFFF_FFFF for low in (96, 64, 32, 0)] for value in values]
        return {"place": place, "operands": words}

    def tasks(self) -> list[Task]:
        groups: dict[str, list[int]] = {}
        for place, entry in enumerate(self.operations):
            likeness = json.dumps(entry | {"model": entry["model"] | {"round": 0}})
            groups.setdefault(likeness, []).append(place)
        return [self.task(places) for places in groups.values()]

    def task(self, places: Sequence[int]) -> Task:
        first, choice = self.operations[places[0]], variable("mode", 3)
        modes = [self.operations[place]["model"]["round"] for place in places]
        return Task(
            tuple(places),
            lookup(choice, dict(enumerate(places)), CODE_BITS),
            replace(operation_of(first["model"]), round=lookup(choice, dict(enumerate(modes)), 3)),
            first["latency"],
            first["port_bits"],
            leniency_of(first["leniency"]),
        )


def leniency_of(said: Mapping[str, Any]) -> Leniency:
    ulp = said["ulp"] and int(said["ulp"])
    return Leniency(**{**said, "ulp": ulp, "skipped": re.findall(r"\w+", said["skipped"])})


def operation_of(model: Mapping[str, Any]) -> Operation:
    converted = {
        "format": Format(**model["format"]),
        "to": Format(**model["to"]),
        "operand_bits": tuple(model["operand_bits"]),
        "round": constant(model["round"], 3),
    }
    return Operation(**{**model, **converted})


def read_job(folder: Path) -> Job:
    return Job(folder, **json.loads((folder / "job.json").read_text()))

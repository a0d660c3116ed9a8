"""What fpcosim asks to have proved, as sim/formal/job.c writes it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fpcosim.prove.progress import note
from fpcosim.spec.operation import Operation, operation_of
from fpcosim.terms import Term, signed, table, variable

OP_BITS = 12

Step = dict[str, Any]  # an offer, for fpcosim to run


@dataclass(frozen=True)
class Task:
    """Operations that differ only in their rounding mode, which one proof covers."""

    op_indices: tuple[int, ...]  # in the run's list
    op_index: Term  # any one of those
    operation: Operation
    latency: int

    @property
    def operands(self) -> list[Term]:
        widths = enumerate(self.operation.operand_bits)
        return [variable(f"operand {n}", width) for n, width in widths]


@dataclass(frozen=True)
class Job:
    folder: Path
    operations: Sequence[Any]
    parameters: Mapping[str, int]  # of harness.sv
    accept_parameters: Mapping[str, int]  # the others of accept.sv
    operand_words: Mapping[str, int]  # each role's first
    has_control: bool  # the design says itself when it takes an input, and when it answers
    starts_from_zero: bool
    seconds: float
    assumptions: Sequence[str] = ()  # of --assume
    role_bits: Mapping[str, int] = field(default_factory=dict)  # the roles that those may name

    def progress(self, words: str, fraction: float | None = None) -> None:
        """Says what the proof is doing, to be shown if that takes long."""
        note(words, fraction)

    @property
    def can_be_held_up(self) -> bool:
        return bool(self.parameters["CAN_STALL"] or self.parameters["CAN_FREEZE"])

    @property
    def longest_latency(self) -> int:
        return max(int(entry["latency"]) for entry in self.operations)

    def step(self, op_index: int, operands: int, mode: int, tag: int) -> Step:
        """`operands` has them all, as the harness does."""
        width, model = self.parameters["WIDTH"], self.operations[op_index]["model"]
        values = [
            operands >> n * width & (1 << width) - 1 for n in range(self.parameters["OPERANDS"])
        ]
        if model["kind"] == "shift":
            own = (1 << model["operand_bits"][1]) - 1
            count = sorted(self.operand_words.values())[1]
            values[count] = values[count] & ~own | signed(values[count] % 64, 6) & own
        words = [f"{value:X}" for value in values]
        return {"op_index": op_index, "operands": words, "round": mode, "tag": tag}

    def tasks(self) -> list[Task]:
        groups: dict[str, list[int]] = {}
        for op_index, entry in enumerate(self.operations):
            likeness = json.dumps(entry | {"model": entry["model"] | {"round": 0}})
            groups.setdefault(likeness, []).append(op_index)
        return [self.task(op_indices) for op_indices in groups.values()]

    def task(self, op_indices: Sequence[int]) -> Task:
        first, choice = self.operations[op_indices[0]], variable(f"mode of {len(op_indices)}", 3)
        modes = [self.operations[op_index]["model"]["round"] for op_index in op_indices]
        return Task(
            tuple(op_indices),
            table(choice, op_indices, OP_BITS),
            replace(operation_of(first["model"]), round=table(choice, modes, 3)),
            first["latency"],
        )


def read_job(folder: Path) -> Job:
    return Job(folder, **json.loads((folder / "job.json").read_text()))

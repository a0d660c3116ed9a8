"""Unrolls a design in its harness, round one transaction. The harness knows the protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fpcosim.prove.circuit import Circuit, Cycle
from fpcosim.prove.job import Job, Step, Task
from fpcosim.spec.operation import Answer
from fpcosim.terms import (
    FALSE,
    Term,
    concat,
    cone,
    consequences,
    constant,
    evaluate,
    every,
    substitute,
    substitute_all,
    variable,
)

Wishes = dict[str, Term | int]

# Nothing is in the way of an operation.
UNDISTURBED = {
    "timed_i": 1,
    "any_unused_i": 1,
    "reset_i": 0,
    "flush_i": 0,
    "stall_i": 0,
    "out_ready_i": 1,
    "offer_flags_i": 0,
}
OFFER = ("offer_op_i", "offer_operands_i", "offer_round_i", "offer_tag_i")
OFFERED = ("dut_op_o", "dut_operands_o", "dut_any_round_o", "dut_tag_o")


@dataclass(frozen=True)
class Transaction:
    given: Term  # it is taken, and what is assumed holds
    result: Term
    flags: Term
    delivered: Term  # its result is there when it is due, with its tag
    skipped: Term  # these two are about `right`
    accepted: Term
    right: Answer  # two variables
    cycles: Sequence[Cycle]  # to the one in which it is due
    start: int  # the one in which it is taken

    def goes_wrong(self, right: Answer) -> Term:
        wrong = self.given & ~self.skipped & ~(self.delivered & self.accepted)
        answer = zip(self.right, right, strict=True)
        return substitute(wrong, {free: term.sized(free.width) for free, term in answer})

    def never_delivered(self) -> "Transaction":
        return replace(self, delivered=FALSE)


def packed(job: Job, operands: Sequence[Term], rest: Term) -> Term:
    """The operands as the harness has them, with `rest` in the bits that they do not fill."""
    width, parts = job.parameters["WIDTH"], []
    by_word = dict(zip(sorted(job.operand_words.values()), operands, strict=False))
    for n in range(rest.width // width):
        own = [by_word[n]] if n in by_word else []
        filled = sum(bits.width for bits in own)
        parts += own + ([rest.field(n * width + filled, width - filled)] if filled < width else [])
    return concat(*reversed(parts))


def any_offer(circuit: Circuit, label: str) -> dict[str, Term]:
    return {port: variable(f"{port} of {label}", circuit.inputs[port]) for port in OFFER}


def own_offer(job: Job, task: Task, circuit: Circuit) -> dict[str, Term]:
    free = any_offer(circuit, "the transaction")
    operands = packed(job, task.operands, free["offer_operands_i"])
    return free | {"offer_op_i": task.op_index, "offer_operands_i": operands}


def right_answer(circuit: Circuit) -> Answer:
    return Answer(variable("right", circuit.inputs["right_i"]), variable("right flags", 5))


def judging(job: Job, task: Task, circuit: Circuit) -> Wishes:
    """What accept.sv needs."""
    right = right_answer(circuit)
    operands = packed(job, task.operands, constant(0, circuit.inputs["operands_i"]))
    flags = right.flags.sized(circuit.inputs["right_flags_i"])
    return {"right_i": right.value, "right_flags_i": flags, "operands_i": operands}


def from_any_state(job: Job, task: Task, circuit: Circuit) -> Transaction:
    """Due at the task's latency, with any offers after it."""
    always = {**UNDISTURBED, **judging(job, task, circuit), "any_state_i": 1}
    own = {**always, **own_offer(job, task, circuit), "offer_i": 1}
    cycles = circuit.run(circuit.any_design_state(), [own, *[always] * task.latency])
    # The proof of the control rules out a crowd.
    given = cycles[0]["taken_o"] & ~cycles[0]["crowded_o"] & every(c["assumed_o"] for c in cycles)
    ports = ("dut_result_o", "dut_flags_o", "answered_o", "skipped_o", "accepted_o")
    result, flags, delivered, skipped, accepted = substitute_all(
        [cycles[-1][port] for port in ports], consequences(given)
    )
    right = right_answer(circuit)
    return Transaction(given, result, flags, delivered, skipped, accepted, right, cycles, 0)


def step_of(job: Job, cycle: Cycle, values: Mapping[Term, int]) -> Step:
    pins = [cycle[port] for port in OFFERED]
    found = evaluate(cone(pins), values)
    return job.step(*(found[pin] for pin in pins))

"""Unrolls a design in its harness, round one transaction. The harness knows the protocol."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from fpcosim.prove.circuit import Circuit, Cycle, State
from fpcosim.prove.job import IDLE, Job, Step, Task
from fpcosim.spec.operation import Answer
from fpcosim.terms import (
    FALSE,
    Term,
    concat,
    cone,
    consequences,
    constant,
    evaluate,
    substitute,
    substitute_all,
    variable,
)

Wishes = dict[str, Term | int]

# The traffic that every proof assumes.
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
    given: Term  # it is taken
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
    for n in range(rest.width // width):
        own = [operands[n]] if n < len(operands) else []
        filled = sum(bits.width for bits in own)
        parts += own + ([rest.field(n * width + filled, width - filled)] if filled < width else [])
    return concat(*reversed(parts))


def any_offer(circuit: Circuit, label: str) -> dict[str, Term]:
    return {port: variable(f"{port} of {label}", circuit.inputs[port]) for port in OFFER}


def own_offer(job: Job, task: Task, circuit: Circuit) -> dict[str, Term]:
    free = any_offer(circuit, "the transaction")
    operands = packed(job, task.operands, free["offer_operands_i"])
    return free | {"offer_op_i": task.op_index, "offer_operands_i": operands}


def follow(
    job: Job, task: Task, circuit: Circuit, state: State, wishes: Sequence[Wishes]
) -> Transaction:
    """The last wish is for the clock in which the transaction is due."""
    start = len(wishes) - 1 - task.latency
    right = Answer(variable("right", circuit.inputs["right_i"]), variable("right flags", 5))
    operands = packed(job, task.operands, constant(0, circuit.inputs["operands_i"]))
    judged: Wishes = {"right_i": right.value, "right_flags_i": right.flags, "operands_i": operands}
    cycles = circuit.run(state, [{**UNDISTURBED, **judged, **wish} for wish in wishes])
    # The proof of the control rules out a crowd.
    given = cycles[start]["taken_o"] & ~cycles[start]["crowded_o"]
    ports = ("dut_result_o", "dut_flags_o", "answered_o", "skipped_o", "accepted_o")
    result, flags, delivered, skipped, accepted = substitute_all(
        [cycles[-1][port] for port in ports], consequences(given)
    )
    return Transaction(given, result, flags, delivered, skipped, accepted, right, cycles, start)


def from_any_state(job: Job, task: Task, circuit: Circuit, history: int) -> Transaction:
    """With any traffic before and after it. The `history` cycles before it, which may start in
    reset, rule out some states that the design never has."""
    before: list[Wishes] = [{"reset_i": variable(f"reset {n}", 1)} for n in range(history)]
    own: Wishes = {**own_offer(job, task, circuit), "offer_i": 1}
    after: list[Wishes] = [{}] * task.latency
    wishes = [wish | {"any_state_i": 1} for wish in (*before, own, *after)]
    return follow(job, task, circuit, circuit.any_design_state(), wishes)


def from_power_on(job: Job, task: Task, circuit: Circuit, history: int) -> Transaction:
    """With no `history` it is alone, and stays on the inputs, as a vector line does. Else any
    traffic comes in so many cycles before it, and after it."""
    own = own_offer(job, task, circuit)
    waking = job.parameters["POWER_ON_CLOCKS"] + job.parameters["RESET_WAIT"]
    wishes: list[Wishes] = [{**own, "offer_i": 0}] * waking
    for clock in range(-history, task.latency + 1):
        wants = variable(f"offer {clock}", 1) if clock and history else constant(not clock, 1)
        offer = any_offer(circuit, str(clock)) if clock and history else own
        wishes.append({**offer, "offer_i": wants})
    found = follow(
        job, task, circuit, circuit.power_on_state(), [w | {"any_state_i": 0} for w in wishes]
    )
    earlier = found.cycles[found.start - 1]
    return replace(found, given=found.given & earlier["dut_in_valid_o"].implies(earlier["taken_o"]))


def step_of(job: Job, cycle: Cycle, values: Mapping[Term, int]) -> Step:
    pins = [cycle[port] for port in OFFERED]
    found = evaluate(cone(pins), values)
    return job.step(*(found[pin] for pin in pins))


def steps_of(job: Job, cycles: Sequence[Cycle], values: Mapping[Term, int]) -> Iterator[Step]:
    """The lines that make the simulation send this traffic. At the end it keeps the last offer."""
    ports = ("running_o", "dut_in_valid_o", "taken_o", *OFFERED)
    terms = [[cycle[port] for port in ports] for cycle in cycles]
    found = evaluate(cone(term for row in terms for term in row), values)
    idle: list[Step] = []
    has_waited, latest = False, None
    for running, offers, taken, *offer in ([found[term] for term in row] for row in terms):
        if running and not offers:
            idle.append(job.step(*offer))
        elif offers and not has_waited:
            yield from (step | IDLE for step in idle)
            yield (latest := job.step(*offer))
            idle = []
        has_waited = bool(offers and not taken)
    if any(step != latest for step in idle):
        yield from (step | IDLE for step in idle)

"""One operation's way through the wrapper, and what is assumed of the traffic around it."""

from collections.abc import Mapping
from dataclasses import dataclass

from fpcosim.prove.circuit import Circuit, Cycle, State
from fpcosim.prove.job import OPERAND_PORTS, TAG_BITS, Job, Task
from fpcosim.terms import TRUE, Term, constant, every, variable

RUNNING = {"rst": 0, "out_ready": 1, "flush": 0, "stall": 0}
Inputs = dict[str, Term | int]


@dataclass(frozen=True)
class Passage:
    given: Term
    delivered: Term  # the result is valid, and has its tag
    result: Term
    flags: Term


def own_tag(job: Job) -> Term:
    return variable("tag", job.tag_bits) if job.tag_bits else constant(0, TAG_BITS)


def offering(job: Job, task: Task) -> Inputs:
    padded: list[Term | int] = [*task.operands, 0, 0]
    operands = dict(zip(OPERAND_PORTS, padded, strict=False))
    return {**RUNNING, **operands, "op": task.code, "in_valid": 1, "tag": own_tag(job)}


def passage_of(job: Job, task: Task, given: Term, taken: Cycle, due: Cycle) -> Passage:
    delivered = due["out_valid"] if job.has_handshake else TRUE
    if job.tag_bits:
        delivered &= due["out_tag"].sized(job.tag_bits).equals(own_tag(job))
    given &= taken["in_ready"] if job.has_handshake else TRUE
    return Passage(given, delivered, due["result"].sized(task.port_bits), due["flags"])


def none_overtakes(job: Job, task: Task, others: Mapping[int, Cycle]) -> Term:
    """Without a handshake, operations are spaced so. `others` are by their cycle, from ours."""
    kept = []
    for step, cycle in others.items():
        ends = [step + latency for latency in job.latencies]
        in_order = [end < task.latency if step < 0 else end > task.latency for end in ends]
        kept.append(cycle["in_valid"].implies(job.by_code(cycle["op"], in_order, 1)))
    return every(kept)


def in_traffic(job: Job, task: Task, circuit: Circuit, history: int) -> Passage:
    """From any state, with any operations before and after. The `history` cycles before it, which
    may start in reset, rule out some states that the design never has."""
    steps = range(-history, task.latency + 1)
    inputs: dict[int, Inputs] = {n: {**RUNNING, "op": job.any_code(f"op at {n}")} for n in steps}
    inputs[0] = offering(job, task)
    for step in range(1, task.latency + 1) if job.holds else ():
        inputs[step] = inputs[0] | {"in_valid": 0}
    resetting = TRUE
    for step in range(-history, 0):
        resetting &= variable(f"reset at {step}", 1)
        inputs[step] |= {"rst": resetting, "in_valid": variable(f"valid at {step}", 1) & ~resetting}
    for step in steps:
        shown = task.code if step == task.latency else job.any_code(f"shown at {step}")
        inputs[step]["shown_op"] = shown
    cycles = dict(zip(steps, circuit.run(circuit.any_state(), list(inputs.values())), strict=True))
    others = {step: cycle for step, cycle in cycles.items() if step}
    given = TRUE if job.has_handshake else none_overtakes(job, task, others)
    return passage_of(job, task, given, cycles[0], cycles[task.latency])


def after_reset(circuit: Circuit, inputs: Inputs, clocks: int) -> State:
    zeros = {name: constant(0, circuit.width_of(name)) for name in circuit.registers}
    reset = inputs | {"rst": 1, "in_valid": 0}
    return circuit.run(circuit.initial_state(zeros), [reset] * clocks, "reset ")[-1].next_state()


def alone(job: Job, task: Task, circuit: Circuit) -> Passage:
    """As a vector line is replayed: after a reset, and left on the inputs until it is answered."""
    first = offering(job, task) | {"shown_op": task.code}
    state = after_reset(circuit, first, min(job.reset_clocks, task.latency + 1))
    cycles = circuit.run(state, [first, *[first | {"in_valid": 0}] * task.latency])
    return passage_of(job, task, TRUE, cycles[0], cycles[-1])

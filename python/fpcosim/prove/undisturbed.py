"""One operation, alone after power-on and with nothing in its way, however long it takes."""

import random
import time
from collections.abc import Sequence

from fpcosim.prove.blast import Blaster
from fpcosim.prove.circuit import Circuit, Cycle
from fpcosim.prove.job import Job, Task
from fpcosim.prove.sat import Sat
from fpcosim.prove.transaction import (
    UNDISTURBED,
    Transaction,
    Wishes,
    judging,
    own_offer,
    right_answer,
)
from fpcosim.read.yosys.contract import in_harness
from fpcosim.terms import FALSE, TRUE, Term, ite
from fpcosim.tools import Undecided

LONGEST_WAKING, LONGEST_RUN = 4096, 512
SAMPLES = 64


class Watch:
    """Says whether a truth can be false. Random inputs answer most such questions."""

    def __init__(self, sat: Sat, gates: Blaster, seconds: float) -> None:
        self.sat, self.gates, self.deadline = sat, gates, time.monotonic() + seconds
        self.chance, self.signatures = random.Random(1), [0, (1 << SAMPLES) - 1]

    def always(self, truth: Term) -> bool:
        if truth.value is not None:
            return bool(truth.value)
        literal, known = self.gates.truth(truth), self.signatures
        for fanins in self.gates.fanins[len(known) // 2 :]:
            value = (
                known[fanins[0]] & known[fanins[1]] if fanins else self.chance.getrandbits(SAMPLES)
            )
            known += (value, value ^ known[1])
        if known[literal ^ 1]:
            return False
        can_fail = self.sat.solve([literal ^ 1], self.deadline - time.monotonic())
        if can_fail is None:
            raise Undecided("CaDiCaL cannot tell in time how many clocks the operation takes")
        return not can_fail


def first_of(cycles: Sequence[Cycle], port: str) -> Term:
    """The port in the first of these cycles that answers, or else in the last."""
    found = cycles[-1][port]
    for cycle in reversed(cycles[:-1]):
        found = ite(cycle["answered_o"], cycle[port], found)
    return found


def run_alone(job: Job, task: Task, circuit: Circuit, watch: Watch) -> list[Cycle]:
    """The cycles until every input is answered."""
    wish: Wishes = {**UNDISTURBED, **own_offer(job, task, circuit), "any_state_i": 0, "timed_i": 0}
    state, taken, answered, clocks = circuit.power_on_state(), FALSE, FALSE, 0
    cycles: list[Cycle] = []
    while clocks < LONGEST_RUN and len(cycles) < LONGEST_WAKING + LONGEST_RUN:
        cycle = circuit.cycle(state, wish | {"offer_i": ~taken}, f"alone {len(cycles)}")
        cycles.append(cycle)
        if taken is not TRUE and watch.always(taken := taken | cycle["taken_o"]):
            taken = TRUE
        if watch.always(answered := answered | cycle["answered_o"]):
            return cycles
        state, clocks = cycle.next_state(), clocks + (taken is not FALSE)
    raise Undecided(f"the operation may take more than {LONGEST_RUN} clocks")


def undisturbed(job: Job, task: Task, circuit: Circuit) -> Transaction:
    """Its offer stays on the inputs to the end, as a vector line's does."""
    gates = Blaster()
    with Sat(gates) as sat:
        cycles = run_alone(job, task, circuit, Watch(sat, gates, job.seconds))
    start = next(n for n, cycle in enumerate(cycles) if cycle["taken_o"] is not FALSE)
    answering = [cycle for cycle in cycles if cycle["answered_o"] is not FALSE]
    result, flags = (first_of(answering, port) for port in ("dut_result_o", "dut_flags_o"))

    # The harness alone judges the answer once, and not once for each clock that it may come in.
    judge = Circuit(in_harness(None, vars(job), job.folder))
    pins = {**UNDISTURBED, **judging(job, task, circuit), "offer_op_i": task.op_index}
    pins |= {"dut_result_i": result, "dut_flags_i": flags}
    judged = judge.cycle(judge.power_on_state(), pins, "judged")
    skipped, accepted = judged["skipped_o"], judged["accepted_o"]
    given, right = TRUE, right_answer(circuit)
    for cycle in reversed(cycles if job.assumptions else ()):
        given = cycle["assumed_o"] & (cycle["answered_o"] | given)
    return Transaction(given, result, flags, TRUE, skipped, accepted, right, cycles, start)

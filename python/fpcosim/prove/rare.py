"""Finds vectors that make each condition in the design true and false, for the simulation to run.

A proof is of Yosys's reading. If Verilator reads some construct another way, and the stimulus never
got there, these vectors are the likeliest to show it. They are a net under the proof and no part of
it, so the search gives up on what is hard.
"""

import random
import time
from contextlib import closing, suppress

from fpcosim.prove.circuit import Circuit, is_of_design
from fpcosim.prove.job import Job, Step
from fpcosim.prove.solver import Solver, Values
from fpcosim.prove.transaction import OFFERED, UNDISTURBED, Wishes, any_offer
from fpcosim.terms import cone, constant, evaluate, every
from fpcosim.tools import Undecided

COMMON_SAMPLES = 24
SECONDS_EACH, SECONDS_IN_ALL = 3, 20
MOST_VECTORS = 2000


def rare_vectors(job: Job, circuit: Circuit) -> list[Step]:
    free = any_offer(circuit, "any vector")
    del free["offer_tag_i"]
    wish: Wishes = {**UNDISTURBED, **free, "any_state_i": 1, "offer_i": 1, "offer_tag_i": 0}
    waking = [wish | {"reset_i": 1}, *[wish] * job.parameters["RESET_WAIT"]]
    wishes = [*waking, *[wish] * (job.longest_latency + 1)]
    cycles = circuit.run(circuit.power_on_state(), wishes)[len(waking) :]

    # The one-bit signals while one operation fills every stage, the simplest first.
    signals = {t for cycle in cycles for name, t in cycle.values.items() if is_of_design(name)}
    conditions = sorted((t for t in signals if t.width == 1 and t.args), key=lambda t: t.serial)
    pins = [cycles[0][port] for port in OFFERED]
    ordered = list(cone([*pins, *conditions]))
    unseen = dict.fromkeys((term, level) for term in conditions for level in (1, 0))
    steps = []

    def take(given: Values) -> None:
        values = evaluate(ordered, given)
        for term in conditions:
            unseen.pop((term, values[term]), None)
        steps.append(job.step(*(values[pin] for pin in pins)))

    assumed = every(cycle["assumed_o"] for cycle in cycles)
    chance = random.Random(1)
    for _ in range(0 if job.assumptions else COMMON_SAMPLES):
        drawn = {bits: chance.getrandbits(bits.width) for bits in free.values()}
        take(drawn | {free["offer_op_i"]: chance.randrange(len(job.operations))})

    deadline = time.monotonic() + min(SECONDS_IN_ALL, job.seconds)
    while unseen and time.monotonic() < deadline and len(steps) < MOST_VECTORS:
        with closing(Solver()) as solver, suppress(Undecided):
            while unseen and time.monotonic() < deadline and len(steps) < MOST_VECTORS:
                term, level = goal = next(iter(unseen))
                del unseen[goal]
                wanted = term.equals(constant(level, 1)) & assumed
                if found := solver.solve(list(free.values()), SECONDS_EACH, wanted):
                    take(found)
    return steps

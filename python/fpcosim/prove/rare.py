"""Finds vectors that make each condition in the design true and false, for the simulation to run.

A proof is of Yosys's reading. If Verilator reads some construct another way, and the stimulus never
got there, these vectors are the likeliest to show it. They are a net under the proof and no part of
it, so the search gives up on what is hard.
"""

import random
import time
from contextlib import closing, suppress

from fpcosim.prove.circuit import Circuit
from fpcosim.prove.job import CODE_BITS, OPERAND_PORTS, Job, Step
from fpcosim.prove.passage import RUNNING, Inputs, after_reset
from fpcosim.prove.solver import Solver, Values
from fpcosim.terms import Term, cone, constant, evaluate, variable
from fpcosim.tools import Undecided

COMMON_SAMPLES = 24
SECONDS_EACH, SECONDS_IN_ALL = 3, 20
MOST_VECTORS = 2000


def settled_conditions(job: Job, circuit: Circuit, code: Term, operands: list[Term]) -> list[Term]:
    """The one-bit signals once an operation has filled every stage, the simplest first."""
    inputs: Inputs = {**RUNNING, "op": code, "shown_op": code, "in_valid": 1, "tag": 0, "clk": 0}
    for index, (port, bits) in enumerate(zip(OPERAND_PORTS, operands, strict=True)):
        masks = [(1 << width) - 1 for width in job.operand_bits(index)]
        inputs[port] = bits & job.by_code(code, masks, bits.width)
    state = after_reset(circuit, inputs, 1)
    cycles = circuit.run(state, [inputs] * (max(job.latencies) + 1))
    signals = {term for cycle in cycles for term in cycle.values.values() if term.width == 1}
    return sorted((term for term in signals if term.args), key=lambda term: term.serial)


def rare_vectors(job: Job, circuit: Circuit) -> list[Step]:
    code, choice = job.any_code("op"), variable("op", CODE_BITS)
    operands = [variable(p, max(*job.operand_bits(n), 1)) for n, p in enumerate(OPERAND_PORTS)]
    conditions = settled_conditions(job, circuit, code, operands)
    ordered = list(cone([code, *conditions]))
    unseen = dict.fromkeys((term, level) for term in conditions for level in (1, 0))
    steps = []

    def take(given: Values) -> None:
        values = evaluate(ordered, given)
        for term in conditions:
            unseen.pop((term, values[term]), None)
        steps.append(job.step(values[code], [given[bits] for bits in operands]))

    chance = random.Random(1)
    for _ in range(COMMON_SAMPLES):
        drawn = {bits: chance.getrandbits(bits.width) for bits in operands}
        take(drawn | {choice: chance.randrange(len(job.operations))})

    deadline = time.monotonic() + min(SECONDS_IN_ALL, job.seconds)
    while unseen and time.monotonic() < deadline and len(steps) < MOST_VECTORS:
        with closing(Solver()) as solver, suppress(Undecided):
            while unseen and time.monotonic() < deadline and len(steps) < MOST_VECTORS:
                term, level = goal = next(iter(unseen))
                del unseen[goal]
                wanted = term.equals(constant(level, 1))
                if found := solver.solve([choice, *operands], SECONDS_EACH, wanted):
                    take(found)
    return steps

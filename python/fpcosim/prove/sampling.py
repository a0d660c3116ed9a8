"""Looks for a failure among the inputs that set off a rare trigger.

A solver can set the trigger off, but cannot see through the multiplier behind it. Simulation can,
so it tries many values of the bits that the trigger leaves free.
"""

import random
import time
from collections.abc import Sequence

from fpcosim.prove.aig import with_runs
from fpcosim.prove.blast import Blaster
from fpcosim.prove.sat import Sat
from fpcosim.prove.solver import Values
from fpcosim.terms import Term, variables_of

SAMPLES = 8192
NUDGES = 6  # inputs that are fixed at random, so that each solution is a new one


def needed(gates: Blaster, trigger: int, levels: dict[int, int]) -> dict[int, int]:
    """Those inputs that cannot change alone with the trigger still true."""
    ones = (1 << len(levels)) - 1
    flipped = {node: -level & ones ^ 1 << n for n, (node, level) in enumerate(levels.items())}
    holds = gates.simulate(flipped, len(levels))[trigger]
    return {node: level for n, (node, level) in enumerate(levels.items()) if not holds >> n & 1}


def sample_where(
    trigger: Term, truth: Term, shown: Sequence[Term], seconds: float
) -> Values | None:
    """Values of the variables that meet `truth`. None proves nothing."""
    gates, chance, deadline = Blaster(), random.Random(1), time.process_time() + seconds
    rare, goal = gates.truth(trigger), gates.truth(truth)
    words = {term: gates.word(term) for term in variables_of([truth, *shown])}
    inputs = gates.inputs_of([rare])
    with Sat(gates) as sat:
        if not inputs or not sat.solve([rare], seconds):
            return None
        while time.process_time() < deadline:
            nudged = chance.sample(inputs, min(chance.randint(0, NUDGES), len(inputs)))
            sat.solve([rare, *(2 * node + chance.getrandbits(1) for node in nudged)], 0.1)
            fixed = needed(gates, rare, {node: sat.value([2 * node]) for node in inputs})
            nodes = (literal >> 1 for word in words.values() for literal in word)
            given = dict(zip(nodes, with_runs(chance, SAMPLES), strict=False))
            given |= {node: (level << SAMPLES) - level for node, level in fixed.items()}
            if hits := gates.simulate(given, SAMPLES)[goal]:
                at = hits.bit_length() - 1
                return {
                    term: sum((given[x >> 1] >> at & 1) << bit for bit, x in enumerate(word))
                    for term, word in words.items()
                }
    return None

"""Finds a multiplier that is built from gates, such as a Booth array, and proves it.

Simulation only guesses which gates those are. Rewriting then proves that they multiply, whatever
their factors. That proof may fix some signals, such as a stage's enable, at their usual values.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from fpcosim.prove.aig import AIG_TRUE, Aig, transposed, with_runs
from fpcosim.prove.blast import Blaster, Word
from fpcosim.prove.boundary import (
    Simulation,
    exits_of,
    find_pair,
    find_whole,
    first_among,
    frontier,
    inputs_among,
    made_of,
    rare_events,
)
from fpcosim.prove.job import Task
from fpcosim.prove.rewriting import is_product
from fpcosim.prove.sat import Sat
from fpcosim.spec.operation import Format
from fpcosim.terms import Term

SAMPLES = 4096
# For is_product(). A radix-4 array takes about 25, and a radix-8 one 600.
EFFORTS = (200, 2000)
ADDER_SECONDS = 30
HIDDEN_BITS_TRIED = 12


@dataclass(frozen=True)
class Multiplier:
    """While every literal of `usual` is true, the outputs sum to a * b."""

    outputs: Sequence[Word]  # the product, or its sum and carry
    a: Word
    b: Word
    usual: Word


def drawn(format_: Format, chance: random.Random) -> int:
    """A float is near 1, so that no special case stands in the way."""
    fraction = chance.getrandbits(format_.fraction_bits)
    if format_.is_integer:
        return fraction
    negative = chance.getrandbits(1)
    return format_.stored(negative, format_.bias + chance.randint(-2, 2), fraction)


def factor_samples(bits: Word) -> dict[int, int]:
    """An array has carries that only long runs of ones bring about."""
    ones, runs = (1 << SAMPLES) - 1, with_runs(random.Random(1), SAMPLES)
    return {bit >> 1: next(runs) ^ ones * (bit & 1) for bit in bits if bit >> 1}


def prove_apart(gates: Aig, guess: Multiplier, effort: int) -> Multiplier | None:
    """The guess, with anything more that must be usual for it to hold."""
    apart = Aig()
    factors = {literal >> 1: apart.new_input() for literal in (*guess.a, *guess.b) if literal >> 1}
    fixed = {node: 2 * node for node in factors} | {x >> 1: ~x & 1 for x in guess.usual}
    outputs = [gates.substitute(word, fixed) for word in guess.outputs]
    if any(
        node and not gates.fanins[node] and node not in factors
        for node in gates.cone(chain(*outputs), factors)
    ):
        return None
    a, b, *addends = (gates.substitute(x, factors, apart) for x in (guess.a, guess.b, *outputs))
    if is_product(apart, addends, a, b, effort):
        return guess
    # A fault with a rare trigger is no product, so leave the trigger to the solver.
    run = Simulation(apart, apart.simulate(factor_samples(a + b), SAMPLES))
    rare = list(map(run.usual_literal, rare_events(run, list(chain(*addends)))))
    levels = {literal >> 1: ~literal & 1 for literal in rare}
    if not rare or not is_product(
        apart, [apart.substitute(x, levels) for x in addends], a, b, effort
    ):
        return None
    rare = apart.substitute(rare, {own >> 1: 2 * node for node, own in factors.items()}, gates)
    return replace(guess, usual=guess.usual + rare)


def through_adder(gates: Blaster, pair: Multiplier, product: Word) -> Multiplier | None:
    """Rewriting cannot see through a fast adder, but a solver can."""
    x, y = pair.outputs
    is_sum = gates.equal(gates.add(x, y)[:-1], product)
    # In the low columns the pair may not be what the adder reads, but their logic is small.
    for low in range(0, len(x) // 2, 2):
        with Sat(gates, free=first_among(gates, x[low:] + y[low:])) as sat:
            differs = sat.solve([*pair.usual, is_sum ^ 1], ADDER_SECONDS)
        if not differs:
            return None if differs is None else replace(pair, outputs=[product])
    return None


def product_of(a: Sequence[int], b: Sequence[int], width: int) -> list[int]:
    """Of two words' signatures."""
    pairs = zip(transposed(a, SAMPLES), transposed(b, SAMPLES), strict=True)
    return transposed([x * y for x, y in pairs], width)


class Search:
    def __init__(self, task: Task, outputs: Sequence[Term]) -> None:
        self.task, self.format, self.gates = task, task.operation.format, Blaster()
        self.width = self.format.bits if self.format.is_integer else 2 * self.format.precision
        self.nodes = self.gates.cone(bit for term in outputs for bit in self.gates.word(term))
        named = {literal >> 1 for word in self.gates.words.values() for literal in word}
        self.signals, self.chance = named.intersection(self.nodes), random.Random(1)
        self.is_formed = False  # as one word, and not only as a sum and a carry

    def find_inputs(self) -> tuple[Word, Word, Word] | None:
        """The literals of both fractions, and those that are true for all ordinary operands."""
        operands, bits = self.task.operands, self.format.fraction_bits
        formats = (self.format, self.format, self.task.operation.to)
        given = {
            operand: [drawn(format_, self.chance) for _ in range(SAMPLES)]
            for operand, format_ in zip(operands, formats, strict=False)
        }
        run = Simulation(self.gates, self.gates.signatures(given, SAMPLES))
        a, b = (transposed(given[operand], bits) for operand in operands[:2])
        hidden = [run.signatures[AIG_TRUE]] * self.format.is_float
        product = product_of(a + hidden, b + hidden, self.width)
        literals = run.earliest(self.signals)
        # A register between the pair and the adder would bring in its enable, and its old value.
        words = (find_whole(literals, product), list(chain(*find_pair(literals, product) or ())))
        nearest = (roots and frontier(run, roots, a + b) for roots in words)
        of_whole, of_pair = (inputs_among(run, nodes) if nodes else set() for nodes in nearest)
        self.is_formed = bool(of_whole) and (not of_pair or len(of_whole) <= len(of_pair))
        if not (inputs := of_whole if self.is_formed else of_pair):
            return None
        literals = run.earliest(inputs)
        steady = [run.usual_literal(node) for node in sorted(inputs) if run.is_steady(node)]
        return [literals[bit] for bit in a], [literals[bit] for bit in b], steady

    def with_random_factors(self, a: Word, b: Word, steady: Word) -> tuple[Simulation, list[int]]:
        """And the signatures of their product."""
        ones = (1 << SAMPLES) - 1
        given = {literal >> 1: 0 if literal & 1 else ones for literal in steady}
        signatures = self.gates.simulate(given | factor_samples(a + b), SAMPLES)
        x, y = ([signatures[literal] for literal in factor] for factor in (a, b))
        return Simulation(self.gates, signatures), product_of(x, y, self.width)

    def hidden_bit(self, own: Word, other: Word, steady: Word, inside: set[int]) -> int:
        for literal in steady[:HIDDEN_BITS_TRIED]:
            run, product = self.with_random_factors([*own, literal], [*other, AIG_TRUE], steady)
            if (find_whole if self.is_formed else find_pair)(run.earliest(inside), product):
                return literal
        return AIG_TRUE

    def find(self, efforts: Sequence[int] = EFFORTS) -> Multiplier | None:
        if not (inputs := self.find_inputs()):
            return None
        a, b, steady = inputs
        nodes = {literal >> 1 for literal in chain(*inputs)}
        inside = made_of(self.gates, nodes, self.nodes, set(steady))
        signals = inside & self.signals
        if self.format.is_float:
            a, b = ([*x, self.hidden_bit(x, y, steady, signals)] for x, y in ((a, b), (b, a)))
        enables = [literal for literal in steady if literal not in a + b]
        run, product = self.with_random_factors(a, b, steady)

        # An earlier signal may only lack a carry that no sample had.
        literals, whole = run.earliest(signals), find_whole(run.latest(signals), product)
        if whole:
            pair = find_pair(literals, product)
        else:
            exits = exits_of(self.gates, inside, self.nodes) & signals
            pair = find_pair(run.earliest(exits), product) or find_pair(literals, product)
        guesses: list[Sequence[Word]] = [[whole]] if whole else []
        guesses += [pair] if pair else []
        for effort in efforts:
            for outputs in guesses:
                found = prove_apart(self.gates, Multiplier(outputs, a, b, enables), effort)
                if found and whole and outputs is pair:
                    found = through_adder(self.gates, found, whole)
                if found:
                    return found
        return None

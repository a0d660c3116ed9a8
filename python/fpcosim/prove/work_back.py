"""From a state in which a step or the rounder goes wrong, to operands that may lead there.

After n + 1 steps, dividend * 2^n = digits * divisor + remainder, and radicand * 4^n = digits^2 +
remainder. A solver cannot undo those, but arithmetic can. A fault seldom looks at every bit, so
the others are varied until the equation has a solution.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import gcd, isqrt
from random import Random

from fpcosim.prove.blast import Word
from fpcosim.prove.division_samples import operand, stretched
from fpcosim.prove.sat import Sat
from fpcosim.prove.stepwise import Doubt, Sweep
from fpcosim.spec.operation import Format
from fpcosim.terms import Term

CONFLICTS_FOR_A_BIT = 100


@dataclass(frozen=True)
class Loose:
    """A value, and the bits of it that need not be so."""

    value: int
    free: int

    def varied(self, chance: Random, rarity: int) -> int:
        flips = self.free
        for _ in range(rarity):
            flips &= chance.getrandbits(self.free.bit_length())
        return self.value ^ flips

    def misses(self, value: int) -> int:
        return ((value ^ self.value) & ~self.free).bit_count()


@dataclass(frozen=True)
class State:
    steps: int
    digits: Loose
    remainder: Loose
    starts: Sequence[Loose]
    inputs: dict[Term, Loose]


def loosened(sat: Sat, goal: int, words: Sequence[Word], seconds: float) -> list[Loose]:
    """The last solution, and which bits of each word can change by themselves."""
    values = [sat.value(word) for word in words]
    held = [
        literal ^ 1 ^ value >> place & 1
        for word, value in zip(words, values, strict=True)
        for place, literal in enumerate(word)
        if literal >> 1 in sat.variables
    ]

    def is_free(literal: int) -> bool:
        if literal >> 1 not in sat.variables:
            return True
        flipped = [other ^ (other >> 1 == literal >> 1) for other in held]
        return bool(sat.solve([goal, *flipped], seconds, CONFLICTS_FOR_A_BIT))

    return [
        Loose(value, sum(is_free(literal) << place for place, literal in enumerate(word)))
        for word, value in zip(words, values, strict=True)
    ]


def state_of(sweep: Sweep, doubt: Doubt, chance: Random) -> State | None:
    """Another each time."""
    copy, miter = sweep.copy, sweep.miter
    steps = max(doubt.start, 1)
    stage, sat = sweep.stages[steps], copy.solver(doubt.facts)
    digits = [earlier.digit[0] for earlier in sweep.stages[steps:0:-1]]
    words = [
        [*map(sweep.of_specification, word)]
        for word in (digits, stage.state, stage.is_inexact, *miter.starts)
    ]
    inputs = {
        term: [copy.inputs[bit >> 1] for bit in word] for term, word in miter.variables.items()
    }
    # Left to itself, a solver gives zeros or ones, and few operands lead to such a state.
    sat.define([doubt.goal])
    leaves = [bit for word in (*words, *inputs.values()) for bit in word]
    wishes = [bit ^ chance.getrandbits(1) for bit in leaves if bit >> 1 in sat.variables]
    while not (found := sat.solve([doubt.goal, *wishes], copy.seconds_left(), doubt.conflicts)):
        if found is None or not (blamed := [bit for bit in sat.core if bit != doubt.goal]):
            return None
        dropped = set(chance.sample(blamed, (len(blamed) + 1) // 2))
        wishes = [bit for bit in wishes if bit not in dropped]

    mattering = set(copy.inputs_of([doubt.goal]))
    given = {
        term: Loose(
            sat.value(word), sum((bit >> 1 not in mattering) << n for n, bit in enumerate(word))
        )
        for term, word in inputs.items()
    }
    found_digits, remainder, inexact, *starts = loosened(
        sat, doubt.goal, words, copy.seconds_left()
    )
    if not inexact.value | inexact.free:
        remainder = Loose(0, 0)
    return State(steps, found_digits, remainder, starts, given)


def congruent(factor: int, product: int, modulus: int, near: int) -> int | None:
    """An x near `near`, for which factor * x = product, modulo `modulus`."""
    common = gcd(factor, modulus)
    if product % common:
        return None
    period = modulus // common
    least = product // common * pow(factor // common, -1, period) % period
    return near - near % period + least


def two_adic_root(square: int, bits: int, near: int) -> int | None:
    """An x whose square ends in these `bits` bits, and whose other bits are those of `near`."""
    if not (square := square % (1 << bits)):
        return near >> (bits + 1) // 2 << (bits + 1) // 2
    zeros = (square & -square).bit_length() - 1
    square, bits, root = square >> zeros, bits - zeros, near >> zeros // 2 & 2 | 1
    if zeros % 2 or square % (1 << min(bits, 3)) != 1:
        return None
    for place in range(3, bits):
        root |= (root * root - square >> place & 1) << place - 1
    fixed = max(bits - 1, 1) + zeros // 2
    return near >> fixed << fixed | root << zeros // 2 & (1 << fixed) - 1


def division_guess(state: State, precision: int, chance: Random) -> tuple[int, list[int]] | None:
    """By how many bits it misses the state, and the significands."""
    rarity, places = chance.choice((1, 1, 2, 4)), state.steps - 1
    loose = (state.digits, state.remainder, *state.starts)
    digits, remainder, dividend, divisor = (x.varied(chance, rarity) for x in loose)
    divisor |= 1 << precision - 1
    if not chance.randrange(4):  # small and exact remainders need a short divisor
        divisor &= -1 << chance.randrange(precision) | ~state.starts[1].free
    unknown, found = chance.choice(("digits", "divisor", "remainder")), None
    if unknown == "digits":
        found = congruent(1 << places, remainder, divisor, dividend | 1 << precision - 1)
    elif unknown == "remainder":
        found = (digits * divisor + remainder >> places) + chance.getrandbits(1)
    elif divisor := congruent(digits, -remainder, 1 << places, divisor) or 0:
        found = digits * divisor + remainder >> places
    if found is None or not found.bit_length() == divisor.bit_length() == precision:
        return None
    values = (*divmod(found << places, divisor), found, divisor)
    return sum(map(Loose.misses, loose, values)), [found, divisor]


def root_guess(state: State, precision: int, chance: Random) -> tuple[int, list[int]] | None:
    rarity, loose = chance.choice((1, 1, 2, 4)), (state.digits, state.remainder, *state.starts)
    digits, remainder, radicand = (x.varied(chance, rarity) for x in loose)
    digits |= 1 << state.steps - 1
    if (left := precision + 1 - 2 * state.steps) >= 0:  # bits that are yet to be brought down
        radicand = digits**2 + remainder << left | radicand % (1 << left)
    else:
        if chance.getrandbits(1):
            digits = two_adic_root(-remainder, -left, digits) or digits
        radicand = (digits**2 + remainder >> -left) + chance.getrandbits(1)
    if radicand >> precision:
        radicand += radicand & 1
    if not precision <= radicand.bit_length() <= precision + 1:
        return None
    whole = radicand << 2 * state.steps >> precision + 1
    root = isqrt(whole)
    return sum(map(Loose.misses, loose, (root, whole - root**2, radicand))), [radicand]


def operand_like(format_: Format, given: Loose, start: int, chance: Random, *, root: bool) -> int:
    """With the significand or the radicand `start`."""
    bits = given.varied(chance, 1)
    exponent = bits >> format_.fraction_bits & 2 * format_.bias + 1
    zeros = (
        0 if exponent else format_.precision - (bits % (1 << format_.fraction_bits)).bit_length()
    )
    if given.free >> format_.fraction_bits & 1 and chance.getrandbits(1):
        exponent, zeros = format_.bias, 0
    if root and not zeros and (exponent - format_.bias) % 2 != start >> format_.precision:
        exponent ^= 1
    negative = 0 if root else bits >> format_.bits - 1 & 1
    return operand(format_, negative, exponent, stretched(start, format_.precision), zeros)


def operands_for(state: State, sweep: Sweep, chance: Random, tries: int) -> Iterator[list[int]]:
    """Without end, from those guesses that miss the state least."""
    task = sweep.miter.task
    format_, is_root = task.operation.format, len(state.starts) == 1
    guess = root_guess if is_root else division_guess
    guesses = sorted(filter(None, (guess(state, format_.precision, chance) for _ in range(tries))))
    best = [starts for misses, starts in guesses if misses == guesses[0][0]]
    good = [starts for _, starts in guesses[: tries // 32]]
    while guesses:
        starts = chance.choice(chance.choice((best, good)))
        yield [
            operand_like(format_, state.inputs[bits], start, chance, root=is_root)
            for bits, start in zip(task.operands, starts, strict=True)
        ]

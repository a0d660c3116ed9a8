"""Arm's and RISC-V's estimates. An entry is the function at the middle of its interval."""

from dataclasses import replace
from math import isqrt

from fpcosim.spec.exponent import leading_one
from fpcosim.spec.floats import Float, infinity, invalid, picked_nan, with_sign
from fpcosim.spec.operation import (
    DIVIDE_BY_ZERO,
    OVERFLOW,
    UNDERFLOW,
    Answer,
    Operation,
    Round,
    first_of,
    flag,
)
from fpcosim.spec.rounding import rounded
from fpcosim.terms import TRUE, Term, concat, constant, ite

BITS = {1: 7, 2: 8}  # of an entry's fraction and of its index, by fpm_estimate


def entry_at(index: Term, entries: list[int], width: int) -> Term:
    """A tree of choices, one level for each bit of the index."""
    level = [constant(entry, width) for entry in entries]
    for place in range(index.width):
        level = [ite(index[place], *pair) for pair in zip(level[1::2], level[::2], strict=True)]
    return level[0]


def delivered(op: Operation, mode: Term, a: Float, power: Term, entry: Term) -> Answer:
    """`power` is that of the entry's leading one. What the format cannot hold is cut off."""
    number = a.negative, power + op.to.bias, entry
    cut = rounded(replace(op, round=constant(Round.RTZ, 3)), *number)
    return first_of(
        (a.is_nan, picked_nan(op, a)),
        (a.is_zero, Answer(infinity(op, a.negative), flag(TRUE, DIVIDE_BY_ZERO))),
        (a.negative & (op.kind == "rsqrtEstimate"), invalid(op, a.negative)),
        (a.is_infinite, Answer(with_sign(op.to, a.negative, 0))),
        ((cut.flags & OVERFLOW).differs(0), rounded(replace(op, round=mode), *number)),
        ((cut.flags & UNDERFLOW).differs(0) & op.rules["flushes_results"], cut),
        otherwise=Answer(cut.value),
    )


def reciprocal(op: Operation, a: Float) -> Answer:
    bits = BITS[op.select]
    middles = range((2 << bits) + 1, 4 << bits, 2)
    entries = [((8 << 2 * bits) // middle + 1) // 2 for middle in middles]
    significand, power = leading_one(op, a)
    index = significand.padded(bits + 1).sized(bits)
    return delivered(op, op.round, a, ~power, entry_at(index, entries, bits + 1))


def reciprocal_root(op: Operation, a: Float) -> Answer:
    bits = BITS[op.select]
    middles = [middle << odd for odd in (0, 1) for middle in range((1 << bits) + 1, 2 << bits, 2)]
    entries = [(isqrt((16 << 3 * bits) // middle) + 1) // 2 for middle in middles]
    significand, power = leading_one(op, a)
    index = concat(power[0], significand.padded(bits).sized(bits - 1))
    half = power.top(power.width - 1).sized(power.width, sign=True)
    return delivered(op, constant(Round.RNE, 3), a, ~half, entry_at(index, entries, bits + 1))

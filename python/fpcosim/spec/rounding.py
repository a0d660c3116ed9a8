"""The one rounder."""

from dataclasses import replace

from fpcosim.spec.floats import infinity, with_sign
from fpcosim.spec.operation import (
    INEXACT,
    OVERFLOW,
    UNDERFLOW,
    Answer,
    Operation,
    Round,
    first_of,
    flag,
)
from fpcosim.terms import FALSE, TRUE, Term, concat, constant, ite, some


def exponent_width(op: Operation) -> int:
    """Enough for any sum of two exponents and a shift, with a sign."""
    formats = (op.format, op.to)
    return max(max(f.exponent_bits - f.point, (f.bits + f.point).bit_length()) for f in formats) + 3


def normalised(value: Term) -> tuple[Term, Term]:
    """Shifted left until its top bit is 1, and by how many places."""
    shifts = []
    for step in (1 << n for n in reversed(range((value.width - 1).bit_length()))):
        shifts.append(value.top(step).equals(0))
        value = ite(shifts[-1], value << step, value)
    return value, concat(*shifts)


def sticky_right(value: Term, places: Term) -> Term:
    """Shifted right. Any 1 that falls off the end sets the last bit."""
    lost = value & ~(constant(-1, value.width) << places)
    return value >> places | lost.differs(0).sized(value.width)


def sticky_top(value: Term, width: int) -> Term:
    if value.width <= width:
        return value.padded(width)
    return concat(value.top(width - 1), value.field(0, value.width - width + 1).differs(0))


def rounds_up(mode: Term, negative: Term, odd: Term, half: Term, sticky: Term) -> Term:
    inexact = half | sticky
    rules = {
        Round.RNE: half & (sticky | odd),
        Round.RTZ: FALSE,
        Round.RDN: inexact & negative,
        Round.RUP: inexact & ~negative,
        Round.RMM: half,
        Round.ROD: inexact & ~odd,
    }
    return some(mode.equals(code) & up for code, up in rules.items())


def without_two_bits(mode: Term, negative: Term, value: Term) -> tuple[Term, Term]:
    """Rounds off the last two bits. Gives the rest with a carry bit above, and whether inexact."""
    kept = value.top(value.width - 2).sized(value.width - 1)
    up = rounds_up(mode, negative, value[2], value[1], value[0])
    return kept + up.sized(kept.width), value[1] | value[0]


def rounded(op: Operation, negative: Term, exponent: Term, significand: Term) -> Answer:
    """`exponent` is that of the significand's top bit, with the result's bias, and has a sign."""
    if op.unused_bits:
        shorter = op.to._replace(fraction_bits=op.to.fraction_bits - op.unused_bits)
        value, flags = rounded(
            replace(op, to=shorter, unused_bits=0), negative, exponent, significand
        )
        return Answer(value.padded(op.to.bits), flags)
    to, zero = op.to, with_sign(op.to, negative, 0)
    normal, zeros = normalised(significand)
    exponent -= zeros.sized(exponent.width)
    digits = sticky_top(normal, to.precision + 2)

    below_normal = (exponent - 1)[-1]
    aligned = sticky_right(digits, ite(below_normal, -exponent + 1, 0))
    kept, inexact = without_two_bits(op.round, negative, aligned)
    # The leading 1, and any carry, add themselves to the exponent field.
    width = exponent.width + to.fraction_bits
    magnitude = ite(below_normal, 0, exponent - 1).padded(width) + kept.sized(width)

    tiny = below_normal
    if not op.rules["tiny_before_rounding"]:
        carries = without_two_bits(op.round, negative, digits)[0][-1]
        tiny &= ~(exponent.equals(0) & carries)

    overflowed = ite(
        rounds_up(op.round, negative, TRUE, TRUE, TRUE),
        infinity(op, negative),
        with_sign(to, negative, to.infinity - 1),
    )
    flush_flags = (UNDERFLOW | INEXACT, UNDERFLOW, 0)[op.rules["flush_is_exact"]]
    return first_of(
        (significand.equals(0), Answer(zero)),
        (magnitude >= to.infinity, Answer(overflowed, flag(TRUE, OVERFLOW | INEXACT))),
        (tiny & op.rules["flushes_results"], Answer(zero, flag(TRUE, flush_flags))),
        otherwise=Answer(
            concat(negative, magnitude.sized(to.bits - 1)),
            flag(inexact, INEXACT) | flag(inexact & tiny, UNDERFLOW),
        ),
    )

"""scaleB and logB, which change and read a number's exponent."""

from dataclasses import replace

from fpcosim.spec.convert import from_magnitude
from fpcosim.spec.floats import Float, infinity, picked_nan
from fpcosim.spec.operation import DIVIDE_BY_ZERO, Answer, Operation, Round, first_of, flag
from fpcosim.spec.rounding import exponent_width, normalised, rounded
from fpcosim.terms import FALSE, TRUE, Term, binary, constant, ite


def leading_one(op: Operation, a: Float) -> tuple[Term, Term]:
    """The significand with that at its top, and its power of two, which has a sign."""
    significand, zeros = normalised(a.significand)
    width = exponent_width(op)
    return significand, a.exponent.sized(width) - zeros.sized(width) - a.format.bias


def scale(op: Operation, a: Float, count: Term) -> Answer:
    width = exponent_width(op) + 1
    far = 1 << width - 2  # beyond the range, from anywhere in it
    count = count.sized(max(count.width, width), sign=True)
    high, low = constant(far, count.width), constant(-far, count.width)
    count = ite(binary("bvslt", high, count), high, ite(binary("bvslt", count, low), low, count))
    exponent = a.exponent.sized(width) + count.sized(width)
    return first_of(
        (a.is_nan, picked_nan(op, a)),
        (a.is_infinite, Answer(infinity(op, a.negative))),
        otherwise=rounded(op, a.negative, exponent, a.significand),
    )


def logarithm(op: Operation, a: Float) -> Answer:
    power = leading_one(op, a)[1]
    to_nearest = replace(op, round=constant(Round.RNE, 3))
    return first_of(
        (a.is_nan, picked_nan(op, a)),
        (a.is_infinite, Answer(infinity(op, FALSE))),
        (a.is_zero, Answer(infinity(op, TRUE), flag(TRUE, DIVIDE_BY_ZERO))),
        otherwise=from_magnitude(to_nearest, power[-1], ite(power[-1], -power, power)),
    )

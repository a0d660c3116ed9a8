"""Conversions among floats and integers, and rounding to a whole number."""

from fpcosim.spec.floats import Float, flushed, infinity, picked_nan
from fpcosim.spec.operation import (
    INEXACT,
    INVALID,
    UNDERFLOW,
    Answer,
    Encoding,
    Limit,
    Operation,
    first_of,
    flag,
)
from fpcosim.spec.rounding import exponent_width, rounded, sticky_right, without_two_bits
from fpcosim.terms import FALSE, TRUE, Term, constant, ite


def from_magnitude(op: Operation, negative: Term, magnitude: Term) -> Answer:
    exponent = constant(op.to.bias + magnitude.width - 1, exponent_width(op))
    return rounded(op, negative, exponent, magnitude)


def from_integer(op: Operation, a: Term) -> Answer:
    negative = a[-1] if op.format.encoding == Encoding.SIGNED else FALSE
    return from_magnitude(op, negative, ite(negative, -a, a))


def whole(op: Operation, a: Float, digits: int) -> tuple[Term, Term, Term]:
    """The magnitude rounded to an integer; whether that is inexact; and whether it reaches
    2^digits before rounding, in which case the others mean nothing."""
    places = -a.exponent.sized(exponent_width(op)) + (a.format.bias + digits - 1)
    fixed_point = sticky_right(a.significand.padded(digits + 2), places)
    return *without_two_bits(op.round, a.negative, fixed_point), places[-1]


def to_integer(op: Operation, a: Float) -> Answer:
    width, has_sign = op.to.bits, op.to.encoding == Encoding.SIGNED
    least = 1 << width - 1 if has_sign else 0  # its pattern, and its magnitude too
    limits: dict[int, int] = {
        Limit.ZERO: 0,
        Limit.MIN: least,
        Limit.MAX: (least - 1) % (1 << width),
    }

    def no_integer(cause: str) -> Answer:
        rule = op.rules[f"{'to_signed' if has_sign else 'to_unsigned'}.{cause}"]
        return Answer(constant(limits[rule], width), flag(TRUE, INVALID))

    magnitude, inexact, huge = whole(op, a, max(width, a.format.precision))
    huge |= a.is_infinite
    value = ite(a.negative, -magnitude, magnitude).sized(width)
    return first_of(
        (a.is_nan, no_integer("nan")),
        (a.negative & (huge | (magnitude > least)), no_integer("too_low")),
        (~a.negative & (huge | (magnitude > limits[Limit.MAX])), no_integer("too_high")),
        otherwise=Answer(value, flag(inexact, INEXACT)),
    )


def to_float(op: Operation, a: Float) -> Answer:
    exponent = a.exponent.sized(exponent_width(op)) + (op.to.bias - a.format.bias)
    number = rounded(op, a.negative, exponent, a.significand)
    delivered = Float(op, op.to, number.value)
    return first_of(
        (a.is_nan, picked_nan(op, a)),
        (a.is_infinite, Answer(infinity(op, a.negative))),
        (
            delivered.is_subnormal & op.rules["maverick_errata"],
            Answer(flushed(op, delivered).bits, flag(TRUE, UNDERFLOW | INEXACT)),
        ),
        otherwise=number,
    )


def convert(op: Operation, a: Float) -> Answer:
    return to_integer(op, a) if op.to.is_integer else to_float(op, a)


def to_integral(op: Operation, a: Float, *, exact: bool) -> Answer:
    magnitude, inexact, huge = whole(op, a, a.format.precision)
    number = from_magnitude(op, a.negative, magnitude)  # a narrow exponent may overflow
    return first_of(
        (a.is_nan, picked_nan(op, a)),
        (a.is_infinite, Answer(infinity(op, a.negative))),
        (huge, Answer(a.bits)),
        otherwise=Answer(number.value, number.flags | flag(inexact & exact, INEXACT)),
    )

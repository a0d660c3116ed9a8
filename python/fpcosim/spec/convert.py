"""Conversions among floats, integers and fixed point, and rounding to a whole number."""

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
    exponent = constant(op.to.bias + magnitude.width - 1 - op.format.point, exponent_width(op))
    return rounded(op, negative, exponent, magnitude)


def from_integer(op: Operation, a: Term) -> Answer:
    negative = a[-1] if op.format.encoding == Encoding.SIGNED else FALSE
    return from_magnitude(op, negative, ite(negative, -a, a))


def whole(op: Operation, a: Float, digits: int) -> tuple[Term, Term, Term]:
    """The magnitude rounded to the result's units; whether that is inexact; and whether it
    reaches 2^digits of them before rounding, in which case the others mean nothing."""
    # Room above, as a subnormal number may be in range where the least normal one is not.
    room = a.format.precision if op.to.point > a.format.bias else 0
    top = a.format.bias + digits + room - 1 - op.to.point
    places = -a.exponent.sized(exponent_width(op)) + top
    fixed_point = sticky_right(a.significand.padded(digits + room + 2), places)
    huge = places[-1] & ~a.is_zero if room else places[-1]
    return *without_two_bits(op.round, a.negative, fixed_point), huge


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
        if rule == Limit.BY_SIGN:
            return first_of((a.negative, no_integer("too_low")), otherwise=no_integer("too_high"))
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


def modular(op: Operation, a: Float) -> Answer:
    width, precision = op.to.bits, a.format.precision
    # Any further left, and only zeros are kept.
    places = -a.exponent.sized(exponent_width(op)) + (a.format.bias + precision + width - 1)
    fixed_point = sticky_right(a.significand.padded(precision + width + 1), places)
    magnitude = ite(places[-1], 0, fixed_point.top(precision + width))
    least = 1 << width - 1 if op.to.encoding == Encoding.SIGNED else 0
    beyond = ite(a.negative, magnitude > least, magnitude > (least - 1) % (1 << width))
    return first_of(
        (a.is_nan | a.is_infinite, Answer(constant(0, width), flag(TRUE, INVALID))),
        otherwise=Answer(
            ite(a.negative, -magnitude, magnitude).sized(width),
            ite(places[-1] | beyond, INVALID, flag(fixed_point[0], INEXACT)),
        ),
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

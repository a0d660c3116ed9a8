"""The fields and classes of a float, and which NaN an operation gives."""

from typing import NamedTuple

from fpcosim.spec.operation import (
    INVALID,
    NAN_ORDERS,
    Answer,
    Dn,
    Format,
    NanSign,
    Operation,
    Pick,
    flag,
)
from fpcosim.terms import FALSE, Term, concat, constant, ite, some


def has_quiet_nans(op: Operation, format_: Format) -> bool:
    is_e5m2 = format_.name == "e5m2"
    return is_e5m2 and bool(op.rules["quiet_e5m2_nans"])


class Oddity(NamedTuple):
    """Of an operand whose stored integer bit disagreed with its exponent."""

    is_unsupported: Term = FALSE  # the rules call it invalid, and so it is a signalling NaN
    is_denormal: Term = FALSE  # a pseudo-denormal, read as a normal number


CANONICAL = Oddity()


class Float:
    def __init__(
        self, op: Operation, format_: Format, bits: Term, oddity: Oddity = CANONICAL
    ) -> None:
        self.format, self.bits, self.oddity = format_, bits, oddity
        self.negative = bits[-1]
        self.magnitude = bits.field(0, bits.width - 1)
        self.fraction = bits.field(0, format_.fraction_bits)
        field = self.magnitude.top(format_.exponent_bits)

        self.is_zero = self.magnitude.equals(0)
        self.is_subnormal = field.equals(0) & ~self.is_zero
        self.is_infinite = self.magnitude.equals(format_.infinity)
        self.is_nan = field.equals(-1) & ~self.is_infinite
        # With one fraction bit there is one NaN, which has to serve as the default one.
        signals = self.fraction[-1].equals(op.rules["legacy_nan"])
        may_signal = format_.fraction_bits > 1 and not has_quiet_nans(op, format_)
        self.is_signaling = self.is_nan & signals if may_signal else FALSE

        # A number is significand * 2^(exponent - bias - fraction_bits).
        self.significand = concat(field.differs(0), self.fraction)
        self.exponent = ite(field.equals(0), 1, field)


def with_sign(format_: Format, negative: Term, magnitude: int) -> Term:
    return concat(negative, constant(magnitude, format_.bits - 1))


def flushed(op: Operation, x: Float) -> Float:
    return Float(
        op, x.format, ite(x.is_subnormal, with_sign(x.format, x.negative, 0), x.bits), x.oddity
    )


def infinity(op: Operation, negative: Term) -> Term:
    return with_sign(op.to, negative, op.to.infinity - op.rules["saturates"])


def fraction_of_pattern(pattern: int, width: int) -> int:
    """Seven bits: the top five, one for all in the middle, and the last."""
    if width < 7:
        return pattern >> 7 - width or 1
    below = width - 5
    return pattern >> 2 << below | ((1 << below) - 2 if pattern & 2 else 0) | pattern & 1


def nan_of_pattern(op: Operation, format_: Format, negative: Term, pattern: int) -> Term:
    top_bit = 1 << format_.fraction_bits - 1
    fraction = max(top_bit - op.rules["legacy_nan"], 1)
    if pattern:
        fraction = fraction_of_pattern(pattern, format_.fraction_bits)
    if has_quiet_nans(op, format_):
        fraction = 3
    return with_sign(format_, negative, format_.infinity | fraction)


def default_nan(op: Operation, format_: Format) -> Term:
    negative = constant(op.rules["negative_default_nan"] == NanSign.NEGATIVE, 1)
    return nan_of_pattern(op, format_, negative, op.rules["default_nan"])


def invalid(op: Operation, negative: Term) -> Answer:
    """`negative` is the sign that a zero result would have."""
    sign = op.rules["negative_default_nan"]
    if sign != NanSign.OF_RESULT:
        negative = constant(sign != NanSign.POSITIVE, 1)
    pattern = op.rules["invalid_nan"] or op.rules["default_nan"]
    return Answer(nan_of_pattern(op, op.to, negative, pattern), constant(INVALID, 5))


def quieted(op: Operation, x: Float) -> Term:
    """The NaN `x` as a result."""
    default, width = default_nan(op, op.to), op.to.fraction_bits
    has_no_payload = x.format.fraction_bits == 1 or has_quiet_nans(op, x.format)
    if op.rules["default_nan_only"] == Dn.SIGNED:
        return nan_of_pattern(op, op.to, x.negative, op.rules["default_nan"])
    if op.rules["default_nan_only"] or (op.rules["legacy_nan"] and has_no_payload):
        return default
    head, payload = concat(x.negative, constant(-1, op.to.exponent_bits)), x.fraction.padded(width)
    kept = payload | 3 if has_quiet_nans(op, op.to) else payload
    if op.rules["legacy_nan"]:
        return ite(x.is_signaling | payload.equals(0), default, concat(head, kept))
    return concat(head, kept | 1 << width - 1)


def is_larger_nan(x: Float, y: Float) -> Term:
    """Of equal fractions, a positive NaN's counts as the larger."""
    width = max(x.fraction.width, y.fraction.width)
    return concat(x.fraction.padded(width), ~x.negative) > concat(
        y.fraction.padded(width), ~y.negative
    )


def picked_nan(op: Operation, *operands: Float, signaling_first: bool = False) -> Answer:
    """The result if any operand is a NaN."""
    named = dict(zip("abc", operands, strict=False))
    operands = tuple(named[n] for n in NAN_ORDERS[op.rules["addend_nan_first"]] if n in named)
    value = default_nan(op, op.to)
    for x in reversed(operands):
        value = ite(x.is_nan, quieted(op, x), value)
    if op.rules["first_nan_wins"] == Pick.LARGER:
        for x in operands:
            beaten = some(y.is_nan & is_larger_nan(y, x) for y in operands if y is not x)
            value = ite(x.is_nan & ~beaten, quieted(op, x), value)
    elif signaling_first or op.rules["first_nan_wins"] == Pick.SIGNALING:
        for x in reversed(operands):
            value = ite(x.is_signaling, quieted(op, x), value)
    return Answer(value, flag(some(x.is_signaling for x in operands), INVALID))

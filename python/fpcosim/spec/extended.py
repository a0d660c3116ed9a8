"""A stored integer bit. It is taken out of each operand on the way in, and put into the result on
the way out, so that no kind's function sees one."""

from enum import IntEnum

from fpcosim.spec.floats import Float, Oddity
from fpcosim.spec.operation import Format, Operation
from fpcosim.spec.rounding import normalised
from fpcosim.terms import Term, concat, constant, ite

# These follow libfpmodel's enumerations of like names.
Unnormal = IntEnum("Unnormal", "INVALID VALUE IMPLIED", start=0)
PseudoDenormal = IntEnum("PseudoDenormal", "VALUE INVALID IMPLIED", start=0)


def without_integer_bit(format_: Format, stored: Term) -> Term:
    return concat(stored.top(1 + format_.exponent_bits), stored.field(0, format_.fraction_bits))


def with_integer_bit(format_: Format, bits: Term) -> Term:
    if not format_.has_integer_bit:
        return bits
    head, fraction = bits.top(1 + format_.exponent_bits), bits.field(0, format_.fraction_bits)
    return concat(head, head.sized(format_.exponent_bits).differs(0), fraction)


def by_value(format_: Format, field: Term, significand: Term) -> Term:
    """The magnitude of an unnormal: normalised as far as its exponent allows."""
    zeros = normalised(significand)[1].sized(field.width)
    is_normal = significand.differs(0) & (zeros < field)
    shifted = significand << ite(is_normal, zeros, field - 1)
    return concat(ite(is_normal, field - zeros, 0), shifted.sized(format_.fraction_bits))


def read_extended(op: Operation, format_: Format, stored: Term) -> Float:
    plain = Float(op, format_, without_integer_bit(format_, stored))
    field, integer_bit = plain.magnitude.top(format_.exponent_bits), stored[format_.fraction_bits]
    is_pseudo_denormal, lacks_bit = integer_bit & field.equals(0), ~integer_bit & field.differs(0)
    unnormal, pseudo_denormal = op.rules["unnormal"], op.rules["pseudo_denormal"]
    keeps_value = is_pseudo_denormal & (pseudo_denormal == PseudoDenormal.VALUE)
    magnitude = ite(keeps_value, plain.magnitude | 1 << format_.fraction_bits, plain.magnitude)
    if unnormal == Unnormal.VALUE:
        value = by_value(format_, field, stored.sized(format_.precision))
        magnitude = ite(lacks_bit & field.differs(-1), value, magnitude)
    is_unsupported = lacks_bit & (unnormal == Unnormal.INVALID)
    is_unsupported |= is_pseudo_denormal & (pseudo_denormal == PseudoDenormal.INVALID)
    signaling = format_.infinity | 1 << (format_.fraction_bits - 1) * op.rules["legacy_nan"]
    magnitude = ite(is_unsupported, constant(signaling, magnitude.width), magnitude)
    oddity = Oddity(is_unsupported, keeps_value)
    return Float(op, format_, concat(plain.negative, magnitude), oddity)


def is_odd(format_: Format, stored: Term) -> Term:
    return stored.differs(with_integer_bit(format_, without_integer_bit(format_, stored)))

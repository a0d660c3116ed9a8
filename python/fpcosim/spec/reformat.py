"""Conversions that read no rules: the floats of the Am9511 and of C/80, and NaN re-encoding."""

from fpcosim.spec.floats import Float
from fpcosim.spec.operation import (
    INEXACT,
    INVALID,
    OVERFLOW,
    UNDERFLOW,
    Answer,
    Encoding,
    Operation,
    first_of,
    flag,
)
from fpcosim.terms import FALSE, TRUE, Term, concat, constant, ite


def swap_nan(op: Operation, bits: Term) -> Answer:
    top_bit = 1 << op.format.fraction_bits - 1
    flipped = Float(op, op.format, bits ^ top_bit)
    swapped = ite(flipped.is_infinite, flipped.bits | top_bit - 1, flipped.bits)
    return Answer(ite(Float(op, op.format, bits).is_nan, swapped, bits))


def reformat(op: Operation, a: Term) -> Answer:
    """Each format is a sign and 0.1fff (binary) * 2^e, with the same 23 f's."""
    is_nan = FALSE
    if op.format.encoding == Encoding.AM9511:
        negative, e, is_zero = a[31], a.field(24, 7).sized(10, sign=True), ~a[23]
    elif op.format.encoding == Encoding.C80:
        negative, e, is_zero = a[23], a.top(8).sized(10) - 128, a.top(8).equals(0)
    else:
        x = Float(op, op.format, a)
        negative, e, is_zero, is_nan = a[31], a.field(23, 8).sized(10) - 126, x.is_zero, x.is_nan
    heads: dict[int, Term] = {
        Encoding.AM9511: concat(negative, e.sized(7), TRUE),
        Encoding.C80: concat((e + 128).sized(8), negative),
        Encoding.IEEE: concat(negative, (e + 126).sized(8)),
    }
    zero, largest = constant(0, 32), concat(negative, constant(0x3FFF_FFFF, 31))
    return first_of(
        (is_nan, Answer(zero, flag(TRUE, INVALID))),
        (is_zero, Answer(zero)),
        ((-e + 63)[-1], Answer(largest, flag(TRUE, OVERFLOW | INEXACT))),
        ((e + 64)[-1], Answer(zero, flag(TRUE, UNDERFLOW | INEXACT))),
        otherwise=Answer(concat(heads[op.to.encoding], a.field(0, 23))),
    )

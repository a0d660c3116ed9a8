"""Sums, products, and the operations that touch only the sign."""

from fpcosim.spec.floats import Float, infinity, invalid, picked_nan
from fpcosim.spec.operation import Answer, Negate, Operation, Round, first_of
from fpcosim.spec.rounding import exponent_width, rounded, sticky_right
from fpcosim.terms import FALSE, Term, concat, constant, ite, shift


def add(op: Operation, a: Float, b: Float, *, subtract: bool) -> Answer:
    """The smaller operand keeps three bits below the larger's last, of which the third is sticky.
    It loses any only if it is too small to cancel more than one place."""
    term = concat(b.negative ^ subtract, b.magnitude)
    swap = a.magnitude < b.magnitude
    large = Float(op, a.format, ite(swap, term, a.bits))
    small = Float(op, a.format, ite(swap, a.bits, term))
    opposed = large.negative ^ small.negative

    x, y = (concat(FALSE, v.significand).padded(a.format.precision + 4) for v in (large, small))
    y = sticky_right(y, large.exponent - small.exponent)
    total = ite(opposed, x - y, x + y)
    negative = ite(opposed & total.equals(0), op.round.equals(Round.RDN), large.negative)
    second = Float(op, b.format, term) if op.rules["negates_nans"] == Negate.ALL else b
    return first_of(
        (a.is_nan | b.is_nan, picked_nan(op, a, second)),
        (small.is_infinite & opposed, invalid(op, op.round.equals(Round.RDN))),
        (large.is_infinite, Answer(infinity(op, large.negative))),
        otherwise=rounded(op, negative, large.exponent.sized(exponent_width(op)) + 1, total),
    )


def multiply(op: Operation, a: Float, b: Float) -> Answer:
    negative, width = a.negative ^ b.negative, exponent_width(op)
    product, places = op.multiply(a.significand, b.significand)
    exponent = a.exponent.sized(width) + b.exponent.sized(width) - places.sized(width)
    exponent += op.to.bias - 2 * a.format.bias + 1
    return first_of(
        (a.is_nan | b.is_nan, picked_nan(op, a, b)),
        (a.is_infinite & b.is_zero | a.is_zero & b.is_infinite, invalid(op, negative)),
        (a.is_infinite | b.is_infinite, Answer(infinity(op, negative))),
        otherwise=rounded(op, negative, exponent, product),
    )


def shift_by(_op: Operation, a: Term, count: Term) -> Answer:
    return Answer(ite(count[-1], shift("bvashr", a, -count), a << count))


def moved(op: Operation, a: Float, negative: Term) -> Answer:
    """MaverickCrunch never delivers -0 (erratum 12b)."""
    return Answer(concat(negative & ~(a.is_zero & op.rules["maverick_errata"]), a.magnitude))


def change_sign(op: Operation, a: Float, negative: Term) -> Answer:
    """With legacy NaNs, neg and abs are arithmetic: they pass a quiet NaN on as it is."""
    return first_of(
        (a.is_signaling & op.rules["legacy_nan"], picked_nan(op, a)),
        (a.is_nan & op.rules["legacy_nan"], Answer(a.bits)),
        otherwise=moved(op, a, negative),
    )


def neighbour(op: Operation, a: Float, *, down: bool) -> Answer:
    towards = constant(down, 1)
    grows = a.is_zero | a.negative.equals(towards)
    magnitude = ite(grows, a.magnitude + 1, a.magnitude - 1)
    return first_of(
        (a.is_nan, picked_nan(op, a)),
        (magnitude >= op.to.infinity, Answer(infinity(op, towards))),
        otherwise=Answer(concat(ite(a.is_zero, towards, a.negative), magnitude)),
    )

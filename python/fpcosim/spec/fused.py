"""a * b + c, with either term negated, rounded once."""

from fpcosim.spec.floats import Float, infinity, invalid, picked_nan
from fpcosim.spec.operation import INVALID, Answer, FusedNan, Operation, Round, first_of, flag
from fpcosim.spec.rounding import exponent_width, normalised, rounded, sticky_right
from fpcosim.terms import FALSE, Term, concat, ite

# Whether each kind negates the product, and the addend.
NEGATIONS = {"mulAdd": (0, 0), "mulSub": (0, 1), "negMulAdd": (1, 0), "negMulSub": (1, 1)}
NEGATED_AFTER = {"negOfMulAdd": (0, 0), "negOfMulSub": (0, 1)}
NEGATIONS |= NEGATED_AFTER


class FusedSum:
    """The product stands still in a window, and c moves down from two bits above it.

    If c belongs higher, the product is under a quarter of c's last place, and only its being there
    matters. If c loses bits at the bottom, the product's leading 1 is at least three places above
    c's, and what the rounder keeps is above the sticky bit. That takes more room below the product
    if c's format is wider, as both factors may then be subnormal.
    """

    def __init__(self, op: Operation, a: Float, b: Float, c: Float) -> None:
        negates_product, negates_addend = NEGATIONS[op.kind]
        self.product_negative = a.negative ^ b.negative ^ negates_product
        self.addend_negative = c.negative ^ negates_addend
        self.opposed = self.product_negative ^ self.addend_negative
        self.product_is_zero = a.is_zero | b.is_zero

        product, places = op.multiply(a.significand, b.significand)
        below = 3 if op.to == op.format else op.to.precision + 2
        self.window = op.to.precision + 2 + product.width + below

        width = exponent_width(op) + 1
        top = a.exponent.sized(width) + b.exponent.sized(width) - places.sized(width)
        top += op.to.bias - 2 * op.format.bias + op.to.precision + 3
        addend, zeros = (
            normalised(c.significand) if op.normalises_addend else (c.significand, FALSE)
        )
        own = c.exponent.sized(width) - zeros.sized(width)
        distance = top - own
        stays = distance[-1] | self.product_is_zero
        self.exponent = ite(stays, own, top) + 1  # of the carry
        # How far c moves down, from 0 to the window's width.
        self.shift = ite(stays, 0, ite(distance < self.window, distance, self.window)).sized(
            self.window.bit_length()
        )

        x = product.padded(product.width + below).sized(self.window + 1)
        y = concat(FALSE, sticky_right(addend.padded(self.window), self.shift))
        total = ite(self.opposed, x - y, x + y)
        self.addend_wins = self.opposed & total[-1]
        self.magnitude = ite(self.addend_wins, -total, total)


def fused_nan(op: Operation, a: Float, b: Float, c: Float, undefined: Term) -> Answer:
    """`undefined` says that the product is infinity times zero."""
    negative = a.negative ^ b.negative ^ NEGATIONS[op.kind][0]
    if op.rules["negates_nans"]:
        a, c = (
            Float(op, x.format, concat(x.negative ^ negates, x.magnitude))
            for x, negates in zip((a, c), NEGATIONS[op.kind], strict=True)
        )
    picked = picked_nan(op, a, b, c)
    beside = {
        FusedNan.DEFAULT_NAN: invalid(op, negative),
        FusedNan.ADDEND_INVALID: Answer(picked.value, flag(undefined, INVALID)),
        FusedNan.ADDEND: picked,
    }[FusedNan(op.rules["fused_nan"])]
    return first_of((undefined & ~c.is_signaling, beside), otherwise=picked)


def multiply_add(op: Operation, a: Float, b: Float, c: Float) -> Answer:
    total = FusedSum(op, a, b, c)
    is_infinite = a.is_infinite | b.is_infinite
    undefined = is_infinite & total.product_is_zero
    negative = ite(
        total.opposed & total.magnitude.equals(0),
        op.round.equals(Round.RDN),
        total.product_negative ^ total.addend_wins,
    )
    return first_of(
        (a.is_nan | b.is_nan | c.is_nan, fused_nan(op, a, b, c, undefined)),
        (undefined, invalid(op, total.product_negative)),
        (is_infinite & c.is_infinite & total.opposed, invalid(op, op.round.equals(Round.RDN))),
        (is_infinite, Answer(infinity(op, total.product_negative))),
        (c.is_infinite, Answer(infinity(op, total.addend_negative))),
        otherwise=rounded(op, negative, total.exponent, total.magnitude),
    )


def negated_after(op: Operation, a: Float, b: Float, c: Float) -> Answer:
    value, flags = multiply_add(op, a, b, c)
    x = Float(op, op.to, value)
    return Answer(concat(x.negative ^ ~x.is_nan, x.magnitude), flags)

"""Quotients and square roots, by the schoolbook's recurrences."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fpcosim.spec.floats import Float, infinity, invalid, picked_nan, with_sign
from fpcosim.spec.operation import DIVIDE_BY_ZERO, Answer, Operation, first_of, flag
from fpcosim.spec.rounding import exponent_width, normalised, rounded
from fpcosim.terms import FALSE, TRUE, Term, concat, constant, ite, shift


class Step(NamedTuple):
    """It finds one bit. The first step's stands for 1."""

    digits: Term  # all so far; the lowest is this step's
    difference: Term  # of its trial subtraction, with a sign
    remainder: Term
    is_inexact: Term  # more ones follow


def tried(partial: Term, subtrahend: Term) -> tuple[Term, Term, Term]:
    """Whether the subtrahend fits, the difference, and what remains, which needs a bit less."""
    difference = concat(FALSE, partial) - subtrahend.sized(partial.width + 1)
    fits, width = ~difference[-1], partial.width - 1
    return fits, difference, ite(fits, difference.sized(width), partial.sized(width))


def division_steps(dividend: Term, divisor: Term) -> Iterator[Step]:
    """Both have a leading 1."""
    partial, bits = concat(FALSE, dividend), []
    while True:
        fits, difference, remainder = tried(partial, divisor)
        bits.append(fits)
        yield Step(concat(*bits), difference, remainder, remainder.differs(0))
        partial = concat(remainder, FALSE)


def root_steps(radicand: Term) -> Iterator[Step]:
    """Its top two bits stand for 2 and 1. Each step brings down two more."""
    remainder, bits = FALSE, [FALSE]
    while True:
        subtrahend = concat(*bits, FALSE, TRUE)
        fits, difference, remainder = tried(concat(remainder, radicand.top(2)), subtrahend)
        bits.append(fits)
        radicand = concat(radicand.sized(radicand.width - 2), constant(0, 2))
        is_inexact = remainder.differs(0) | radicand.differs(0)
        yield Step(concat(*bits[1:]), difference, remainder, is_inexact)


def scaled(op: Operation, x: Float) -> tuple[Term, Term]:
    """The significand with a leading 1, and that bit's exponent, which has a sign and no bias."""
    significand, zeros = normalised(x.significand)
    width = exponent_width(op)
    return significand, x.exponent.sized(width) - zeros.sized(width) - x.format.bias


def radicand_of(op: Operation, x: Float) -> tuple[Term, Term]:
    """From 1 to under 4, and the exponent of its root."""
    significand, exponent = scaled(op, x)
    return significand.sized(significand.width + 1) << exponent[0], shift("bvashr", exponent, 1)


def steps_needed(op: Operation) -> int:
    """A quotient's first bit may be 0, and rounding needs one bit past the last."""
    return op.to.precision + 2


def rounded_digits(op: Operation, negative: Term, exponent: Term, steps: Iterator[Step]) -> Answer:
    last = next(islice(steps, steps_needed(op) - 1, None))
    return rounded(op, negative, exponent + op.to.bias, concat(last.digits, last.is_inexact))


def divide(op: Operation, a: Float, b: Float) -> Answer:
    negative = a.negative ^ b.negative
    (dividend, above), (divisor, below) = scaled(op, a), scaled(op, b)
    by_zero = flag(~a.is_infinite, DIVIDE_BY_ZERO)
    return first_of(
        (a.is_nan | b.is_nan, picked_nan(op, a, b)),
        (a.is_infinite & b.is_infinite | a.is_zero & b.is_zero, invalid(op, negative)),
        (a.is_infinite | b.is_zero, Answer(infinity(op, negative), by_zero)),
        (a.is_zero | b.is_infinite, Answer(with_sign(op.to, negative, 0))),
        otherwise=rounded_digits(op, negative, above - below, division_steps(dividend, divisor)),
    )


def square_root(op: Operation, a: Float) -> Answer:
    radicand, exponent = radicand_of(op, a)
    return first_of(
        (a.is_nan, picked_nan(op, a)),
        (a.is_zero, Answer(with_sign(op.to, a.negative, 0))),
        (a.negative, invalid(op, a.negative)),
        (a.is_infinite, Answer(infinity(op, FALSE))),
        otherwise=rounded_digits(op, FALSE, exponent, root_steps(radicand)),
    )

"""The specification's steps for one division or root, and what ought to be true after each.

Nothing here is trusted: stepwise.py proves each statement before it uses it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from fpcosim.prove.job import Task
from fpcosim.spec import quotient
from fpcosim.spec.kinds import read_operands
from fpcosim.spec.quotient import Step
from fpcosim.spec.rounding import normalised
from fpcosim.terms import TRUE, Term, concat, constant, every, ite


@dataclass(frozen=True)
class Statements:
    bound: Term  # on the remainder, which a design's next step may rely on
    invariants: Sequence[Term]  # which serve only to prove the facts
    facts: Sequence[Term]  # about the digits alone, which a rounder may rely on


@dataclass(frozen=True)
class Recurrence:
    is_ordinary: Term  # the result comes from the steps
    zeros: Sequence[Term]  # that lead each operand's significand
    starts: Sequence[Term]  # the dividend and the divisor, or the radicand
    side: Term  # many designs take other clocks for each value of this
    steps: Sequence[Step]  # as many as any design takes
    statements: Sequence[Statements]  # before the first step, and after each
    needed: int  # by the specification


def lowest_zeros(value: Term) -> Term:
    """A mask of the zeros below its lowest 1."""
    return ~value & value - 1


def link(steps: Sequence[Step], n: int) -> Term:
    """More ones follow if the next bit is one, or more follow that."""
    if not n:
        return TRUE
    return steps[n - 1].is_inexact.equals(steps[n].digits[0] | steps[n].is_inexact)


def of_division(divisor: Term, steps: Sequence[Step], n: int) -> Statements:
    digits, _, remainder, is_inexact = steps[n]
    precision = divisor.width
    # The remainder keeps the zeros that were shifted in, as far as the divisor has them too.
    shifted_in = (1 << min(n, precision)) - 1
    invariants = [(remainder & lowest_zeros(divisor) & shifted_in).equals(0)]
    facts = [link(steps, n)]
    if n >= precision:  # so an exact quotient has no more bits than the divisor, and is no tie
        facts.append(digits[0].implies(is_inexact))

    # Each 0 doubles the remainder, so a long run of them leaves none.
    latest = digits.sized(precision) | (1 << n if n < precision else 0)
    invariants.append((remainder & lowest_zeros(latest)).equals(0))
    if n >= precision:
        facts.append(latest.equals(0).implies(~is_inexact))

    # Each 1 doubles its distance from the divisor, so no quotient rounds up to a power of two.
    if n <= precision:
        ones = every(digits[place] for place in range(n))
        is_far = digits[-1] & divisor.differs(1 << precision - 1)
        distance = ite(is_far, constant(2 << n, precision + 2), 1 << n)
        reach = remainder.sized(distance.width) + distance
        invariants.append(ones.implies(reach <= divisor.sized(distance.width)))
        if n >= precision - 1:
            facts.append(~ones if n == precision else (ones & digits[-1]).implies(~is_inexact))
    if n == 1:
        facts.append(digits.differs(0))
    return Statements(remainder < divisor, invariants, facts)


def of_root(radicand: Term, steps: Sequence[Step], largest: Step, n: int) -> Statements:
    """`largest` is this step of the largest radicand."""
    digits, _, remainder, is_inexact = steps[n]
    precision = radicand.width - 1
    invariants, facts = [], [link(steps, n), digits[-1]]
    if 2 * n >= precision:  # an exact root has half the bits of its square
        facts.append(digits[0].implies(is_inexact))
    if n <= precision:
        own, most = (
            concat(step.remainder, value << 2 * n + 2)
            for step, value in ((steps[n], radicand), (largest, largest_radicand(radicand)))
        )
        invariants.append(digits.equals(-1).implies(largest.digits.equals(-1) & (own <= most)))
    if n == precision:
        facts.append(digits.differs(-1))
    return Statements(remainder <= digits.padded(remainder.width), invariants, facts)


def largest_radicand(radicand: Term) -> Term:
    return constant(-2, radicand.width)


def recurrence_of(task: Task) -> Recurrence:
    op = task.operation
    operands = read_operands(op, task.operands)
    is_ordinary = every(~(x.is_zero | x.is_infinite | x.is_nan) for x in operands)
    zeros, needed = [normalised(x.significand)[1] for x in operands], quotient.steps_needed(op)
    if op.kind == "div":
        starts = [quotient.scaled(op, x)[0] for x in operands]
        # A design that does not normalise its operands makes up for that with more steps.
        steps = list(islice(quotient.division_steps(*starts), 3 * needed))
        before, side = every(start[-1] for start in starts), steps[0].digits
        after = [of_division(starts[1], steps, n) for n in range(len(steps))]
    else:
        radicand = quotient.radicand_of(op, operands[0])[0]
        is_ordinary &= ~operands[0].negative
        starts, side = [radicand], quotient.scaled(op, operands[0])[1][0]
        steps = list(islice(quotient.root_steps(radicand), needed + needed // 2 + 4))
        before = radicand.top(2).differs(0) & (radicand <= largest_radicand(radicand))
        largest = islice(quotient.root_steps(largest_radicand(radicand)), len(steps))
        after = [of_root(radicand, steps, step, n) for n, step in enumerate(largest)]
    statements = [Statements(before, [], []), *after]
    return Recurrence(is_ordinary, zeros, starts, side, steps, statements, needed)

"""Proves a fused form: cuts its product, and splits on how far the addend is shifted."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from fpcosim.prove.cases import Case, Goal, refute_by_cases, solve_gates
from fpcosim.prove.job import Job, Task
from fpcosim.prove.multiplier import Cut, find_cut
from fpcosim.prove.real_product import real_counterexample
from fpcosim.prove.solver import Values
from fpcosim.prove.transaction import Transaction
from fpcosim.spec.floats import Float
from fpcosim.spec.fused import FusedSum
from fpcosim.spec.kinds import answer_of, read_operands
from fpcosim.spec.rounding import normalised
from fpcosim.terms import Term, every, some, substitute
from fpcosim.tools import Undecided

SECONDS_FOR_FACTORS = 20
WIDEST_UNSPLIT_CANCELLATION = 24  # bits of precision


def alignments(total: FusedSum, is_finite: Term, precision: int) -> Iterator[Case]:
    """The easy ones come first, to find a fault soon."""
    yield Case("an infinity or a NaN", ~is_finite)
    yield Case("a zero product", is_finite & total.product_is_zero)
    level = precision + 2.5  # where the leading ones meet
    for shift in sorted(range(total.window + 1), key=lambda shift: -abs(shift - level)):
        yield Case(
            f"c shifted by {shift}",
            is_finite & ~total.product_is_zero & total.shift.equals(shift),
            is_hard=abs(shift - level) < 2 and precision > WIDEST_UNSPLIT_CANCELLATION,
        )


def cancellations(total: FusedSum) -> Iterator[Case]:
    yield Case("like signs", ~total.opposed)
    yield Case("a sum of zero", total.opposed & total.magnitude.equals(0))
    zeros = normalised(total.magnitude)[1]
    for count in range(total.magnitude.width):
        # Bit by bit, so that each stage of the normaliser is fixed.
        stages = every(zeros[n].equals(count >> n & 1) for n in range(zeros.width))
        yield Case(f"{count} leading zeros", total.opposed & stages)


def subnormals(operands: list[Float]) -> Iterator[Case]:
    for n, x in enumerate(operands):
        is_first = x.is_subnormal & every(~earlier.is_subnormal for earlier in operands[:n])
        yield Case(f"a subnormal {'abc'[n]}", is_first)
    yield Case("no subnormal", every(~x.is_subnormal for x in operands))


def with_equal_factors(cut: Cut, truth: Term, given: Term, is_ordinary: Term) -> Term:
    """Proves once what each case would else prove again. `truth` implies `given`."""
    with suppress(Undecided):
        if solve_gates(given & is_ordinary & ~every(cut.matches), [], SECONDS_FOR_FACTORS) is None:
            return substitute(truth, {match: is_ordinary | match for match in cut.matches})
    return truth


def fused_goal(task: Task, transaction: Transaction) -> Goal:
    cut = find_cut(task, [transaction.result, transaction.flags])
    op = cut.applied_to(task.operation) if cut else task.operation
    operands = read_operands(op, task.operands)
    total = FusedSum(op, *operands)
    is_finite = ~some(x.is_nan | x.is_infinite for x in operands)
    splits = [
        list(alignments(total, is_finite, op.to.precision)),
        list(cancellations(total)),
        list(subnormals(operands)),
    ]
    name = f"{op.format.name}_{op.kind}"
    wrong = transaction.goes_wrong(answer_of(task.operation, task.operands))
    shown = [wrong, task.op_index, *task.operands]
    if not cut:
        return Goal(name, wrong, splits, shown)
    loosely = substitute(transaction.goes_wrong(answer_of(op, task.operands)), cut.replacements)
    is_ordinary = is_finite & ~total.product_is_zero
    loosely = with_equal_factors(cut, loosely, transaction.given, is_ordinary) & cut.facts
    return Goal(
        name, loosely, splits, shown, partial(real_counterexample, task, cut, wrong, loosely)
    )


def refute_fused(job: Job, task: Task, transaction: Transaction) -> Values | None:
    return refute_by_cases(job, fused_goal(task, transaction))

"""Turns a counterexample whose product was invented into operands that have one."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from fpcosim.prove.blast import Blaster
from fpcosim.prove.cases import solve_gates, within
from fpcosim.prove.job import Task
from fpcosim.prove.multiplier import SAMPLE_FRACTIONS, Cut
from fpcosim.prove.solver import Values
from fpcosim.spec.operation import exact_product
from fpcosim.terms import Term, concat, cone, constant, evaluate, substitute, variable
from fpcosim.tools import Undecided, run

SECONDS_EACH = 5
PRODUCTS_TRIED, PAIRS_TRIED = 200, 3


def solve_with(truth: Term, fixed: dict[Term, Term], seconds: float) -> Values | None:
    """With terms in place of some variables."""
    found = solve_gates(substitute(truth, fixed), list(fixed.values()), seconds)
    if found is None:
        return None
    values = evaluate(cone(fixed.values()), found)
    return found | {bits: values[term] for bits, term in fixed.items()}


def like_products(cut: Cut, loosely: Term, found: Values) -> list[int]:
    """The invented product, and others that differ in bits that the fault seems not to need."""
    gates, width, product = Blaster(), cut.product.width, found[cut.product]
    literal = gates.truth(loosely)

    def failing(products: Sequence[int]) -> list[int]:
        given = {term: [value] * len(products) for term, value in found.items()}
        holds = gates.signatures(given | {cut.product: products}, len(products))[literal]
        return [product for n, product in enumerate(products) if holds >> n & 1]

    free = sum(other ^ product for other in failing([product ^ 1 << n for n in range(width)]))
    chance = random.Random(1)
    others = [product ^ chance.getrandbits(width) & free for _ in range(PRODUCTS_TRIED)]
    return list(dict.fromkeys(failing([product, *others])))


def factor_pairs(products: Sequence[int], precision: int) -> Iterator[tuple[int, int]]:
    """Significands that have one of these products. The second is normal."""
    for product in products:
        divisors = {1}
        with suppress(Undecided):
            for prime in run(["factor", str(product)], Path.cwd(), 1).stdout.split()[1:]:
                divisors |= {d * int(prime) for d in divisors if d * int(prime) >> precision == 0}
        y = max(divisors)
        if y.bit_length() == precision >= (product // y).bit_length():
            yield product // y, y


def with_fraction(task: Task, n: int, significand: int) -> Term:
    bits, width = task.operands[n], task.operation.format.fraction_bits
    return concat(variable(f"top of operand {n}", bits.width - width), constant(significand, width))


def guesses(task: Task, cut: Cut, loosely: Term, found: Values) -> Iterator[dict[Term, Term]]:
    """Each leaves no multiplier, or one by a constant."""
    a, b = task.operands[:2]
    kept = {bits: constant(found[bits], bits.width) for bits in (a, b)}
    yield kept
    pairs = factor_pairs(like_products(cut, loosely, found), task.operation.format.precision)
    for x, y in islice(pairs, PAIRS_TRIED):
        yield {a: with_fraction(task, 0, x), b: with_fraction(task, 1, y)}
    yield {b: kept[b]}
    yield {a: kept[a]}
    # A solver's own values are mostly zeros, which give few products.
    yield {b: with_fraction(task, 1, SAMPLE_FRACTIONS[1] | 1)}


def real_counterexample(
    task: Task, cut: Cut, wrong: Term, loosely: Term, case: Term, found: Values, seconds: float
) -> Values | None:
    """`found` meets `loosely`, in `case`. Gives any values that meet `wrong`, or None if it is
    proved, with the whole multiplier, that the case has none."""
    for fixed in guesses(task, cut, loosely, found):
        with suppress(Undecided):
            if real := solve_with(wrong, fixed, min(seconds, SECONDS_EACH)):
                return real
    case = substitute(case, {cut.product: exact_product(*cut.factors)[0]})
    try:
        return solve_gates(within(case, wrong), [], seconds)
    except Undecided as error:
        raise Undecided(
            f"the design would go wrong if the significands' product were {found[cut.product]:X}; "
            f"no operands were found that make it fail, and none were ruled out in {seconds:g} s"
        ) from error

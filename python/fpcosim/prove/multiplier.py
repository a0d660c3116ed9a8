"""Cuts a proof at the design's multiplier, which no solver can see through.

The specification's product becomes a variable, of which only `product_facts` are known. The
design's is that same variable whenever its factors are the specification's, and otherwise any
value. The true products are one such choice, so what holds for all of them holds for the design.
Sample operands only guess which multiplier it is; a wrong guess can lose a proof, but never give
one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from fpcosim.prove.job import Task
from fpcosim.spec.kinds import read_operand
from fpcosim.spec.rounding import normalised
from fpcosim.terms import TRUE, Term, cone, constant, evaluate, ite, variable

# Two patterns with no structure, of which any top part ends a different way.
SAMPLE_FRACTIONS = (0xB7E151628AED2A6ABF7158809CF4F3C7, 0x6A09E667F3BCC908B2FB1366EA957D3E)


@dataclass(frozen=True)
class Cut:
    product: Term
    places: Term  # by which the factors were shifted left, together
    facts: Term
    replacements: dict[Term, Term]  # for the design's products


def leading_zeros(a: Term, b: Term) -> Term:
    counts = [normalised(x)[1] for x in (a, b)]
    return counts[0].sized(counts[0].width + 1) + counts[1].sized(counts[0].width + 1)


def product_facts(a: Term, b: Term, product: Term) -> Term:
    """True of a * b: where its leading 1 is, and that it is no more than the largest can be."""
    zeros = leading_zeros(a, b)
    raised, largest = product << zeros, ((1 << a.width) - 1) ** 2
    bounded = (raised >> zeros).equals(product) & raised.top(2).differs(0) & (raised <= largest)
    return ite(a.equals(0) | b.equals(0), product.equals(0), bounded)


def samples(task: Task) -> Iterator[dict[Term, int]]:
    """Two normal numbers, and then a subnormal and a normal one."""
    format_ = task.operation.format
    fractions = [bits >> 128 - format_.fraction_bits for bits in SAMPLE_FRACTIONS]
    box, one = -1 << format_.bits, format_.bias << format_.fraction_bits
    a, b = task.operands
    yield {a: box | one | fractions[0], b: box | one | fractions[1]}
    yield {a: box | fractions[0] >> 1 | 1, b: box | one | fractions[1]}


def shifts_between(
    product: Term, factors: Sequence[Term], values: dict[Term, int]
) -> tuple[list[Term], list[int]] | None:
    """The design's factors in the specification's order, and how far left of its own they stand."""
    for order in permutations(product.args):
        pairs = [(values[own], values[factor]) for own, factor in zip(order, factors, strict=True)]
        shifts = [max(own.bit_length() - factor.bit_length(), 0) for own, factor in pairs]
        if all(own == factor << n for (own, factor), n in zip(pairs, shifts, strict=True)):
            return list(order), shifts
    return None


def stand_in(product: Term, factors: Sequence[Term], shared: Term, values: dict[Term, int]) -> Term:
    found = shifts_between(product, factors, values)
    assert found
    same = TRUE
    for own, factor, places in zip(found[0], factors, found[1], strict=True):
        same &= own.equals(factor.sized(product.width) << places)
    x, y = product.args
    other = ite(x.equals(0) | y.equals(0), 0, variable(f"product {product.serial}", product.width))
    return ite(same, shared.sized(product.width) << sum(found[1]), other)


def find_cut(task: Task, outputs: Sequence[Term]) -> Cut | None:
    raw = [read_operand(task.operation, bits).significand for bits in task.operands]
    normal = [normalised(significand)[0] for significand in raw]
    ordered = list(cone([*outputs, *raw, *normal]))
    ordinary, subnormal = (evaluate(ordered, sample) for sample in samples(task))
    products = [t for t in ordered if t.op == "bvmul" and shifts_between(t, raw, ordinary)]
    if not products:
        return None
    normalises = shifts_between(products[0], raw, subnormal) != shifts_between(
        products[0], raw, ordinary
    )
    factors = normal if normalises else raw
    shared = variable("the product", 2 * raw[0].width)
    return Cut(
        shared,
        leading_zeros(*raw) if normalises else constant(0, 1),
        product_facts(factors[0], factors[1], shared),
        {product: stand_in(product, factors, shared, ordinary) for product in products},
    )

"""Cuts a proof at the design's multiplier, which no solver can see through.

The specification's product becomes a variable, of which only `product_facts` are known. The
design's is that same variable whenever its factors are the specification's, and otherwise any
value. The true products are one such choice, so what holds for all of them holds for the design.
Sample operands only guess which multiplier it is; a wrong guess can lose a proof, but never give
one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from fpcosim.prove.job import Task
from fpcosim.spec.kinds import read_operands
from fpcosim.spec.operation import Operation
from fpcosim.spec.rounding import normalised
from fpcosim.terms import Term, cone, constant, evaluate, every, ite, variable

# Patterns with no structure, of which any top part ends a different way.
SAMPLE_FRACTIONS = (
    0xB7E151628AED2A6ABF7158809CF4F3C7,
    0x6A09E667F3BCC908B2FB1366EA957D3E,
    0x243F6A8885A308D313198A2E03707344,
)


@dataclass(frozen=True)
class Cut:
    factors: tuple[Term, Term]  # the significands, each normalised if the design's is
    places: Term  # by which that shifted them left, together
    product: Term
    facts: Term
    replacements: dict[Term, Term]  # for the design's products
    matches: list[Term]  # for each of those, that its factors are ours

    def applied_to(self, op: Operation) -> Operation:
        """A design that normalises its factors is likely to do so to an addend too."""
        return replace(
            op,
            multiply=lambda _a, _b: (self.product, self.places),
            normalises_addend=self.places.value is None,
        )


def leading_zeros(values: Sequence[Term], width: int) -> Term:
    return sum((normalised(x)[1].sized(width) for x in values), constant(0, width))


def product_facts(a: Term, b: Term, zeros: Term, product: Term) -> Term:
    """True of a * b, if those have so many leading zeros: where its leading 1 is, and that it is no
    more than the largest can be."""
    raised, largest = product << zeros, ((1 << a.width) - 1) ** 2
    bounded = (raised >> zeros).equals(product) & raised.top(2).differs(0) & (raised <= largest)
    return ite(a.equals(0) | b.equals(0), product.equals(0), bounded)


def samples(task: Task) -> Iterator[dict[Term, int]]:
    """Normal numbers; then the same with a subnormal a; then with a subnormal b."""
    op = task.operation
    for subnormal in (None, 0, 1):
        sample = {}
        for n, bits in enumerate(task.operands):
            format_ = op.to if n == 2 else op.format
            fraction = SAMPLE_FRACTIONS[n] >> 128 - format_.fraction_bits
            fields = (0, fraction >> 1 | 1) if n == subnormal else (format_.bias, fraction)
            sample[bits] = format_.stored(0, *fields)
        yield sample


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


def find_cut(task: Task, outputs: Sequence[Term]) -> Cut | None:
    raw = [x.significand for x in read_operands(task.operation, task.operands)[:2]]
    ordered = list(cone([*outputs, *raw]))
    ordinary, *subnormal = (evaluate(ordered, sample) for sample in samples(task))
    products = {
        term: found
        for term in ordered
        if term.op == "bvmul" and (found := shifts_between(term, raw, ordinary))
    }
    if not products:
        return None
    first = next(iter(products))
    moved = [
        x
        for x, values in zip(raw, subnormal, strict=True)
        if values[x] and shifts_between(first, raw, values) != products[first]
    ]
    a, b = (normalised(x)[0] if x in moved else x for x in raw)
    shared = variable("the product", 2 * a.width)

    replacements, matches = {}, []
    for n, (product, (own, shifts)) in enumerate(products.items()):
        width, triples = product.width, zip(own, (a, b), shifts, strict=True)
        matches.append(every(x.equals(y.sized(width) << places) for x, y, places in triples))
        other = ite(own[0].equals(0) | own[1].equals(0), 0, variable(f"product {n}", width))
        replacements[product] = ite(matches[-1], shared.sized(width) << sum(shifts), other)

    count_width = shared.width.bit_length() + 1
    zeros = leading_zeros([x for x in raw if x not in moved], count_width)
    facts = product_facts(raw[0], raw[1], zeros, shared)
    return Cut((a, b), leading_zeros(moved, count_width), shared, facts, replacements, matches)

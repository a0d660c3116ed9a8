"""Cuts the proof of an integer product at its multipliers, which no solver can see through.

Each operand is split into limbs wherever a multiplier's factor starts or ends, and the product of
two limbs becomes a variable. A multiplier, the specification's too, then gives the sum of those
that its factors span, or any value if its factors are not those fields of the operands. The true
products are one such choice. Sample operands only guess the fields: a wrong guess can lose a proof,
never give one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product

from fpcosim.terms import Term, cone, constant, evaluate, ite, substitute, variable

# Each comes with its complement, so that a field's top bit is set in one of them.
PATTERNS = (
    (0xB7E151628AED2A6A, 0x6A09E667F3BCC908),
    (0xBF7158809CF4F3C7, 0xB2FB1366EA957D3E),
    (0x243F6A8885A308D3, 0x9E3779B97F4A7C15),
)
Samples = Sequence[Mapping[Term, int]]


@dataclass(frozen=True)
class Field:
    operand: Term
    low: int
    end: int

    @property
    def bits(self) -> Term:
        return self.operand.field(self.low, self.end - self.low)

    def value_in(self, sample: Mapping[Term, int]) -> int:
        return sample[self.operand] % (1 << self.end) >> self.low

    def limbs(self, others: Sequence["Field"]) -> list["Field"]:
        edges = {e for f in others if f.operand is self.operand for e in (f.low, f.end)}
        inside = sorted(edge for edge in edges if self.low <= edge <= self.end)
        return [Field(self.operand, low, end) for low, end in pairwise(inside)]


def field_like(factor: Term, operand: Term, samples: Samples) -> Field | None:
    fields = (Field(operand, *edges) for edges in combinations(range(operand.width + 1), 2))
    return next((f for f in fields if all(f.value_in(s) == s[factor] for s in samples)), None)


def factors_of(multiplier: Term, operands: Sequence[Term], samples: Samples) -> dict[Term, Field]:
    """The field of a and then the field of b, each by the factor it seems to be; or nothing."""
    for x, y in (multiplier.args, multiplier.args[::-1]):
        of_a, of_b = field_like(x, operands[0], samples), field_like(y, operands[1], samples)
        if of_a and of_b and x is not y:
            return {x: of_a, y: of_b}
    return {}


def stand_in(multiplier: Term, factors: Mapping[Term, Field], fields: Sequence[Field]) -> Term:
    (x, y), width = multiplier.args, multiplier.width
    other = ite(x.equals(0) | y.equals(0), 0, variable(f"product {multiplier.serial}", width))
    if not factors:
        return other
    (x, of_a), (y, of_b) = factors.items()
    total = constant(0, width)
    # One order for every multiplier, so that their sums start alike.
    pairs = product(of_a.limbs(fields), of_b.limbs(fields))
    for p, q in sorted(pairs, key=lambda pair: pair[0].low + pair[1].low):
        partial = variable(f"limbs {p.low} by {q.low}", p.bits.width + q.bits.width)
        total += partial.sized(width) << p.low - of_a.low + q.low - of_b.low
    same = x.equals(of_a.bits.sized(width)) & y.equals(of_b.bits.sized(width))
    return ite(same, total, other)


def multipliers_in(
    roots: Sequence[Term], operands: Sequence[Term]
) -> dict[Term, dict[Term, Field]]:
    ordered = list(cone([*roots, *operands]))
    samples = [
        evaluate(ordered, {bits: value ^ flip for bits, value in zip(operands, pair, strict=True)})
        for pair in PATTERNS
        for flip in (0, -1)
    ]
    return {term: factors_of(term, operands, samples) for term in ordered if term.op == "bvmul"}


def without_multipliers(truth: Term, operands: Sequence[Term]) -> Term:
    """A truth that can hold wherever `truth` can."""
    found = multipliers_in([truth], operands)
    fields = [field for factors in found.values() for field in factors.values()]
    return substitute(truth, {t: stand_in(t, factors, fields) for t, factors in found.items()})

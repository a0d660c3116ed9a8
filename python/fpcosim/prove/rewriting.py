"""Proves that gates multiply, by backward rewriting.

The sum of the outputs, less the product, is a polynomial modulo a power of two. Each gate in it is
replaced by its own polynomial, after all that read it. Over bits, x * x is x, and a function has
just one such polynomial. So the gates multiply if and only if nothing is left.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import product

from fpcosim.prove.adders import Cut, cells_of, of_few_inputs
from fpcosim.prove.aig import Aig
from fpcosim.prove.blast import Word

Monomial = frozenset[int]  # of nodes
Summand = tuple[Monomial, int]
ONE: Monomial = frozenset()
MOST_MONOMIALS = 200_000


@cache
def coefficients(table: int, count: int) -> list[int]:
    """The Moebius transform: by the set of leaves, as a mask."""
    values = [table >> row & 1 for row in range(1 << count)]
    for bit, row in product(range(count), range(1 << count)):
        if row >> bit & 1:
            values[row] -= values[row ^ 1 << bit]
    return values


def summands_of_cut(cut: Cut) -> list[Summand]:
    return [
        (frozenset(leaf for bit, leaf in enumerate(cut.leaves) if mask >> bit & 1), coefficient)
        for mask, coefficient in enumerate(coefficients(cut.table, len(cut.leaves)))
        if coefficient
    ]


def summands_of_word(word: Word) -> Iterator[Summand]:
    for bit, literal in enumerate(word):
        if literal & 1:
            yield ONE, 1 << bit
        if literal >> 1:
            yield frozenset([literal >> 1]), (-1 if literal & 1 else 1) << bit


class Polynomial:
    def __init__(self, width: int) -> None:
        self.mask = (1 << width) - 1
        self.coefficients: dict[Monomial, int] = {}
        self.having: dict[int, set[Monomial]] = defaultdict(set)
        self.work = 0

    def add(self, summands: Iterable[Summand]) -> None:
        for monomial, more in summands:
            if total := self.coefficients.pop(monomial, 0) + more & self.mask:
                self.coefficients[monomial] = total
            for node in monomial:
                (self.having[node].add if total else self.having[node].discard)(monomial)

    def change_by(self, node: int, value: Sequence[Summand]) -> dict[Monomial, int]:
        """What must be added to put the value in place of the node."""
        change: dict[Monomial, int] = defaultdict(int)
        for monomial in self.having[node]:
            coefficient, rest = self.coefficients[monomial], monomial - {node}
            change[monomial] = -coefficient
            for other, factor in value:
                change[rest | other] += coefficient * factor
        self.work += len(change)
        return change

    def growth_by(self, change: dict[Monomial, int]) -> int:
        olds = (self.coefficients.get(monomial, 0) for monomial in change)
        pairs = zip(olds, change.values(), strict=True)
        return sum(bool(old + more & self.mask) - bool(old) for old, more in pairs)


def is_product(aig: Aig, addends: Sequence[Word], a: Word, b: Word, effort: int) -> bool:
    """Whether the addends are shown to sum to a * b, modulo their width. The factors are inputs.
    After `effort` summands for each gate, the polynomial is taken to have blown up."""
    nodes = aig.cone(literal for addend in addends for literal in addend)
    cells = cells_of(aig, nodes)
    # Rows from a `case` need the second, which would break up a 4:2 compressor.
    ways = (cells, cells | of_few_inputs(aig, nodes))
    return any(rewrites_to_zero(way, addends, a, b, effort) for way in ways)


def rewrites_to_zero(
    cells: dict[int, Cut], addends: Sequence[Word], a: Word, b: Word, effort: int
) -> bool:
    polynomial = Polynomial(min(map(len, addends)))
    for addend in addends:
        polynomial.add(summands_of_word(addend))
    rows = product(summands_of_word(a), summands_of_word(b))
    polynomial.add((x | y, -m * n) for (x, m), (y, n) in rows)

    readers, used = Counter[int](), {literal >> 1 for addend in addends for literal in addend}
    for node in reversed(cells):
        if node in used:
            used.update(cells[node].leaves)
            readers.update(cells[node].leaves)
    values = {node: summands_of_cut(cells[node]) for node in used & cells.keys()}

    # The order decides the size: of the gates that are ready, take the one that adds least.
    ready: dict[int, int] = {}
    queue: list[tuple[int, int]] = []

    def weigh(nodes: Iterable[int]) -> None:
        for node in nodes:
            if node in values and not readers[node]:
                growth = polynomial.growth_by(polynomial.change_by(node, values[node]))
                if ready.get(node) != growth:
                    ready[node] = growth
                    heappush(queue, (growth, -node))

    weigh(values)
    most_work = effort * len(values)
    while queue and polynomial.work < most_work and len(polynomial.coefficients) < MOST_MONOMIALS:
        growth, key = heappop(queue)
        if ready.get(node := -key) == growth:
            del ready[node]
            change = polynomial.change_by(node, values.pop(node))
            polynomial.add(change.items())
            readers.subtract(cells[node].leaves)
            weigh(ONE.union(cells[node].leaves, *change))
    return not polynomial.coefficients

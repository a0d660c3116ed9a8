"""Finds the full adders, XORs and multiplexers among AND gates, by enumerating cuts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from fpcosim.prove.aig import Aig

MOST_CUTS = 16
# As many as a bit of a radix-4 Booth row reads.
FEW_INPUTS = 5


class Cut(NamedTuple):
    """A node as a function of a few others."""

    leaves: tuple[int, ...]
    table: int  # bit n is its value when the leaves, lowest first, spell n


def tables_of(count: int, table: int) -> set[int]:
    """With any of its inputs inverted, and its output."""
    rows = range(1 << count)
    plain = {sum((table >> (n ^ flips) & 1) << n for n in rows) for flips in rows}
    return plain | {table ^ (1 << len(rows)) - 1 for table in plain}


XOR2, XOR3, MAJORITY = tables_of(2, 0b0110), tables_of(3, 0b10010110), tables_of(3, 0b11101000)


@cache
def widened(table: int, positions: tuple[int, ...], count: int) -> int:
    rows = (sum((n >> at & 1) << i for i, at in enumerate(positions)) for n in range(1 << count))
    return sum((table >> row & 1) << n for n, row in enumerate(rows))


def and_of(left: Cut, right: Cut, fanins: tuple[int, int], leaves: tuple[int, ...]) -> Cut:
    table = (1 << (1 << len(leaves))) - 1
    for cut, literal in zip((left, right), fanins, strict=True):
        positions = tuple(map(leaves.index, cut.leaves))
        table &= widened(cut.table, positions, len(leaves)) ^ -(literal & 1)
    return Cut(leaves, table)


def cuts_of(aig: Aig, nodes: Sequence[int]) -> dict[int, list[Cut]]:
    """The first of a node's is the node itself, and the second of a gate's is its two fanins."""
    cuts: dict[int, list[Cut]] = {}
    for node in nodes:
        found: dict[tuple[int, ...], Cut] = {(node,): Cut((node,), 0b10)}
        if fanins := aig.fanins[node]:
            for left, right in product(cuts[fanins[0] >> 1], cuts[fanins[1] >> 1]):
                joined = {*left.leaves, *right.leaves}
                if len(joined) <= 3 and (leaves := tuple(sorted(joined))) not in found:
                    found[leaves] = and_of(left, right, fanins, leaves)
        cuts[node] = list(found.values())[:MOST_CUTS]
    return cuts


def of_few_inputs(aig: Aig, nodes: Sequence[int]) -> dict[int, Cut]:
    """Gate by gate, the arms of a `case` would leave a monomial for every set of them."""
    cuts: dict[int, Cut] = {}
    for node in nodes:
        if not (fanins := aig.fanins[node]):
            cuts[node] = Cut((node,), 0b10)
        elif fanins[0] >> 1 in cuts and fanins[1] >> 1 in cuts:
            left, right = (cuts[literal >> 1] for literal in fanins)
            if len(leaves := tuple(sorted({*left.leaves, *right.leaves}))) <= FEW_INPUTS:
                cuts[node] = and_of(left, right, fanins, leaves)
    return {node: cut for node, cut in cuts.items() if aig.fanins[node]}


def cells_of(aig: Aig, nodes: Sequence[int]) -> dict[int, Cut]:
    """For each gate, a cut. The sum and the carry of a full adder have the same leaves."""
    cuts = cuts_of(aig, nodes)
    kinds: dict[tuple[int, ...], set[bool]] = defaultdict(set)
    for cut in (cut for some in cuts.values() for cut in some if len(cut.leaves) == 3):
        if cut.table in XOR3 or cut.table in MAJORITY:
            kinds[cut.leaves].add(cut.table in XOR3)

    def rank(cut: Cut) -> int:
        if len(cut.leaves) == 2:
            return int(cut.table in XOR2)
        is_adder = cut.table in XOR3 or cut.table in MAJORITY
        return 2 if is_adder and len(kinds.get(cut.leaves, ())) == 2 else 0

    return {node: max(some[1:], key=rank) for node, some in cuts.items() if some[1:]}

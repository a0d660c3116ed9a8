"""And-inverter graphs. As in AIGER, a literal is twice its node's number, plus 1 if inverted."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence

AIG_FALSE, AIG_TRUE = 0, 1


class Aig:
    """Equal gates are one node, and a gate comes after those that it reads."""

    def __init__(self) -> None:
        self.fanins: list[tuple[int, int] | None] = [None]  # None for the constant, or an input
        self.known: dict[tuple[int, int], int] = {}

    def new_input(self) -> int:
        self.fanins.append(None)
        return 2 * len(self.fanins) - 2

    def and_(self, a: int, b: int) -> int:
        if a > b:
            a, b = b, a
        if a in (AIG_TRUE, b):
            return b
        if a == AIG_FALSE or a ^ 1 == b:
            return AIG_FALSE
        if (found := self.known.get((a, b))) is None:
            found = self.known[a, b] = 2 * len(self.fanins)
            self.fanins.append((a, b))
        return found

    def or_(self, a: int, b: int) -> int:
        return self.and_(a ^ 1, b ^ 1) ^ 1

    def xor(self, a: int, b: int) -> int:
        x, y = a & ~1, b & ~1
        return self.and_(self.and_(x, y) ^ 1, self.or_(x, y)) ^ (a ^ b) & 1

    def mux(self, when: int, then: int, otherwise: int) -> int:
        if then == otherwise:
            return then
        if then <= AIG_TRUE:
            return self.and_(when ^ 1, otherwise ^ then) ^ then
        if otherwise <= AIG_TRUE:
            return self.and_(when, then ^ otherwise) ^ otherwise
        return self.or_(self.and_(when, then), self.and_(when ^ 1, otherwise))

    def every(self, literals: Iterable[int]) -> int:
        level = list(literals) or [AIG_TRUE]
        while len(level) > 1:
            level = [*map(self.and_, level[::2], level[1::2]), *level[len(level) & ~1 :]]
        return level[0]

    def some(self, literals: Iterable[int]) -> int:
        return self.every(literal ^ 1 for literal in literals) ^ 1

    def cone(self, roots: Iterable[int], leaves: Iterable[int] = ()) -> list[int]:
        """The nodes that these literals are made of, in order. It has the nodes `leaves`, if it
        reaches them, but nothing that only they read."""
        seen, stops = {root >> 1 for root in roots}, set(leaves)
        waiting = list(seen)
        while waiting:
            if (node := waiting.pop()) not in stops:
                for literal in self.fanins[node] or ():
                    if literal >> 1 not in seen:
                        seen.add(literal >> 1)
                        waiting.append(literal >> 1)
        return sorted(seen)

    def inputs_of(self, roots: Iterable[int]) -> list[int]:
        return [node for node in self.cone(roots) if node and not self.fanins[node]]

    def substitute(
        self, roots: Sequence[int], replacements: Mapping[int, int], into: "Aig | None" = None
    ) -> list[int]:
        """The roots with a literal in place of some nodes. To copy them `into` another graph,
        replace every input."""
        target, new = into or self, {0: AIG_FALSE, **replacements}
        for node in self.cone(roots, replacements):
            if node in new:
                continue
            if fanins := self.fanins[node]:
                a, b = fanins
                new[node] = target.and_(new[a >> 1] ^ a & 1, new[b >> 1] ^ b & 1)
            else:
                assert target is self
                new[node] = 2 * node
        return [new[root >> 1] ^ root & 1 for root in roots]

    def simulate(self, given: Mapping[int, int], samples: int) -> list[int]:
        """The signature of every literal, which has a bit for each sample. `given` has those of
        some nodes, which may be gates; any other input is 0."""
        ones = (1 << samples) - 1
        signatures: list[int] = []
        for node, fanins in enumerate(self.fanins):
            if (value := given.get(node)) is None:
                value = signatures[fanins[0]] & signatures[fanins[1]] if fanins else 0
            signatures += (value, value ^ ones)
        return signatures


def transposed(rows: Sequence[int], width: int) -> list[int]:
    """The signatures of a word's bits from its value in each sample, or the reverse."""
    digits = (f"{row & (1 << width) - 1:0{width}b}" for row in reversed(rows))
    return [int("".join(column), 2) for column in zip(*digits, strict=True)][::-1]


def with_runs(chance: random.Random, samples: int) -> Iterator[int]:
    """The signature of one bit after another. In each sample, stretches of random bits alternate
    with runs of zeros and of ones, which make subnormals, ties and long carries."""

    def drawn() -> int:
        return chance.getrandbits(samples)

    is_run, level = drawn(), drawn()
    while True:
        yield is_run & level | ~is_run & drawn()
        changes = drawn() & drawn() & drawn()
        is_run, level = is_run ^ changes & drawn(), level ^ changes & drawn()

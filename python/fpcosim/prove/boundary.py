"""Guesses, by simulation and with no names, where a multiplier's gates begin and end."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from fpcosim.prove.aig import Aig
from fpcosim.prove.blast import Word

# How many states of the carry find_pair() may try.
MOST_TRIES = 600


@dataclass(frozen=True)
class Simulation:
    aig: Aig
    signatures: Sequence[int]  # by literal

    def is_steady(self, node: int) -> bool:
        return not self.signatures[2 * node] or not self.signatures[2 * node + 1]

    def usual_literal(self, node: int) -> int:
        """Of a steady node, the literal that was true in every sample."""
        return 2 * node + (not self.signatures[2 * node])

    def earliest(self, nodes: Iterable[int]) -> dict[int, int]:
        """By its signature, the first literal of these nodes or the constant, in order."""
        found: dict[int, int] = {}
        for literal in (2 * node + low for node in sorted({0, *nodes}) for low in (0, 1)):
            found.setdefault(self.signatures[literal], literal)
        return found

    def latest(self, nodes: Iterable[int]) -> dict[int, int]:
        literals = (2 * node + low for node in (*sorted(nodes), 0) for low in (0, 1))
        return {self.signatures[literal]: literal for literal in literals}


def folded(signature: int) -> int:
    """A short hash that XOR passes through."""
    for size in reversed(range(5, signature.bit_length().bit_length())):
        signature = signature >> (1 << size) ^ signature & (1 << (1 << size)) - 1
    return signature


def find_pair(literals: Mapping[int, int], product: Sequence[int]) -> tuple[Word, Word] | None:
    """Two words whose sum has these signatures, from the earliest of the literals that will do."""
    tried: set[tuple[int, int]] = set()
    entries = [(folded(signature), signature, x) for signature, x in literals.items()]
    keys = {key for key, _, _ in entries}

    def from_bit(bit: int, carry: int) -> tuple[Word, Word] | None:
        if bit == len(product):
            return [], []
        if (bit, carry) in tried or len(tried) > MOST_TRIES:
            return None
        tried.add((bit, carry))
        differ = product[bit] ^ carry
        wanted = folded(differ)
        for _, signature, x in [entry for entry in entries if entry[0] ^ wanted in keys]:
            y = literals.get(signature ^ differ, x + 1)
            if y <= x and (above := from_bit(bit + 1, differ & carry | signature & ~differ)):
                return [x, *above[0]], [y, *above[1]]
        return None

    return from_bit(0, 0)


def find_whole(literals: Mapping[int, int], product: Sequence[int]) -> Word | None:
    return [literals[bit] for bit in product] if all(bit in literals for bit in product) else None


def frontier(run: Simulation, roots: Word, factor_bits: Sequence[int]) -> set[int] | None:
    """The nodes nearest the roots that are steady, or equal to a factor's bit. A bit has only one:
    if the gates read two copies of it, the later is taken to be made from the earlier."""
    bit_of = {s ^ flip: n for n, s in enumerate(factor_bits) for flip in (0, run.signatures[1])}
    found: set[int] = set()
    copies: dict[int, int] = {}
    seen, waiting = {0}, [root >> 1 for root in roots]
    while waiting:
        if (node := waiting.pop()) in seen:
            continue
        seen.add(node)
        if run.is_steady(node):
            found.add(node)
            continue
        if (bit := bit_of.get(run.signatures[2 * node])) is not None:
            if (other := copies.setdefault(bit, node)) == node:
                continue
            copies[bit], node = sorted((node, other))
        if not (fanins := run.aig.fanins[node]):
            return None
        waiting += (literal >> 1 for literal in fanins)
    if len(copies) < len(factor_bits):
        return None
    return found | {original_of(run, node, found) for node in copies.values()}


def original_of(run: Simulation, copy: int, steady: set[int]) -> int:
    """A Booth digit may read a factor's top bit only through an XOR with the hidden one."""
    nodes, signatures = run.aig.cone([2 * copy], steady), run.signatures[2 * copy : 2 * copy + 2]
    alike = (node for node in nodes if run.signatures[2 * node] in signatures)
    return next(node for node in alike if copy in made_of(run.aig, {node, *steady}, nodes))


def inputs_among(run: Simulation, nodes: set[int]) -> set[int]:
    """Of a frontier, all but the steady nodes that are made of the others alone."""
    cone = run.aig.cone(2 * node for node in nodes)

    def without_derived(nodes: set[int], selects: set[int]) -> set[int]:
        inside = made_of(run.aig, nodes | selects, cone, set(map(run.usual_literal, selects)))
        steady = (node for node in nodes if run.is_steady(node) and run.aig.fanins[node])
        return nodes - {n for n in steady if all(x >> 1 in inside for x in run.aig.fanins[n] or ())}

    # One false select may shut out a whole word, such as a default arm's x.
    inputs, shut_out = without_derived(nodes, set()), defaultdict(set)
    for node in filter(run.is_steady, inputs):
        for literal in run.aig.fanins[node] or ():
            if not run.signatures[literal]:
                shut_out[literal >> 1].add(node)
    words = {select: word for select, word in shut_out.items() if len(word) > 2}
    return without_derived(inputs.difference(*words.values()), set(words)) | set(words)


def first_among(aig: Aig, literals: Word) -> set[int]:
    """Their nodes, but for those that depend on one of the others."""
    nodes, later = {literal >> 1 for literal in literals}, set()
    for node in aig.cone(literals):
        if any(
            literal >> 1 in nodes or literal >> 1 in later for literal in aig.fanins[node] or ()
        ):
            later.add(node)
    return nodes - later


def made_of(
    aig: Aig, inputs: set[int], nodes: Iterable[int], true: Container[int] = ()
) -> set[int]:
    """The nodes that depend on the inputs alone, while the literals `true` are."""
    inside = set(inputs)
    for node in nodes:
        if fanins := aig.fanins[node]:
            x, y = fanins
            if (x >> 1 in inside and y >> 1 in inside) or x ^ 1 in true or y ^ 1 in true:
                inside.add(node)
    return inside


def exits_of(aig: Aig, inside: set[int], nodes: Sequence[int]) -> set[int]:
    """Those inside that other nodes read."""
    read = (aig.fanins[node] or () for node in nodes if node not in inside)
    return inside & {literal >> 1 for fanins in read for literal in fanins}


def rare_events(run: Simulation, roots: Word) -> Iterator[int]:
    """The nodes nearest the roots that need something which no sample had, and more besides."""
    seen, waiting = {0}, [root >> 1 for root in roots]
    while waiting:
        if (node := waiting.pop()) not in seen and (fanins := run.aig.fanins[node]):
            seen.add(node)
            if all(run.signatures[literal] for literal in fanins):
                waiting += (literal >> 1 for literal in fanins)
            else:
                yield node

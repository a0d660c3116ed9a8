"""Puts a `*` in place of a multiplier that is built from gates, so that a proof can cut it there.

Where the signals that its proof fixed do not have their usual values, the product is any value.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from fpcosim.prove.aig import AIG_FALSE, AIG_TRUE
from fpcosim.prove.blast import Blaster, Word
from fpcosim.prove.gate_multiplier import Multiplier, Search
from fpcosim.prove.job import Task
from fpcosim.prove.transaction import Transaction
from fpcosim.terms import Term, concat, constant, every, ite, substitute_all, variable


@dataclass(frozen=True)
class Lift:
    transaction: Transaction  # its outputs can have every value that they had
    is_usual: Term  # the signals that the proof fixed have those values


def lift_of(gates: Blaster, found: Multiplier, transaction: Transaction) -> Lift:
    bits = {
        literal ^ flip: (term, bit, flip)
        for term, word in reversed(gates.words.items())
        for bit, literal in enumerate(word)
        for flip in (0, 1)
    }

    @cache
    def term_of(literal: int) -> Term:
        if literal in (AIG_FALSE, AIG_TRUE):
            return constant(literal, 1)
        if literal in bits:
            term, bit, flip = bits[literal]
            return term[bit] ^ flip
        return every(map(term_of, gates.fanins[literal >> 1] or ())) ^ literal & 1

    width = len(found.outputs[0])
    a, b = (concat(*map(term_of, reversed(word))).sized(width) for word in (found.a, found.b))
    is_usual = every(map(term_of, found.usual))
    values = [ite(is_usual, a * b, variable("an unusual product", width))]
    if len(found.outputs) == 2:
        free = variable("the carries", width)
        carries = concat(
            *(
                free[bit] if literal >> 1 else constant(literal, 1)
                for bit, literal in reversed(list(enumerate(found.outputs[1])))
            )
        )
        values = [values[0] - carries, carries]
    new = {
        literal ^ flip: value[bit] ^ flip
        for word, value in zip(found.outputs, values, strict=True)
        for bit, literal in enumerate(word)
        for flip in (0, 1)
        if literal >> 1
    }
    result, flags, accepted = substitute_all(
        [transaction.result, transaction.flags, transaction.accepted],
        dict(rewired(gates.words, new)),
    )
    return Lift(replace(transaction, result=result, flags=flags, accepted=accepted), is_usual)


def rewired(words: Mapping[Term, Word], new: Mapping[int, Term]) -> Iterator[tuple[Term, Term]]:
    """Each term that first has one of these literals, and what is to stand in its place."""
    done: dict[Term, Term] = {}
    for term, word in words.items():
        inherited = {literal >> 1 for arg in term.args for literal in words[arg]}
        if any(literal in new and literal >> 1 not in inherited for literal in word):
            (rest,) = substitute_all([term], done)
            parts = [new.get(literal, rest[bit]) for bit, literal in enumerate(word)]
            done[term] = concat(*reversed(parts))
            yield term, done[term]


def lift_multiplier(task: Task, transaction: Transaction) -> Lift | None:
    """Of the first two operands. None if there is none, or it cannot be proved."""
    search = Search(task, [transaction.result, transaction.flags])
    found = search.find()
    return lift_of(search.gates, found, transaction) if found else None

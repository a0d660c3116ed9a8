"""A design and the specification's recurrence as one graph, and which of their signals look alike.

Stage 0 holds the normalised operands, and stage n what the nth step gives.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

from fpcosim.prove.blast import Blaster, Word
from fpcosim.prove.job import Task
from fpcosim.prove.recurrence import recurrence_of
from fpcosim.prove.transaction import Transaction
from fpcosim.spec.kinds import answer_of
from fpcosim.terms import cone

WIDEST_STRIDE = 4  # steps that a design may take with no remainder in between


@dataclass(frozen=True)
class Stage:
    state: Word  # the remainder; in stage 0, the operands
    digit: Word
    is_inexact: Word
    difference: Word
    is_last: Word  # its digit is the last 1
    bound: int  # these three as in Statements
    invariants: Sequence[int]
    facts: Sequence[int]

    @property
    def cuts(self) -> Word:
        """Each comes after those that it is made of."""
        return self.digit + self.state + self.is_inexact

    @property
    def signals(self) -> Word:
        return self.cuts + self.difference + self.is_last


class Miter:
    def __init__(self, task: Task, transaction: Transaction) -> None:
        self.task, self.recurrence = task, recurrence_of(task)
        self.gates = gates = Blaster()
        self.starts = [gates.word(start) for start in self.recurrence.starts]
        parts: list[tuple[Word, Word, Word, Word, Word]] = [
            ([*chain(*self.starts)], [], [], [], [])
        ]
        for step in self.recurrence.steps:
            terms = (step.digits[0], step.remainder, step.is_inexact, step.difference)
            digit, remainder, is_inexact, difference = map(gates.word, terms)
            is_last = [gates.and_(digit[0], is_inexact[0] ^ 1)]
            parts.append((remainder, digit, is_inexact, difference, is_last))
        self.stages = [
            Stage(
                *words,
                gates.truth(statements.bound),
                [*map(gates.truth, statements.invariants)],
                [*map(gates.truth, statements.facts)],
            )
            for words, statements in zip(parts, self.recurrence.statements, strict=True)
        ]
        self.specified = 2 * len(gates.fanins)  # the literals of the stages are below this
        self.ordinary = gates.truth(self.recurrence.is_ordinary)
        self.side = gates.truth(self.recurrence.side)
        self.given = gates.truth(transaction.given)
        wrong = transaction.goes_wrong(answer_of(task.operation, task.operands))
        self.wrong = gates.truth(wrong)

        ordered = list(cone([wrong, task.op_index, *task.operands]))
        self.variables = {term: gates.word(term) for term in ordered if term.op == "variable"}
        # The nodes that are some signal's bit, and not merely inside an operator; but for `/` and
        # `%`, whose steps are all inside.
        self.named = {literal >> 1 for term in ordered for literal in gates.word(term)}
        for term in ordered:
            if term.op in ("bvudiv", "bvurem"):
                operands = (literal >> 1 for arg in term.args for literal in gates.word(arg))
                self.named.update(gates.cone(gates.word(term), operands))
        outputs = (transaction.result, transaction.flags)
        design = gates.cone(literal for term in outputs for literal in gates.word(term))
        self.design = [node for node in design if node in self.named]

    @property
    def precision(self) -> int:
        return self.task.operation.format.precision


@dataclass(frozen=True)
class View:
    """Some of the samples of a simulation. What it shows is a guess."""

    miter: Miter
    signatures: Sequence[int]  # by literal
    lanes: int

    def where(self, literal: int) -> "View":
        return self.among(self.signatures[literal])

    def among(self, lanes: int) -> "View":
        return View(self.miter, self.signatures, self.lanes & lanes)

    def of(self, literal: int) -> int:
        return self.signatures[literal] & self.lanes

    def varies(self, literal: int) -> bool:
        return self.of(literal) not in (0, self.lanes)

    def lookalikes(self, literals: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Each of these that varies, with each literal of the design that looks like it."""
        wanted: dict[int, list[tuple[int, int]]] = {}
        for literal in filter(self.varies, literals):
            for inverted in (0, 1):
                wanted.setdefault(self.of(literal ^ inverted), []).append((literal, inverted))
        signatures, lanes = self.signatures, self.lanes
        for node in self.miter.design:
            for literal, inverted in wanted.get(signatures[2 * node] & lanes, ()):
                yield literal, 2 * node ^ inverted

    @cached_property
    def stages_seen(self) -> list[int]:
        """Those of which the design seems to have most of the remainder, or of the difference."""
        stages = self.miter.stages
        signals = [literal for stage in stages for literal in stage.signals]
        found = {literal for literal, _ in self.lookalikes(signals)}

        def is_seen(word: Word) -> bool:
            # The low bits tell least, as they are much the same in every step.
            upper = word[len(word) // 4 :]
            return 4 * len(found.intersection(upper)) >= 3 * len(set(filter(self.varies, upper)))

        return [
            n
            for n, stage in enumerate(stages)
            if n and (is_seen(stage.state) or is_seen(stage.difference))
        ]

    @property
    def last_step(self) -> int:
        """That the design reaches, if it leaves none out."""
        reached = [0, *self.stages_seen, len(self.miter.stages) + WIDEST_STRIDE]
        return next(at for at, then in pairwise(reached) if then - at > WIDEST_STRIDE)

    @property
    def shows_steps(self) -> bool:
        return bool(self.lanes) and self.last_step >= self.miter.precision - 1

"""Proves a radix-2 division or square root.

The operands are split into cases until, in each, the design takes its steps in fixed clocks.
Samples choose the cases, but a solver shows that they leave nothing out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import islice, product
from math import inf
from operator import or_
from random import Random

from fpcosim.prove.aig import AIG_TRUE, transposed
from fpcosim.prove.division_samples import SAMPLES, TAME, Zeros, samples
from fpcosim.prove.job import Job, Task
from fpcosim.prove.sat import Sat
from fpcosim.prove.solver import Values
from fpcosim.prove.stages import Miter, View
from fpcosim.prove.stepwise import Copy, Doubt, Sweep
from fpcosim.prove.transaction import Transaction
from fpcosim.prove.work_back import operands_for, state_of
from fpcosim.terms import Term, every, some
from fpcosim.tools import Undecided

ALL_LANES, TAME_LANES = (1 << SAMPLES) - 1, (1 << TAME) - 1
FEW_CONFLICTS, MANY_CONFLICTS = 2_000, 100_000
SECONDS_AT_ONCE = 30
GUESSES, ROUNDS_OF_GUESSES, DOUBTS_AT_ONCE = 1 << 13, 4, 4

# What the clocks that a design spends on normalising may depend on, the coarsest first.
TIMINGS: Sequence[Callable[[Zeros], object]] = (
    lambda zeros: tuple(map(bool, zeros)),
    lambda zeros: zeros[0],
    lambda zeros: zeros[-1],
    max,
    sum,
    lambda zeros: zeros,
)


@dataclass(frozen=True)
class Case:
    zeros: Sequence[Zeros]
    splits: Sequence[int] = ()  # literals of the miter that hold


class Found(Exception):
    def __init__(self, values: Values) -> None:
        self.values = values


def grouped(case: Case, key: Callable[[Zeros], object]) -> list[Case]:
    groups: dict[object, list[Zeros]] = {}
    for zeros in case.zeros:
        groups.setdefault(key(zeros), []).append(zeros)
    return [replace(case, zeros=group) for group in groups.values()]


def early_exit(view: View) -> int | None:
    """A signal of the design that marks samples whose steps are not those of the tame ones."""
    miter, tame = view.miter, view.among(TAME_LANES)
    stage = miter.stages[max(n for n in tame.stages_seen if n < miter.precision + 2)]
    differences: dict[int, list[int]] = {}
    for signal, own in tame.lookalikes(stage.state + stage.difference):
        differences.setdefault(signal, []).append(view.of(signal) ^ view.of(own))
    wild = reduce(or_, (min(lanes, key=int.bit_count) for lanes in differences.values()), 0)
    literals = (2 * node + n for node in miter.design for n in (0, 1))
    scores = (
        (-(view.of(literal) & wild).bit_count(), view.of(literal).bit_count(), literal)
        for literal in literals
        if not tame.of(literal) and view.of(literal) & wild
    )
    return min(scores, default=(0, 0, None))[2]


class Proof:
    def __init__(self, job: Job, task: Task, transaction: Transaction) -> None:
        self.job, self.task, self.chance = job, task, Random(1)
        self.miter = Miter(task, transaction)
        self.copy, self.whole = Copy(self.miter, job.seconds), Sat(self.miter.gates)
        self.everything = Case(
            list(product(range(self.miter.precision), repeat=len(task.operands)))
        )
        self.proved: list[int] = []  # the cases
        self.patience = FEW_CONFLICTS  # before a hunt, until one is in vain
        self.share = 0.0  # of the work
        self.background = self.random_inputs()
        view = self.view(self.everything)
        view = replace(view, signatures=view.signatures[: self.miter.specified])
        self.induction = Sweep(self.copy, view, self.miter.ordinary, ())

    def close(self) -> None:
        self.copy.close()
        self.whole.close()

    def random_inputs(self) -> dict[int, int]:
        """Signatures of the inputs. In half of the samples at least, the operation is taken."""
        gates, given = self.miter.gates, self.miter.given
        inputs = {node: self.chance.getrandbits(SAMPLES) for node in self.copy.inputs}
        if self.whole.solve([given], self.copy.seconds_left()):
            half = self.chance.getrandbits(SAMPLES)
            for node in gates.inputs_of([given]):
                inputs[node] = inputs[node] & ~half | half * self.whole.value([2 * node])
        return inputs

    def simulated(self, rows: Mapping[Term, Sequence[int]]) -> list[int]:
        """Raises Found if a sample goes wrong."""
        inputs, variables = dict(self.background), self.miter.variables
        for term, values in rows.items():
            nodes = (bit >> 1 for bit in variables[term])
            inputs.update(zip(nodes, transposed(values, term.width), strict=True))
        signatures = self.miter.gates.simulate(inputs, SAMPLES)
        if wrong := signatures[self.miter.wrong]:
            lane = wrong.bit_length() - 1
            raise Found(
                {
                    term: sum((signatures[bit] >> lane & 1) << n for n, bit in enumerate(word))
                    for term, word in variables.items()
                }
            )
        return signatures

    def premise(self, case: Case) -> int:
        counts = self.miter.recurrence.zeros
        chosen = some(every(map(Term.equals, counts, zeros)) for zeros in case.zeros)
        among = AIG_TRUE if case.zeros is self.everything.zeros else self.miter.gates.truth(chosen)
        return self.miter.gates.every([self.miter.given, self.miter.ordinary, among])

    def condition(self, case: Case) -> int:
        return self.miter.gates.every([self.premise(case), *case.splits])

    def view(self, case: Case) -> View:
        condition, among = self.condition(case), self.miter.gates.every(case.splits)
        columns = zip(*samples(self.chance, self.task, case.zeros), strict=True)
        signatures = self.simulated(dict(zip(self.task.operands, columns, strict=True)))
        lanes = signatures[condition]
        if 16 * lanes.bit_count() < SAMPLES:  # an assumption that few samples meet
            lanes = signatures[among] & signatures[self.miter.ordinary]
        return View(self.miter, signatures, lanes)

    def holds_at_once(self, condition: int, conflicts: int) -> bool:
        """By one question about the whole miter. That will do where the steps do not matter."""
        seconds = min(self.copy.seconds_left(), SECONDS_AT_ONCE if conflicts > 0 else inf)
        verdict = self.whole.solve([condition, self.miter.wrong], seconds, conflicts)
        if verdict:
            raise Found({t: self.whole.value(word) for t, word in self.miter.variables.items()})
        return verdict is False

    def holds_exactly(self, sweep: Sweep, rounder: Doubt, conflicts: int) -> bool:
        """With every step assumed. That will do if little is left, or the divisor is short."""
        sat = self.copy.solver(sweep.everything())
        if verdict := sat.solve([rounder.goal], self.copy.seconds_left(), conflicts):
            rows = {
                term: [sat.value([self.copy.inputs[bit >> 1] for bit in word])] * SAMPLES
                for term, word in self.miter.variables.items()
            }
            self.simulated(rows)
        return verdict is False

    def work_back(self, sweep: Sweep, doubts: Sequence[Doubt], tries: int) -> None:
        """Raises Found if operands lead to one of these."""
        states = [s for doubt in doubts if (s := state_of(sweep, doubt, self.chance))]
        rows: dict[Term, list[int]] = {term: [] for term in self.miter.variables}
        for state in states:
            guesses = operands_for(state, sweep, self.chance, tries)
            for operands in islice(guesses, SAMPLES // len(states)):
                own = dict(zip(self.task.operands, operands, strict=True))
                for term, loose in state.inputs.items():
                    rows[term].append(own[term] if term in own else loose.varied(self.chance, 1))
        if all(rows.values()):
            self.simulated(rows)

    def swept(self, case: Case, view: View, *, hopeful: bool) -> tuple[Sweep, Doubt]:
        last = max(self.miter.recurrence.needed, view.last_step + 1)
        last = min(last, len(self.miter.stages) - 1)
        self.induction.prove_statements(last)
        sweep = Sweep(self.copy, view, self.premise(case), case.splits, hopeful=hopeful)
        sweep.reach(last)
        return sweep, sweep.after_the_steps(sweep.goes_wrong())

    def hunt(self, case: Case, view: View, sweep: Sweep, rounder: Doubt) -> None:
        """Raises Found if operands lead to any doubt."""
        endings = [(sweep, replace(rounder, conflicts=FEW_CONFLICTS))]
        if sweep.doubts:
            endings.append(self.swept(case, view, hopeful=True))
        hopeful, by_stage = endings[-1][0], defaultdict(list)
        for doubt in hopeful.doubts:
            by_stage[doubt.stage].append(doubt)
        for attempt in range(ROUNDS_OF_GUESSES):
            doubts = [self.chance.choice(by_stage[stage]) for stage in sorted(by_stage)]
            for first in range(0, len(doubts), DOUBTS_AT_ONCE):
                self.work_back(hopeful, doubts[first:][:DOUBTS_AT_ONCE], GUESSES << attempt)
            for own, doubt in endings:
                self.work_back(own, [doubt] * DOUBTS_AT_ONCE, GUESSES << attempt)

    def prove_steps(self, case: Case, view: View) -> None:
        sweep, rounder = self.swept(case, view, hopeful=False)
        ending = partial(self.copy.is_possible, rounder.goal, rounder.facts)
        if ending(MANY_CONFLICTS) is False or self.holds_exactly(sweep, rounder, self.patience):
            return
        self.hunt(case, view, sweep, rounder)
        self.patience = MANY_CONFLICTS
        if ending() is False or self.holds_exactly(sweep, rounder, 10 * MANY_CONFLICTS):
            return
        where = f"step {sweep.doubts[0].stage}" if sweep.doubts else "what follows the last step"
        raise Undecided(
            f"{where} differs from the schoolbook's for some remainder and digits, "
            "but no operands were found that lead to a wrong result"
        )

    def sides(self, case: Case, view: View, literal: int) -> Iterator[tuple[Case, View]]:
        for side in (literal, literal ^ 1):
            yield replace(case, splits=[*case.splits, side]), view.where(side)

    def is_promising(self, view: View) -> bool:
        tame = view.among(TAME_LANES)
        return any(tame.where(side).shows_steps for side in (self.miter.side, self.miter.side ^ 1))

    def parts(self, case: Case, view: View) -> Iterator[tuple[Case, View | None]]:
        """Cases that come nearer to showing the steps. None if there is no hope."""
        if view.among(TAME_LANES).shows_steps and (signal := early_exit(view)):
            yield from self.sides(case, view, signal)
        elif view.varies(self.miter.side) and self.is_promising(view):
            yield from self.sides(case, view, self.miter.side)
        elif len(case.zeros) > 1 and not any(case.zeros[0]):
            yield from ((part, None) for part in grouped(case, any))
        elif len(case.zeros) > 1:
            for timing in TIMINGS:
                parts = grouped(case, timing)
                probe = max(parts[: 1 + len(parts) // 3], key=lambda part: len(part.zeros))
                if len(parts) > 1 and (
                    timing is TIMINGS[-1] or self.is_promising(self.view(probe))
                ):
                    yield from ((part, None) for part in parts)
                    return

    def prove_case(self, case: Case, view: View | None) -> None:
        self.copy.restart_clock()
        self.job.progress("the steps, case by case", self.share)
        view = view or self.view(case)
        if view.shows_steps:
            self.prove_steps(case, view)
        elif any(case.zeros[0]) and self.holds_at_once(self.condition(case), FEW_CONFLICTS):
            pass  # such as subnormals that are flushed, or skipped
        elif parts := list(self.parts(case, view)):
            del view  # a wide design's signatures fill a gigabyte
            for part in parts:
                self.prove_case(*part)
            return
        elif not self.holds_at_once(self.condition(case), MANY_CONFLICTS):
            raise Undecided(
                "no signals of the design follow the remainders of a radix-2 "
                "recurrence, restoring or not; SRT and Newton-Raphson are out of reach"
            )
        self.proved.append(self.condition(case))
        self.share += len(case.zeros) / len(self.everything.zeros) / 2 ** len(case.splits)

    def run(self) -> None:
        special = self.miter.ordinary ^ 1
        self.prove_case(self.everything, None)
        self.copy.restart_clock()
        self.job.progress("the special operands")
        self.whole.require(special)
        if not self.holds_at_once(special, -1):
            self.copy.seconds_left()
            raise Undecided("CaDiCaL gave up on the special operands")
        left_out = [self.miter.given, special ^ 1, *(case ^ 1 for case in self.proved)]
        with Sat(self.miter.gates) as sat:
            if sat.solve(left_out, self.copy.seconds_left()) is not False:
                raise Undecided("the cases of its proof are not shown to cover every input")


def by_steps(job: Job, task: Task, transaction: Transaction) -> Values | None:
    with closing(Proof(job, task, transaction)) as proof:
        try:
            proof.run()
        except Found as found:
            return found.values
    return None

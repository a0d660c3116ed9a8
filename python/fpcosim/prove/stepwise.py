"""Proves a design's steps equal to the specification's, one at a time, for one case of operands.

The miter is copied to a second graph, in which each stage's signals are variables. Each variable
stands for one node of the miter, so whatever is true of the miter may be assumed of the copy: how
a stage follows from the one before, and the statements that were proved. A question assumes only
a few stages, which is what makes it easy. A node of the design becomes such a variable, or a
constant, only when that is proved; simulation just says which to try.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from fpcosim.prove.aig import AIG_FALSE, AIG_TRUE, Aig
from fpcosim.prove.sat import Sat
from fpcosim.prove.stages import WIDEST_STRIDE, Miter, View
from fpcosim.tools import Undecided

WIDEST_WINDOW = WIDEST_STRIDE + 2
MOST_TRIED = 6  # of the signals that one node looks like
MOST_SOLVERS = 8
CONFLICTS_FOR_CONSTANT, CONFLICTS_FOR_MATCH = 5_000, 200_000

# What a node of the copy depends on is a set of bits: INPUTS, and the others << 2 * n for stage n.
INPUTS, DIGIT, STATE = 1, 2, 4


class Copy(Aig):
    """All cases share it, so a question that one has settled is not asked again."""

    def __init__(self, miter: Miter, seconds: float) -> None:
        super().__init__()
        self.miter, self.seconds, self.deadline = miter, seconds, time.monotonic() + seconds
        self.supports = [0]
        inputs = (bit >> 1 for word in miter.variables.values() for bit in word)
        self.inputs = {node: self.variable(INPUTS) for node in inputs}
        self.cuts: dict[tuple[int, int], int] = {}  # by the miter's node, and the support
        self.verdicts: dict[tuple[int, int, int], bool | None] = {}
        self.solvers: dict[int, Sat] = {}

    def close(self) -> None:
        while self.solvers:
            self.solvers.popitem()[1].close()

    def variable(self, support: int) -> int:
        self.support(2 * len(self.fanins) - 2)
        self.supports.append(support)
        return self.new_input()

    def support(self, literal: int) -> int:
        supports = self.supports
        for fanins in self.fanins[len(supports) : (literal >> 1) + 1]:
            assert fanins
            supports.append(supports[fanins[0] >> 1] | supports[fanins[1] >> 1])
        return supports[literal >> 1]

    def is_cut(self, literal: int) -> bool:
        """Or a constant."""
        return not self.fanins[literal >> 1] and not self.support(literal) & INPUTS

    def stages_under(self, literal: int, parts: int = STATE) -> list[int]:
        """Those after the first on whose `parts` it depends."""
        support = self.support(literal)
        return [n for n in range(1, support.bit_length() // 2 + 1) if support & parts << 2 * n]

    def restart_clock(self) -> None:
        self.deadline = time.monotonic() + self.seconds

    def seconds_left(self) -> float:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise Undecided(f"a case of its proof did not end in {self.seconds:g} s")
        return left

    def solver(self, facts: int) -> Sat:
        if (sat := self.solvers.pop(facts, None)) is None:
            if len(self.solvers) == MOST_SOLVERS:
                self.solvers.pop(next(iter(self.solvers))).close()
            sat = Sat(self)
            sat.require(facts)
        self.solvers[facts] = sat
        return sat

    def is_possible(self, goal: int, facts: int, conflicts: int = -1) -> bool | None:
        if goal == AIG_FALSE:
            return False
        if (question := (goal, facts, conflicts)) not in self.verdicts:
            verdict = self.solver(facts).solve([goal], self.seconds_left(), conflicts)
            self.verdicts[question] = verdict
        return self.verdicts[question]


@dataclass(frozen=True)
class Doubt:
    """A way to go wrong, which starts from a stage's state. No operands need lead there."""

    goal: int
    facts: int
    start: int
    stage: int  # in which it goes wrong
    conflicts: int


class Sweep:
    """`premise` is about the inputs alone; `splits` are any literals. In the case, all hold.

    A `hopeful` sweep takes what it cannot prove as proved, to reach the doubts that lie behind it.
    """

    def __init__(
        self, copy: Copy, view: View, premise: int, splits: Sequence[int], *, hopeful: bool = False
    ) -> None:
        self.copy, self.view, self.miter, self.is_hopeful = copy, view, copy.miter, hopeful
        self.stages = self.miter.stages[:0]
        self.splits = {literal >> 1: AIG_TRUE ^ literal & 1 for literal in splits}
        self.case = self.miter.gates.substitute([premise], copy.inputs, copy)
        self.definitions: list[int] = []  # by stage
        self.bounds: list[int] = []
        self.specified = {0: AIG_FALSE, **copy.inputs}  # the specification's nodes in the copy
        self.cut_nodes: dict[int, int] = {}  # some of those
        self.twins = {0: AIG_FALSE}  # the latest of them, by signature
        self.swept = {0: AIG_FALSE}
        self.settled: dict[int, int] = {}  # by a literal of the copy
        self.targets: dict[int, list[tuple[int, int]]] = {}  # stages and literals, by signature
        self.windows: dict[tuple[int, int], int] = {}
        self.doubts: list[Doubt] = []
        self.missed: set[int] = set()

    def of_specification(self, literal: int) -> int:
        gates, known = self.miter.gates, self.specified
        waiting = [literal >> 1]
        while waiting:
            if (node := waiting[-1]) in known:
                waiting.pop()
                continue
            pair = gates.fanins[node]
            assert pair
            a, b = pair
            if missing := [x >> 1 for x in (a, b) if x >> 1 not in known]:
                waiting += missing
            else:
                made = self.copy.and_(known[a >> 1] ^ a & 1, known[b >> 1] ^ b & 1)
                known[node] = self.split(node, made)
        return known[literal >> 1] ^ literal & 1

    def split(self, node: int, made: int) -> int:
        if (level := self.splits.get(node)) is None:
            return made
        self.case.append(made ^ level ^ 1)
        return level

    def add_stage(self) -> None:
        copy, n = self.copy, len(self.stages)
        stage, equations = self.miter.stages[n], []
        self.stages.append(stage)
        for literal in stage.cuts:
            if (node := literal >> 1) in self.cut_nodes:
                continue
            stated = len(self.case)
            cut = made = self.of_specification(2 * node)
            equations += self.case[stated:] if n else []
            if not copy.is_cut(made):
                is_state = literal not in stage.digit + stage.is_inexact
                cut = self.cut_for(node, made, equations, (STATE if is_state else DIGIT) << 2 * n)
                equations.append(copy.xor(cut, made) ^ 1)
            self.specified[node] = self.cut_nodes[node] = cut
        self.definitions.append(copy.every(equations))
        self.bounds.append(self.of_specification(stage.bound))
        for literal in stage.signals:
            key, inverted = self.key(literal)
            target = (n, self.of_specification(literal ^ inverted))
            if target[1] > AIG_TRUE and target not in self.targets.setdefault(key, []):
                self.targets[key].append(target)

    def cut_for(self, node: int, made: int, equations: Sequence[int], support: int) -> int:
        """A variable, unless the node is proved constant or equal to one. If two variables were
        equal, the design's signal might become the one that the next stage does not read."""
        copy, n = self.copy, len(self.stages) - 1
        key, inverted = self.key(2 * node)
        twin = self.twins.get(key)
        if twin is not None and copy.stages_under(twin) in ([], [n], [n - 1]):
            facts = [*equations, self.window(n, n - 1)]
            if n <= WIDEST_STRIDE:
                facts += [*self.case, self.window(0, n - 1), *self.bounds[:1]]
            differs = copy.xor(made ^ inverted, twin)
            if copy.is_possible(differs, copy.every(facts), CONFLICTS_FOR_CONSTANT) is False:
                return twin ^ inverted
        if (node, support) not in copy.cuts:
            copy.cuts[node, support] = copy.variable(support)
        if key:
            self.twins[key] = copy.cuts[node, support] ^ inverted
        return copy.cuts[node, support]

    def reach(self, last: int) -> None:
        while len(self.stages) <= last:
            self.add_stage()

    def key(self, literal: int) -> tuple[int, int]:
        """The signature of it or of its inverse, whichever is 0 in the first sample."""
        signature, lanes = self.view.of(literal), self.view.lanes
        return (signature ^ lanes, 1) if signature & lanes & -lanes else (signature, 0)

    def window(self, first: int, last: int) -> int:
        """How these stages follow from the one before them, and what is known of that one."""
        if (first, last) not in self.windows:
            facts = self.definitions[first : last + 1]
            if first:
                facts += self.bounds[first - 1 : last] or self.bounds[first - 1 : first]
                facts += map(self.inexactness, range(max(first - 1, 1), first))
            self.windows[first, last] = self.copy.every(facts)
        return self.windows[first, last]

    def inexactness(self, stage: int) -> int:
        """What the stage's `is_inexact` means."""
        (literal,) = self.stages[stage].is_inexact
        if not (fanins := self.miter.gates.fanins[literal >> 1]):
            return AIG_TRUE
        made = self.copy.and_(*map(self.of_specification, fanins))
        return self.copy.xor(made, self.of_specification(literal & ~1)) ^ 1

    @cached_property
    def facts(self) -> int:
        """Of the operands and the digits, once all stages are there."""
        facts = (self.of_specification(fact) for stage in self.stages for fact in stage.facts)
        return self.copy.every([self.bounds[0], *facts])

    def prove_statements(self, last: int) -> None:
        """By induction. No window has the bound of its last stage, so none assumes its goal."""
        for n in range(len(self.stages), last + 1):
            self.add_stage()
            stage = self.stages[n]
            earlier = [*self.stages[n - 1].invariants, *self.stages[n - 1].facts] if n else []
            known = [self.window(n, n), *map(self.of_specification, earlier)]
            known += [self.bounds[0], self.window(1 if n <= 2 else n, n)] if n else self.case
            for goal in map(self.of_specification, (stage.bound, *stage.invariants, *stage.facts)):
                if self.copy.is_possible(goal ^ 1, self.copy.every(known)) is not False:
                    self.copy.seconds_left()
                    raise Undecided(f"step {n} of the specification is not as it should be")
                known.append(goal)

    def premises(self, goal: int, stage: int) -> Iterator[tuple[int, int]]:
        """What to assume about a signal of this stage, the least first, and where that starts."""
        under = self.copy.stages_under(goal)
        last = min(max([stage, *(n + 1 for n in under)]), len(self.stages) - 1)
        first = min([stage or last + 1, *(n + 1 for n in under if n >= last - WIDEST_WINDOW)])
        if not under and stage <= WIDEST_WINDOW:
            first = 1
        if not self.copy.support(goal) & INPUTS:
            yield self.window(first, last), first - 1
        wider = [*self.case, self.definitions[0]]
        if last or self.copy.stages_under(goal, DIGIT):
            # Few states are reached in the first steps, and a design may make use of that.
            is_early = first <= WIDEST_WINDOW
            first, last = (1, max(last, WIDEST_STRIDE)) if is_early else (first - 1, last)
            wider += [self.window(first, last), self.facts]
        yield self.copy.every(wider), first - 1

    def doubt_of(self, goal: int, stage: int, conflicts: int) -> Doubt | None:
        """None if the goal is impossible."""
        doubts = []
        for facts, start in self.premises(goal, stage):
            if self.copy.is_possible(goal, facts, conflicts) is False:
                return None
            doubts.append(Doubt(goal, facts, start, stage, conflicts))
        return doubts[0]

    def matched(self, node: int, made: int) -> int:
        """The simplest literal that this node of the design is proved equal to."""
        copy, (key, inverted) = self.copy, self.key(2 * node)
        own = made ^ inverted
        if not key and not self.doubt_of(own, 0, CONFLICTS_FOR_CONSTANT):
            return inverted
        # After so many failures the design's steps are not the specification's.
        if key not in self.targets or len(self.missed) > self.miter.precision:
            return made
        under = copy.stages_under(made)
        if any(target == own for _, target in self.targets[key]) or not (key or under):
            return made
        near, latest = max(under, default=0) + 1, max(copy.stages_under(made, DIGIT), default=0)
        # What comes from much later digits is the rounder's, though it may look like a digit.
        tried = [target for target in self.targets[key] if target[0] >= latest - WIDEST_STRIDE]
        tried.sort(key=lambda target: abs(4 * (target[0] - near) + 1))
        doubts = []
        for stage, target in tried[: MOST_TRIED if key else 1]:
            if not (doubt := self.doubt_of(copy.xor(own, target), stage, CONFLICTS_FOR_MATCH)):
                return target ^ inverted
            doubts.append(doubt)
        # Signals that are nearly always the same look alike by chance.
        if not doubts or not 1 <= 8 * key.bit_count() // self.view.lanes.bit_count() <= 6:
            return made
        self.doubts.append(doubts[0])
        if self.is_hopeful:
            return tried[0][1] ^ inverted
        self.missed.add(key)
        return made

    def of_design(self, literal: int) -> int:
        """Visits only what matters: not the arm that a multiplexer is proved to leave out."""
        fanins, known, copy = self.miter.gates.fanins, self.swept, self.copy
        waiting = [literal >> 1]
        while waiting:
            if (node := waiting[-1]) in known:
                waiting.pop()
                continue
            if node in self.cut_nodes:
                known[node] = self.cut_nodes[node]
                continue
            if pair := fanins[node]:
                a, b = pair if self.view.of(pair[1]) or not self.view.of(pair[0]) else pair[::-1]
                if a >> 1 not in known:
                    waiting.append(a >> 1)
                    continue
                if (made := known[a >> 1] ^ a & 1) != AIG_FALSE:
                    if b >> 1 not in known:
                        waiting.append(b >> 1)
                        continue
                    made = copy.and_(made, known[b >> 1] ^ b & 1)
            else:
                made = copy.inputs[node]
            made = self.split(node, made)
            if node in self.miter.named and not copy.is_cut(made) and made not in self.settled:
                found = self.matched(node, made)
                self.settled |= {made: found, made ^ 1: found ^ 1}
            known[node] = self.settled.get(made, made)
        return known[literal >> 1] ^ literal & 1

    def goes_wrong(self) -> int:
        for node in self.splits:
            self.of_design(2 * node)
        return self.of_design(self.miter.wrong)

    def after_the_steps(self, wrong: int) -> Doubt:
        """The rounder, with digits of which only the facts are known."""
        last, under = len(self.stages) - 1, self.copy.stages_under(wrong)
        first = min([last, *(n for n in under if n >= last - WIDEST_WINDOW)]) + 1
        facts = [*self.case, self.definitions[0], self.facts]
        facts += [self.window(1, 1), self.window(first, last) if under else AIG_TRUE]
        return Doubt(wrong, self.copy.every(facts), first - 1, last + 1, -1)

    def everything(self) -> int:
        """With this assumed, the copy has just the miter's solutions."""
        last = len(self.stages) - 1
        return self.copy.every([*self.case, self.definitions[0], self.window(1, last), self.facts])

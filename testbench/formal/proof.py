"""One line of `make prove`: a claim, and how to replay a counterexample to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from fpcosim.prove.circuit import Cycle, State
from fpcosim.prove.solver import satisfy
from fpcosim.terms import TRUE, Term, every
from fpcosim.tools import Undecided

Values = dict[str, int]


@dataclass(frozen=True)
class Claim:
    """`goals` hold whenever `assumptions` do."""

    assumptions: Sequence[Term]
    goals: Sequence[Term]
    # Each must be possible under the assumptions, or else the claim is vacuous.
    witnesses: Sequence[Term] = (TRUE,)
    # The terms whose values describe a counterexample.
    shown: Mapping[str, Term] = field(default_factory=dict)
    # What would make a counterexample easy to replay, the best first.
    preferences: Sequence[Term] = ()
    theory: str = ""

    def example(self, truth: Term, seconds: float) -> Values | None:
        given = every(self.assumptions) & truth
        found = satisfy(given, list(self.shown.values()), seconds, self.theory)
        return None if found is None else {name: found[term] for name, term in self.shown.items()}

    def refute(self, seconds: float) -> Values | None:
        """A counterexample that meets the best preference that any does, or None."""
        violated = ~every(self.goals)
        found = self.example(violated, seconds)
        for preference in () if found is None else self.preferences:
            with suppress(Undecided):
                if better := self.example(violated & preference, seconds):
                    return better
        return found

    def prove(self, seconds: float) -> Values | None:
        """A counterexample, or None if it holds and is not vacuous. `seconds` is per query."""
        found = self.refute(seconds)
        if found is None and any(self.example(w, seconds) is None for w in self.witnesses):
            raise Undecided("the proof is vacuous: its assumptions rule out what it is about")
        return found


@dataclass(frozen=True)
class Proof:
    name: str
    claim: Callable[[], Claim]  # made only if the proof is chosen
    # Turns a counterexample into vector lines, given a time limit. None if it finds no way.
    replay: Callable[[Values, float], list[str] | None] = lambda _values, _seconds: None
    quick: bool = True


def same(names: Iterable[str], one: Cycle, other: Cycle) -> Term:
    return every(one[name].equals(other[name]) for name in names)


def same_state(one: State, other: State) -> Term:
    return every(one[name].equals(other[name]) for name in one)

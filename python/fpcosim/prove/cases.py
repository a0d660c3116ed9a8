"""Proves a goal case by case, on several cores, and splits again a case that stalls.

Each split is proved to cover the case that it splits, in every run: that is never saved.
"""

import multiprocessing
import os
import resource
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from fpcosim.prove.aiger import optimised
from fpcosim.prove.blast import Blaster
from fpcosim.prove.case_log import CaseLog, read_plan
from fpcosim.prove.job import Job
from fpcosim.prove.sat import Sat
from fpcosim.prove.solver import Values
from fpcosim.terms import Term, consequences, every, some, substitute, variables_of
from fpcosim.tools import ToolError, Undecided

# CPU-seconds. The whole goal is tried first, as that finds most faults at once, and may
# prove it in the time of a few cases.
SECONDS_UNSPLIT, SECONDS_TO_STALL, SECONDS_TO_RULE_OUT = 15, 60, 1
# A case that cannot be decided waits for the others, which may show a fault; but only so many do.
MOST_PUT_OFF = 8
# Of memory, beyond what the goal took.
BYTES_FOR_ALL, LEAST_BYTES_EACH = 4_000_000_000, 500_000_000

Path = tuple[int, ...]  # a case of each split in turn; () is the whole goal


class Case(NamedTuple):
    name: str
    condition: Term
    is_hard: bool = False  # split it again without trying it


@dataclass(frozen=True)
class Goal:
    """That `truth` cannot hold."""

    name: str
    truth: Term
    splits: Sequence[Sequence[Case]]  # the first, and then those for a case that stalls
    shown: Sequence[Term] = ()  # values are given for the variables of these too
    # If `truth` is looser than what is meant. From a case's condition, a solution in it and some
    # seconds, this gives a real one, or None if the case has none, or raises Undecided.
    confirm: Callable[[Term, Values, float], Values | None] = lambda _case, found, _seconds: found

    @property
    def variables(self) -> list[Term]:
        return variables_of([self.truth, *self.shown])

    def cases_on(self, path: Path) -> list[Case]:
        return [split[n] for split, n in zip(self.splits, path, strict=False)]

    def condition(self, path: Path) -> Term:
        return every(case.condition for case in self.cases_on(path))

    def describe(self, path: Path) -> str:
        return ", ".join(case.name for case in self.cases_on(path)) or "all inputs"


class Outcome(NamedTuple):
    """The case is proved if it has none of the first four."""

    found: list[int] | None = None  # for the goal's variables
    parts: list[int] | None = None  # of the next split, those that cover it
    doubt: str | None = None  # why it is undecided
    error: str | None = None
    seconds: float = 0  # of the processor, its tools' included


def within(condition: Term, truth: Term) -> Term:
    """Both, with what the condition plainly fixes put into the truth."""
    known = consequences(condition)
    for term, level in list(known.items()):
        if term.op == "=" and level.value and term.args[1].op == "constant":
            known[term.args[0]] = term.args[1]
    return substitute(truth, known) & condition


def solve_gates(truth: Term, shown: Sequence[Term], seconds: float) -> Values | None:
    """As solver.satisfy(), but for all the truth's variables too, and in CPU-seconds."""
    gates = Blaster()
    (literal,) = optimised(gates, [gates.truth(truth)], "ifraig -C 200", max(seconds, 600))
    with Sat(gates) as sat:
        sat.require(literal)
        if (is_found := sat.solve([], seconds)) is None:
            raise Undecided(f"CaDiCaL gave no answer in {seconds:g} s")
        if not is_found:
            return None
        return {term: sat.value(gates.word(term)) for term in variables_of([truth, *shown])}


def parts_of(goal: Goal, path: Path, seconds: float) -> list[int]:
    """The cases of the next split that can arise in this one, once they are proved to cover it."""
    split, gates = goal.splits[len(path)], Blaster()
    whole = goal.condition(path)
    with Sat(gates) as sat:
        sat.require(gates.truth(whole))
        parts = [
            n
            for n, case in enumerate(split)
            if sat.solve([gates.truth(case.condition)], SECONDS_TO_RULE_OUT) is not False
        ]
        outside = gates.truth(~some(split[n].condition for n in parts))
        if sat.solve([outside], seconds) is not False:
            raise ToolError(f"the cases of {goal.describe(path)} are not shown to cover it")
    return parts


def attempt(goal: Goal, path: Path, seconds: float, limit: float) -> Outcome:
    """With no `seconds` it is only split."""
    condition, can_split = goal.condition(path), len(path) < len(goal.splits)
    if not seconds:
        return Outcome(parts=parts_of(goal, path, limit))
    found = None
    try:
        if (
            found := solve_gates(within(condition, goal.truth), goal.variables, seconds)
        ) is not None:
            found = goal.confirm(condition, found, seconds)
    except Undecided as error:
        # Smaller cases would have that solution too, but they may have better ones than the whole.
        if can_split and (found is None or not path):
            return Outcome(parts=parts_of(goal, path, limit))
        return Outcome(doubt=str(error))
    if found is None:
        return Outcome()
    return Outcome([found.get(term, 0) for term in goal.variables])


def work(pipe: Connection, task: Callable[[], Outcome], jobs: int) -> None:
    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    most += max(BYTES_FOR_ALL // jobs, LEAST_BYTES_EACH)
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if not 0 <= soft < most:
        resource.setrlimit(resource.RLIMIT_DATA, (most, hard))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that its tools are ended too
    try:
        pipe.send(task()._replace(seconds=sum(os.times()[:4])))
    except (ToolError, Undecided) as error:
        pipe.send(Outcome(error=str(error)))


def outcomes(
    waiting: deque[tuple[Path, float]], jobs: int, task: Callable[[Path, float], Outcome]
) -> Generator[tuple[Path, float, Outcome], None, None]:
    """Runs each in a process of its own, which frees its memory. The queue may grow meanwhile."""
    running: dict[Connection, tuple[BaseProcess, Path, float]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                ours, theirs = multiprocessing.Pipe(duplex=False)
                item = waiting.popleft()
                fork = multiprocessing.get_context("fork")
                started = fork.Process(
                    target=work, args=(theirs, partial(task, *item), jobs), daemon=True
                )
                started.start()
                running[ours] = (started, *item)
                theirs.close()
            ready = wait(list(running))
            for pipe in [pipe for pipe in running if pipe in ready]:
                with pipe:
                    try:
                        outcome = pipe.recv()
                    except EOFError:
                        outcome = Outcome(error="its process was killed, or ran out of memory")
                process, path, seconds = running.pop(pipe)
                process.join()
                yield path, seconds, outcome
    finally:
        for process, _, _ in running.values():
            process.terminate()
            process.join()


def refute_by_cases(job: Job, goal: Goal) -> Values | None:
    """Values for which the goal's truth holds, or None if there are none. In a shard, None speaks
    only of that shard's cases. --timeout is the limit for each case."""
    plan = read_plan(job.folder)
    conditions = [[case.condition for case in split] for split in goal.splits]
    log = CaseLog(plan, goal.name, [goal.truth, *goal.shown], conditions)
    waiting: deque[tuple[Path, float]] = deque()
    undone = put_off = 0

    def is_ours(path: Path) -> bool:
        """Cases are dealt out as soon as they are not hard."""
        cases = goal.cases_on(path)
        depth = next((n + 1 for n, case in enumerate(cases) if not case.is_hard), 0)
        if len(path) == len(goal.splits):
            depth = depth or len(path)
        return not depth or sum(path[:depth]) % plan.shards == plan.shard - 1

    def add(path: Path) -> None:
        nonlocal undone
        if not is_ours(path) or log.recalls("proved", path):
            return
        is_hard = goal.cases_on(path)[-1].is_hard if path else plan.shards > 1
        if len(path) < len(goal.splits) and (is_hard or log.recalls("split", path)):
            waiting.append((path, 0))
        else:
            waiting.append((path, min(SECONDS_TO_STALL if path else SECONDS_UNSPLIT, job.seconds)))
        undone += 1

    add(())
    task = partial(attempt, goal, limit=job.seconds)
    with closing(outcomes(waiting, plan.jobs, task)) as results:
        for path, seconds, outcome in results:
            if outcome.found is not None:
                return dict(zip(goal.variables, outcome.found, strict=True))
            if outcome.error:
                raise ToolError(f"for {goal.describe(path)}: {outcome.error}")
            if outcome.doubt and seconds >= job.seconds:
                raise Undecided(f"for {goal.describe(path)}: {outcome.doubt}")
            if outcome.doubt:
                put_off += 1
                waiting.insert(len(waiting) if put_off <= MOST_PUT_OFF else 0, (path, job.seconds))
                continue
            for n in outcome.parts or ():
                add((*path, n))
            verdict = "proved" if outcome.parts is None else "split"
            log.record(verdict, path, outcome.seconds, goal.describe(path))
            undone -= 1
            total = log.proved + undone
            job.progress(f"{goal.name}: {log.proved} of {total} cases", log.proved / max(total, 1))
    return None

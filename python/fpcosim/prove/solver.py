"""Puts terms to Bitwuzla if it is installed, or else to z3. Only a definite answer counts."""

import os
import re
import subprocess
import threading
from collections.abc import Sequence
from contextlib import closing, suppress

from fpcosim.terms import RELATIONS, Term, cone
from fpcosim.tools import PYTHON_FOLDER, ToolError, Undecided, environment

Values = dict[Term, int]


def name_of(term: Term) -> str:
    return f"(_ bv{term.detail} {term.width})" if term.op == "constant" else f"t{term.serial}"


def definition(term: Term) -> str:
    head, args = f"t{term.serial} () (_ BitVec {term.width})", [name_of(a) for a in term.args]
    if term.op == "variable":
        return f"(declare-fun {head})"
    if term.op == "extract":
        body = f"((_ extract {int(term.detail) + term.width - 1} {term.detail}) {args[0]})"
    elif term.op == "ite":
        body = f"(ite (= {args[0]} #b1) {args[1]} {args[2]})"
    elif term.op == "call":
        body = str(term.detail).format(" ".join(args))
    elif term.op in RELATIONS:
        body = f"(ite ({term.op} {' '.join(args)}) #b1 #b0)"
    else:
        body = f"({term.op} {' '.join(args)})"
    return f"(define-fun {head} {body})"


class Solver:
    """`theory` is SMT-LIB text that `call` terms use. It may have floats of any format, which only
    z3 takes."""

    def __init__(self, theory: str = "") -> None:
        pinned = None if theory else environment()
        self.name = "Bitwuzla" if pinned else "z3"
        command = [os.environ.get("Z3", "z3"), "-smt2", "-in"]
        if pinned:
            command = [
                str(pinned / "bin/python"),
                "-B",
                str(PYTHON_FOLDER / "launch.py"),
                "prove.bitwuzla_shell",
            ]
        pipe = subprocess.PIPE
        try:
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True
            )
        except OSError as error:
            raise ToolError(f"cannot run {self.name}: {error.strerror}") from error
        self.late = False
        self.defined: set[Term] = set()
        self.pending = [f"(set-logic {'QF_BVFP' if theory else 'QF_BV'})", theory]

    def close(self) -> None:
        self.process.kill()
        with suppress(BrokenPipeError), self.process:
            pass

    def time_out(self) -> None:
        self.late = True
        self.process.kill()

    def define(self, roots: Sequence[Term]) -> None:
        new = [term for term in cone(roots) if term.op != "constant" and term not in self.defined]
        self.pending += map(definition, new)
        self.defined.update(new)

    def require(self, truth: Term) -> None:
        self.define([truth])
        self.pending.append(f"(assert (= {name_of(truth)} #b1))")

    def ask(self, command: str) -> str:
        """The first thing said. z3 reports a faulty command and carries on, so that shows here."""
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):
            print(*self.pending, command, file=self.process.stdin, flush=True)
        self.pending = []
        reply = self.process.stdout.readline()
        while reply.count("(") > reply.count(")") and (more := self.process.stdout.readline()):
            reply += more
        return reply.strip()

    def solve(
        self, shown: Sequence[Term], seconds: float, also: Term | None = None
    ) -> Values | None:
        """Values of `shown` that meet all that is required, and `also`; None if there are none.
        After a time-out the solver is of no more use."""
        self.define(shown)
        command = "(check-sat)"
        if also is not None:
            self.define([also])
            self.pending.append(f"(define-fun also{also.serial} () Bool (= {name_of(also)} #b1))")
            command = f"(check-sat-assuming (also{also.serial}))"
        alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self.time_out)
        alarm.start()
        try:
            verdict = self.ask(command)
        finally:
            alarm.cancel()
        if verdict == "unsat":
            return None
        if verdict == "unknown":
            raise Undecided(f"{self.name} gave up")
        if self.late:
            raise Undecided(f"{self.name} gave no answer in {seconds:g} s")
        if verdict != "sat":
            raise ToolError(f"{self.name} failed: {verdict[:500] or 'it was killed'}")
        return {term: self.value_of(term) for term in shown}

    def value_of(self, term: Term) -> int:
        reply = self.ask(f"(get-value ({name_of(term)}))")
        if not (found := re.search(r"#([xb][0-9a-fA-F]+)\)\s*\)$", reply)):
            raise ToolError(f"{self.name} gave no value: {reply[:500]}")
        return int(f"0{found[1]}", 0)


def satisfy(truth: Term, shown: Sequence[Term], seconds: float, theory: str = "") -> Values | None:
    with closing(Solver(theory)) as solver:
        solver.require(truth)
        return solver.solve(shown, seconds)

"""Puts the gates of a graph to CaDiCaL, which keeps what it learns between questions."""

import subprocess
from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress

from fpcosim.prove.aig import AIG_TRUE, Aig
from fpcosim.tools import PYTHON_FOLDER, ToolError

PROGRAM = PYTHON_FOLDER.parents[2] / "libexec/fpcosim/sat"  # from sim/sat/main.c
SATISFIABLE, UNSATISFIABLE = 10, 20


class Sat:
    """The graph may go on growing. The nodes `free` are taken as inputs, though they be gates."""

    def __init__(self, aig: Aig, free: Iterable[int] = ()) -> None:
        self.aig, self.free = aig, set(free)
        self.variables: dict[int, int] = {}  # by node
        self.pending = array("i")
        self.model = b""
        self.core: list[int] = []  # of the assumptions, those that could not all hold
        try:
            self.process = subprocess.Popen(PROGRAM, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise ToolError(f"cannot run {PROGRAM}: {error.strerror}") from error
        self.require(AIG_TRUE)

    def __enter__(self) -> "Sat":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.process.kill()
        with suppress(BrokenPipeError), self.process:
            pass

    def named(self, literal: int) -> int:
        return -self.variables[literal >> 1] if literal & 1 else self.variables[literal >> 1]

    def define(self, literals: Sequence[int]) -> list[int]:
        """Gives the solver all that the literals are made of, and returns its names for them."""
        new, waiting = set(), [literal >> 1 for literal in literals]
        while waiting:
            if (node := waiting.pop()) not in self.variables and node not in new:
                new.add(node)
                waiting += (literal >> 1 for literal in self.fanins_of(node))
        for node in sorted(new):
            gate = self.variables[node] = len(self.variables) + 1
            if fanins := self.fanins_of(node):
                a, b = map(self.named, fanins)
                self.pending.extend((-gate, a, 0, -gate, b, 0, gate, -a, -b, 0))
        return list(map(self.named, literals))

    def fanins_of(self, node: int) -> tuple[int, ...]:
        return () if node in self.free else self.aig.fanins[node] or ()

    def require(self, *clause: int) -> None:
        """From now on, one of these literals is true."""
        names = self.define(clause)
        self.pending.extend((*names, 0))

    def solve(self, assumed: Sequence[int], seconds: float, conflicts: int = -1) -> bool | None:
        """Whether these literals can all be true. None if it takes more CPU time or conflicts."""
        assert self.process.stdin
        names, limit = self.define(assumed), int(min(max(seconds, 0) * 1000, 2**31 - 1))
        head = array("i", (len(self.variables), len(self.pending), len(names), conflicts, limit))
        with suppress(BrokenPipeError):
            self.process.stdin.write(head + self.pending + array("i", names))
            self.process.stdin.flush()
        self.pending = array("i")
        (verdict,) = self.receive(1)
        if verdict == SATISFIABLE:
            self.model = self.receive(len(self.variables))
        elif verdict == UNSATISFIABLE:
            in_core = self.receive(len(assumed))
            self.core = [literal for literal, is_in in zip(assumed, in_core, strict=True) if is_in]
        return {SATISFIABLE: True, UNSATISFIABLE: False}.get(verdict)

    def receive(self, count: int) -> bytes:
        assert self.process.stdout
        if len(reply := self.process.stdout.read(count)) < count:
            raise ToolError("CaDiCaL was killed, or ran out of memory")
        return reply

    def value(self, word: Sequence[int]) -> int:
        """In the last solution, lowest bit first. An input that had no part in it is 0; a gate must
        have been defined by then."""
        total = 0
        for bit, literal in enumerate(word):
            variable = self.variables.get(literal >> 1, 0)
            is_known = 0 < variable <= len(self.model)
            assert is_known or not self.fanins_of(literal >> 1)
            total |= ((self.model[variable - 1] if is_known else 0) ^ literal & 1) << bit
        return total

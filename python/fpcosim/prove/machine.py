"""One clock of a design in its harness as gates, and ABC's model checker on those."""

import math
import re
import signal
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from fpcosim.prove.aig import AIG_FALSE, AIG_TRUE
from fpcosim.prove.aiger import as_aiger
from fpcosim.prove.blast import Blaster, Word
from fpcosim.prove.circuit import Circuit
from fpcosim.tools import ToolError, Undecided, abc_program, run

CHECK = "read in.aig; strash; scleanup; dc2; write_aiger shrunk.aig; {}; write_cex -a out.cex"
# The first leaves out registers until it needs them, which suits control that reads some data.
ABSTRACTING, WHOLE, SHORTEST = "pdr -t", "pdr", "pdr -q"
# It proves nothing, but wide tags and data do not slow its search for a short run.
BOUNDED = "bmc3 -F 40"

Levels = dict[int, int]  # by node


@dataclass(frozen=True)
class Pair:
    """Some signals on two clocks."""

    one: Word
    other: Word
    differs: Word


class Machine:
    """Gates are made only for what is asked about. A flip-flop is an input node of the graph."""

    def __init__(self, circuit: Circuit, ties: Mapping[str, int], from_zero: bool) -> None:
        self.gates, state = Blaster(), circuit.any_state("now")
        self.cycle = circuit.cycle(state, ties, "now")
        self.following = self.cycle.next_state()
        initial = circuit.power_on_state() if from_zero else circuit.initial_state(state)
        self.places: dict[int, tuple[str, int]] = {}  # of each flip-flop: its register and bit
        self.initial: dict[int, int] = {}  # a level, or itself
        for register, term in state.items():
            for bit, (now, first) in enumerate(
                zip(self.gates.word(term), self.gates.word(initial[register]), strict=True)
            ):
                self.places[now >> 1], self.initial[now >> 1] = (register, bit), first
        self.wishes = {port: self.word(port) for port in circuit.inputs if port not in ties}

    def word(self, port: str) -> Word:
        return self.gates.word(self.cycle[port])

    def bit(self, port: str) -> int:
        return self.word(port)[0]

    def next_of(self, node: int) -> int:
        register, bit = self.places[node]
        return self.gates.word(self.following[register])[bit]

    def cone(self, roots: Iterable[int]) -> list[int]:
        """The nodes that the roots read, on this clock or through flip-flops."""
        seen, waiting = set(), [root >> 1 for root in roots]
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                reads = (self.next_of(node),) if node in self.places else self.gates.fanins[node]
                waiting += (literal >> 1 for literal in reads or ())
        return sorted(seen)

    def tied(self, **levels: int) -> Levels:
        return {self.wishes[port][0] >> 1: level for port, level in levels.items()}

    def a_clock_later(self, roots: Iterable[int]) -> dict[int, int]:
        """The replacements that give the roots on the next clock, if the wishes stay."""
        return {n: self.next_of(n) for n in self.gates.inputs_of(roots) if n in self.places}

    def compare(self, roots: Word, one: Mapping[int, int], other: Mapping[int, int]) -> Pair:
        """The roots under two sets of replacements. A gate differs only if one of its inputs does.
        Saying so lets a solver see at once that two copies of a multiplier agree."""
        gates, images = self.gates, {0: (AIG_FALSE, AIG_FALSE, AIG_FALSE)}
        for node in filter(None, gates.cone(roots)):
            if fanins := gates.fanins[node]:
                (a1, b1, d1), (a2, b2, d2) = (images[literal >> 1] for literal in fanins)
                left, right = fanins[0] & 1, fanins[1] & 1
                a, b = gates.and_(a1 ^ left, a2 ^ right), gates.and_(b1 ^ left, b2 ^ right)
                may_differ = gates.or_(d1, d2)
            else:
                a, b, may_differ = one.get(node, 2 * node), other.get(node, 2 * node), AIG_TRUE
            images[node] = (a, b, may_differ and gates.and_(may_differ, gates.xor(a, b)))
        return Pair(
            [images[root >> 1][0] ^ root & 1 for root in roots],
            [images[root >> 1][1] ^ root & 1 for root in roots],
            [images[root >> 1][2] for root in roots],
        )

    def as_aiger(self, bad: int, allowed: int) -> tuple[list[int], bytes]:
        """Also the node of each input. A flip-flop's is for its value at power-on."""
        gates = self.gates
        leaves = [node for node in self.cone([bad, allowed]) if node and not gates.fanins[node]]
        flops = [node for node in leaves if node in self.places]
        inputs = [n for n in leaves if n not in self.places or self.initial[n] > AIG_TRUE]
        started, strayed, *latches = (gates.new_input() for _ in range(len(flops) + 2))
        values, following = {}, [AIG_TRUE, gates.or_(strayed, allowed ^ 1)]
        for node, latch in zip(flops, latches, strict=True):
            first = self.initial[node]
            values[node] = gates.mux(started, latch, first) if first > AIG_TRUE else latch ^ first
            following.append(self.next_of(node) ^ (first == AIG_TRUE))
        roots = gates.substitute([*following, gates.and_(bad, following[1] ^ 1)], values)
        nodes = [*inputs, *(latch >> 1 for latch in (started, strayed, *latches))]
        return inputs, as_aiger(gates, nodes, roots, len(following))

    def find_run(
        self, bad: int, allowed: int, seconds: float, method: str = WHOLE
    ) -> list[Levels] | None:
        """The inputs on each clock of a run from power-on, if there is one, in which `allowed` is
        always true and `bad` is at the end. `seconds` are of processor time."""
        if bad == AIG_FALSE:
            return None
        inputs, aiger = self.as_aiger(bad, allowed)
        with TemporaryDirectory() as name:
            (Path(name) / "in.aig").write_bytes(aiger)
            limit = ["prlimit", f"--cpu={math.ceil(seconds)}"]
            done = run([*limit, abc_program(), "-c", CHECK.format(method)], Path(name))
            if "Property proved" in done.stdout or is_never_high(Path(name) / "shrunk.aig"):
                return None
            if failed := re.search(r"was asserted in frame (\d+)", done.stdout):
                lines = (Path(name) / "out.cex").read_text().split("\n")[1 : int(failed[1]) + 2]
                return [
                    dict(zip(inputs, map(int, line[: len(inputs)]), strict=True)) for line in lines
                ]
        if (
            re.search("UNDECIDED|No output asserted", done.stdout)
            or done.returncode == -signal.SIGKILL
        ):
            raise Undecided("ABC gave up")
        raise ToolError(f"ABC failed: {(done.stdout + done.stderr).strip()[-500:]}")

    def play(self, inputs: Sequence[Levels], words: Mapping[str, Word]) -> list[dict[str, int]]:
        """The value of each word on each clock of such a run. An input that it lacks is zero."""
        nodes = self.cone(bit for word in words.values() for bit in word)
        state = {
            n: inputs[0].get(n, int(self.initial[n] == AIG_TRUE)) for n in nodes if n in self.places
        }
        clocks = []
        for given in inputs:
            levels = given | state
            for node in nodes:
                if fanins := self.gates.fanins[node]:
                    a, b = fanins
                    levels[node] = (levels[a >> 1] ^ a) & (levels[b >> 1] ^ b) & 1
                else:
                    levels.setdefault(node, 0)
            clocks.append({name: value_of(word, levels) for name, word in words.items()})
            state = {node: value_of([self.next_of(node)], levels) for node in state}
        return clocks


def value_of(word: Word, levels: Levels) -> int:
    return sum((levels[literal >> 1] ^ literal & 1) << bit for bit, literal in enumerate(word))


def is_never_high(aiger: Path) -> bool:
    """Whether its one output is the constant 0, which some ABCs' `pdr` calls undecided."""
    lines = aiger.read_bytes().split(b"\n") if aiger.exists() else []
    head = re.fullmatch(rb"aig \d+ \d+ (\d+) 1 \d+", lines[0]) if lines else None
    return head is not None and lines[int(head[1]) + 1 : -1][:1] == [b"0"]

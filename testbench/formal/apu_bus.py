"""The bus rules of am9511a_core, as fpmodel/am9511_core.h states them.

Each rule is about one clock edge, and is proved from any state of the whole core, so it holds
whatever the microprogram does.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from proof import Claim, Proof, Values, same, same_state

from fpcosim.prove.circuit import Circuit, Cycle
from fpcosim.terms import TRUE, Term, concat, ite, variable

# The bits of a `raw apu` line, from the top.
RAW_PINS = ("rst_i", "svack_i", "eack_i", "command_i", "write_i", "read_i", "data_i")
REPLAY_DEPTHS = (4, 12)
SETTLING_CLOCKS = 8


@dataclass(frozen=True)
class Rule:
    when: Term
    then: Term
    example: Term = TRUE  # a case of the rule that must be possible


def rules(now: Cycle, after: Cycle) -> dict[str, Rule]:
    reset, read, write, command = now["rst_i"], now["read_i"], now["write_i"], now["command_i"]
    eack, svack = now["eack_i"], now["svack_i"]
    pause, busy, end, svreq = now["pause_o"], now["busy_o"], now["end_o"], now["svreq_o"]
    access = (read | write) & ~pause
    reads = access & ~write
    starts = ~reset & ~busy & write & command
    finishes = ~reset & busy & ~after["busy_o"]
    carries_on = ~reset & ~finishes
    reads_after = after["read_i"] & ~after["write_i"]
    data, written, held = now["data_o"], now["data_i"], now["command_q"]
    stack, pointer = "stack.bytes_q", "stack.pointer_q"

    return {
        "PAUSE is high just when a busy chip is asked for more than its status": Rule(
            TRUE, pause.equals(busy & (write | read & ~command)), pause
        ),
        "the data output is zero except in a read": Rule(~reads, data.equals(0), pause),
        "the status reads 80 just while the chip is busy": Rule(
            reads & command, ite(busy, data.equals(0x80), data < 0x80), busy
        ),
        "only a command makes the chip busy": Rule(
            ~busy, after["busy_o"].equals(starts), after["busy_o"]
        ),
        "a command is kept until the next is taken": Rule(
            TRUE, after["command_q"].equals(ite(starts, written, held)), pause
        ),
        "a byte that is pushed is the next to be read": Rule(
            ~reset & ~busy & write & ~command & reads_after & ~after["command_i"],
            after["data_o"].equals(written),
        ),
        "an idle chip's stack changes only by a data access": Rule(
            ~reset & ~busy & (command | ~access), same([stack, pointer], now, after), starts
        ),
        "END rises as a command ends": Rule(finishes, after["end_o"], eack & access),
        "END otherwise holds until EACK or an access": Rule(
            carries_on, after["end_o"].equals(end & ~eack & ~access), after["end_o"]
        ),
        "SVREQ takes bit 7 of a command as it ends": Rule(
            finishes, after["svreq_o"].equals(held[7]), svack & after["svreq_o"]
        ),
        "SVREQ otherwise holds until SVACK": Rule(
            carries_on, after["svreq_o"].equals(svreq & ~svack), after["svreq_o"]
        ),
        "reset ends a command, and releases END and SVREQ": Rule(
            reset, ~(after["busy_o"] | after["end_o"] | after["svreq_o"]), busy & end & svreq
        ),
        "reset clears the status": Rule(
            reset & reads_after & after["command_i"], after["data_o"].equals(0), data.differs(0)
        ),
        "reset zeroes the stack pointer, and the bytes only if the chip is busy": Rule(
            reset, after[pointer].equals(0) & after[stack].equals(ite(busy, 0, now[stack])), write
        ),
    }


def from_power_up(core: Circuit, name: str, _values: Values, seconds: float) -> list[str] | None:
    """A counterexample's state may be out of reach, so look for a short way to break the rule."""
    for depth in REPLAY_DEPTHS:
        cycles = core.run(core.initial_state(core.any_state()), [{"original_i": 0}] * (depth + 1))
        cases = [rules(now, after)[name] for now, after in pairwise(cycles)]
        pins = {str(n): concat(*(cycle[pin] for pin in RAW_PINS)) for n, cycle in enumerate(cycles)}
        claim = Claim([], [rule.when.implies(rule.then) for rule in cases], shown=pins)
        if values := claim.refute(seconds):
            # Reading the whole stack brings a fault in it out to the pins.
            return [f"raw apu {pins:04X}" for pins in values.values()] + ["bus read data"] * 16
    return None


def paused_access(core: Circuit) -> Claim:
    now = core.cycle(core.any_state(), {}, "now")
    unlike: dict[str, Term | int] = {"read_i": 0, "write_i": 0, "data_i": variable("other data", 8)}
    left_alone = core.cycle(core.any_state(), unlike, "now")
    return Claim(
        [now["pause_o"], now["busy_o"]],  # the second follows, and spares the solver
        [same_state(now.next_state(), left_alone.next_state())],
        [now["write_i"], ~now["write_i"]],
    )


def idle_settles(core: Circuit) -> Claim:
    """fpcosim-z80 relies on this to skip idle clocks: see SETTLING_CLOCKS in sim/z80."""
    quiet = {port: 0 for port in core.inputs if port not in ("clk_i", "tick_i", "original_i")}
    first, *_, settled, last = core.run(core.any_state(), [quiet] * (SETTLING_CLOCKS + 1))
    return Claim(
        [~first["busy_o"]],
        [same_state(settled.next_state(), last.next_state())],
        [~same_state(core.any_state(), first.next_state())],
    )


def apu_proofs(core: Circuit) -> Iterator[Proof]:
    for name, rule in rules(*core.run(core.any_state(), [{}, {}])).items():
        claim = partial(Claim, [rule.when], [rule.then], [rule.example])
        yield Proof(f"apu: {name}", claim, partial(from_power_up, core, name))
    name = "apu: an access has no effect while PAUSE is high"
    yield Proof(name, partial(paused_access, core), quick=False)
    name = f"apu: after {SETTLING_CLOCKS} idle clocks, more change no register"
    yield Proof(name, partial(idle_settles, core), quick=False)

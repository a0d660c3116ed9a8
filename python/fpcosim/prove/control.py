"""Proves that the harness never finds a fault in a design's handshake, under any traffic.

That holds only in the states that follow a reset, so it is put to ABC's model checker.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from fpcosim.prove.aig import AIG_FALSE, AIG_TRUE
from fpcosim.prove.blast import Word
from fpcosim.prove.circuit import Circuit, is_of_design
from fpcosim.prove.job import Job
from fpcosim.prove.machine import ABSTRACTING, BOUNDED, SHORTEST, WHOLE, Levels, Machine
from fpcosim.prove.sat import Sat
from fpcosim.prove.transaction import OFFERED
from fpcosim.tools import Undecided

TIES = {"any_state_i": 0, "any_unused_i": 1, "offer_flags_i": 0}

FAULTS = {
    "undue": "out_valid can be high with no result due",
    "withdrawn": "a result can go before out_ready takes it",
    "crowded": "more than {SLOTS} operations can be in flight",
    "changed": "a result can change while it waits for out_ready",
    "moved": "the outputs can change while `stall` is high",
    "starved": "nothing may be taken or answered for {PATIENCE} clocks, with nothing in the way",
}

# Of each clock of a run, as sim/formal/control.c reads them.
STROBES = {
    "running": "running_o",
    "flush": "dut_flush_o",
    "stall": "dut_stall_o",
    "out_ready": "dut_out_ready_o",
    "in_valid": "dut_in_valid_o",
    "taken": "taken_o",
}
PINS = (*STROBES.values(), *OFFERED)
OUTPUTS = ("dut_result_o", "dut_flags_o", "dut_out_tag_o")
PLAIN_SECONDS = 20

Run = list[dict[str, Any]]


@dataclass(frozen=True)
class Fault:
    fault: str  # of FAULTS
    reason: str
    runs: list[Run]  # each shows it; the first is the likeliest to do so on the simulation


@dataclass(frozen=True)
class Check:
    name: str
    bad: int
    later: dict[int, int] = field(default_factory=dict)  # if it looks at the next clock too


def machine_of(job: Job, circuit: Circuit, timed: bool) -> Machine:
    return Machine(circuit, TIES | {"timed_i": timed}, job.starts_from_zero)


def checked_outputs(job: Job, machine: Machine) -> tuple[Word, Word]:
    """The bits of a result, and whether each is looked at."""
    masks = [machine.word("checked_bits_o"), machine.word("checked_flags_o")]
    masks.append([AIG_TRUE] * job.parameters["TAG_BITS"])
    words = zip(map(machine.word, OUTPUTS), masks, strict=True)
    pairs = [pair for word, mask in words for pair in zip(word, mask, strict=False) if pair[1]]
    return [bit for bit, _ in pairs], [mask for _, mask in pairs]


def stillness_checks(job: Job, machine: Machine) -> Iterator[Check]:
    """The harness compares the outputs with copies of them, which defeats a model checker. These
    compare the outputs with those of the next state. In a freeze, a result that waits is followed
    as it would show if the freeze ended."""
    if not job.can_be_held_up:
        return
    gates, (outputs, masks) = machine.gates, checked_outputs(job, machine)
    strobes = ("valid_o", "running_o", "dut_flush_o", "dut_stall_o", "assumed_o")
    roots = [*map(machine.bit, strobes), *outputs]
    later = machine.a_clock_later([*roots, *(bit for pin in PINS for bit in machine.word(pin))])

    thawed = machine.tied(stall_i=0)
    wishes = {bit >> 1: gates.new_input() for word in machine.wishes.values() for bit in word}
    if (stays := machine.bit("stays_o")) and job.parameters["CAN_STALL"]:
        pair = machine.compare(roots, thawed, later | wishes | thawed)
        valid, running, flush, _, assumed = pair.other[: len(strobes)]
        differs = gates.some(map(gates.and_, pair.differs[len(strobes) :], masks))
        bad = gates.every([stays, valid, running, flush ^ 1, assumed, differs])
        yield Check("changed", bad, later | wishes | thawed)
    if job.parameters["CAN_FREEZE"]:
        pair = machine.compare(roots, {}, later)
        differs = gates.some(map(gates.and_, pair.differs[len(strobes) :], masks))
        moved = gates.or_(pair.differs[0], gates.and_(roots[0], differs))
        yield Check("moved", gates.and_(machine.bit("dut_stall_o"), moved), later)


def allowed_for(machine: Machine, check: Check) -> int:
    """After a crowd the harness has lost track, so it is ruled out by itself."""
    crowded = machine.bit("crowded_o") if check.name != "crowded" else AIG_FALSE
    return machine.gates.and_(machine.bit("assumed_o"), crowded ^ 1)


def run_of(job: Job, machine: Machine, check: Check, inputs: list[Levels]) -> Run:
    pins = {pin: machine.word(pin) for pin in PINS}
    clocks = machine.play(inputs, pins)
    if check.later:
        later = {pin: machine.gates.substitute(word, check.later) for pin, word in pins.items()}
        clocks.append(machine.play(inputs, later)[-1])
    return [
        job.step(*(clock[pin] for pin in OFFERED))
        | {name: bool(clock[pin]) for name, pin in STROBES.items()}
        for clock in clocks
    ]


def plain_traffic(machine: Machine) -> int:
    """What `pipe` lines can say exactly."""
    flush, stall, out_ready, in_valid, reset = (
        machine.bit(f"dut_{pin}_o") for pin in ("flush", "stall", "out_ready", "in_valid", "rst")
    )
    clashes = [(stall, out_ready ^ 1), (flush, in_valid), (flush, reset)]
    clashes.append((machine.bit("must_reset_o"), out_ready ^ 1))
    return machine.gates.some(machine.gates.and_(*clash) for clash in clashes) ^ 1


def fault_of(job: Job, machine: Machine, check: Check, inputs: list[Levels], method: str) -> Fault:
    plain = machine.gates.and_(allowed_for(machine, check), plain_traffic(machine))
    try:
        plainer = machine.find_run(check.bad, plain, min(PLAIN_SECONDS, job.seconds), method)
    except Undecided:
        plainer = None
    runs = [run_of(job, machine, check, run) for run in (plainer, inputs) if run]
    return Fault(check.name, FAULTS[check.name].format(**job.parameters), runs)


def first_fault(job: Job, machine: Machine, checks: list[Check]) -> Fault | None:
    """Each gets a short time first, so that a hard proof does not hide an easy fault."""
    for share, method in (
        (1 / 60, ABSTRACTING),
        (1 / 20, BOUNDED),
        (1 / 10, WHOLE),
        (1, ABSTRACTING),
    ):
        undecided: list[Check] = []
        for check in checks:
            job.progress(f"control: asking if {FAULTS[check.name].format(**job.parameters)}")
            seconds = share * job.seconds
            try:
                if inputs := machine.find_run(
                    check.bad, allowed_for(machine, check), seconds, method
                ):
                    again = BOUNDED if method == BOUNDED else SHORTEST
                    return fault_of(job, machine, check, inputs, again)
            except Undecided:
                undecided.append(check)
        checks = undecided
    if checks:
        doubt = FAULTS[checks[0].name].format(**job.parameters)
        raise Undecided(f"ABC could not tell in {job.seconds:g} s whether {doubt}")
    return None


def keeps_time(job: Job, circuit: Circuit) -> bool:
    """Whether each result is shown to come at its operation's latency, not counting the clocks in
    which the design is frozen or a result waits. That is far easier than counting operations."""
    machine = machine_of(job, circuit, timed=True)
    faults = ("undue_o", "mistimed_o", "crowded_o", "withdrawn_o", "starved_o")
    job.progress("control: asking if the latency is fixed")
    try:
        bad = machine.gates.some(map(machine.bit, faults))
        return not machine.find_run(bad, machine.bit("assumed_o"), max(job.seconds / 20, 5))
    except Undecided:
        return False


def keeps_order(job: Job, circuit: Circuit) -> bool:
    """Whether results are shown to come in order, in a harness that is IN_ORDER."""
    machine = machine_of(job, circuit, timed=False)
    job.progress("control: asking if results come in order")
    try:
        check = Check("undue", machine.bit("undue_o"))
        return not machine.find_run(
            check.bad, allowed_for(machine, check), max(job.seconds / 20, 5)
        )
    except Undecided:
        return False


def prove_control(job: Job, circuit: Circuit, is_timed: bool) -> Fault | None:
    """`is_timed` is from keeps_time()."""
    machine = machine_of(job, circuit, is_timed)
    names = () if is_timed else ("undue", "withdrawn", "crowded", "starved")
    checks = [Check(name, machine.bit(f"{name}_o")) for name in names]
    return first_fault(job, machine, [*checks[:3], *stillness_checks(job, machine), *checks[3:]])


def moves_as_one(job: Job, circuit: Circuit) -> bool:
    """Whether, in any state, a clock in which the design is frozen or its result waits changes
    nothing, and out_ready matters in no other. Then, without those clocks, any run is one that
    nothing holds up."""
    if not job.can_be_held_up:
        return True
    machine = machine_of(job, circuit, timed=True)
    gates, bit = machine.gates, machine.bit
    seen = [*checked_outputs(job, machine)[0], bit("valid_o"), bit("taken_o")]
    flops = [n for n in machine.cone(seen) if is_of_design(machine.places.get(n, ("", 0))[0])]
    following = list(map(machine.next_of, flops))
    blocked = gates.or_(bit("dut_stall_o"), gates.and_(bit("valid_o"), bit("dut_out_ready_o") ^ 1))
    changes = gates.some([bit("taken_o"), *map(gates.xor, following, (2 * n for n in flops))])

    roots = [bit("assumed_o"), bit("valid_o"), bit("taken_o"), *following]
    differs = gates.some(machine.compare(roots, {}, machine.tied(out_ready_i=1)).differs)
    bad = gates.mux(blocked, changes, differs)
    with Sat(gates) as sat:
        given = [bit("running_o"), bit("dut_flush_o") ^ 1, bit("assumed_o")]
        return sat.solve([*given, bad], job.seconds / 20) is False

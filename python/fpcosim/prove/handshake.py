"""Proves that out_valid is high just when a result is due, and that every offer is taken.

That holds only in the states that follow a reset, so it is put to ABC's model checker.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from fpcosim.prove.job import OPERAND_PORTS, Job, Step
from fpcosim.tools import ToolError, Undecided, abc_program, run, run_yosys

TO_GATES = (
    "read_json design.json; {start}read_verilog -sv handshake.v; hierarchy -top handshake; proc; "
    "flatten; opt_expr; opt_clean; techmap; opt_expr; opt_clean; dffunmap; aigmap; "
    "setundef -undriven -anyseq; opt_clean; write_aiger -zinit -map handshake.map handshake.aig"
)
CHECK = "read handshake.aig; strash; scleanup; pdr -q; write_cex -a handshake.cex"

VARIABLE_LATENCY = "a proof needs a fixed latency for each operation, but "
FAULTS = {
    "spurious": "out_valid can be high with no result due",
    "mistimed": VARIABLE_LATENCY + "a result can come early, late or never",
    "crowded": VARIABLE_LATENCY + "the design can take one that has to wait for another's result",
    "starved": "in_ready can stay low for {patience} clocks, though out_ready is high",
}


@dataclass(frozen=True)
class Fault:
    reason: str
    steps: list[Step]


def patience(job: Job) -> int:
    return 2 * max(job.latencies) + 32


def monitor(job: Job) -> str:
    def table(values: list[int]) -> str:
        return "{" + ", ".join(f"8'd{value}" for value in reversed(values)) + "}"

    macros = {
        "OPERATIONS": len(job.operations),
        "LONGEST": max(job.latencies),
        "RESET_CLOCKS": job.reset_clocks,
        "PATIENCE": patience(job),
        "HOLDS": int(job.holds),
        "IN_ORDER": int(not job.tag_bits),
        "LATENCIES": table(job.latencies),
        **{
            f"{port.upper()}_BITS": table(job.operand_bits(n))
            for n, port in enumerate(OPERAND_PORTS)
        },
    }
    defines = "".join(f"`define {name} {value}\n" for name, value in macros.items())
    return defines + Path(__file__).with_name("handshake.v").read_text()


def ports_in(folder: Path, side: str) -> dict[int, tuple[str, int]]:
    """By its place in the AIGER file, the port and bit of each input or output."""
    lines = (line.split() for line in (folder / "handshake.map").read_text().splitlines())
    return {int(words[1]): (words[3], int(words[2])) for words in lines if words[0] == side}


def offers_in(job: Job, folder: Path) -> list[Step]:
    """What the counterexample wants to offer in each clock after reset."""
    inputs = ports_in(folder, "input")
    frames = re.findall(r"^[01]+", (folder / "handshake.cex").read_text(), re.MULTILINE)[1:]
    steps: list[Step] = []
    for levels in frames[job.reset_clocks :]:
        ports = dict.fromkeys((port for port, _ in inputs.values()), 0)
        for index, (port, bit) in inputs.items():
            ports[port] |= int(levels[index]) << bit
        place = ports["new_op"] if ports["new_op"] < len(job.operations) else 0
        operands = [ports[f"new_{port}"] for port in OPERAND_PORTS]
        steps.append(job.step(place, operands) if ports["wants"] else {"idle": 1})
    return steps


def prove_handshake(job: Job, folder: Path) -> Fault | None:
    """`folder` has the design.json of reading.py."""
    (folder / "handshake.v").write_text(monitor(job))
    run_yosys(TO_GATES.format(start="setundef -zero -init; " * job.starts_from_zero), folder)
    said = run([abc_program(), "-c", CHECK], folder, job.seconds).stdout
    if "Property proved" in said:
        return None
    if failed := re.search(r"Output (\d+) of miter .* was asserted in frame", said):
        name, _ = ports_in(folder, "output")[int(failed[1])]
        return Fault(FAULTS[name].format(patience=patience(job)), offers_in(job, folder))
    if "UNDECIDED" in said:
        raise Undecided("ABC cannot decide the handshake")
    raise ToolError(f"ABC failed on the handshake: {said.strip()[-500:]}")

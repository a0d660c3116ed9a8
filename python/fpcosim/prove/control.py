"""Proves that the harness never finds a fault in a design's handshake.

That holds only in the states that follow a reset, so it is put to ABC's model checker.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fpcosim.prove.circuit import Circuit
from fpcosim.prove.job import DRAIN, Job, Step
from fpcosim.prove.transaction import UNDISTURBED, step_of, steps_of
from fpcosim.read.yosys.contract import keep_outputs, tie
from fpcosim.read.yosys.reading import save
from fpcosim.tools import ToolError, Undecided, abc_program, run, run_yosys

TO_GATES = (
    "read_json control.json; {start}opt_expr; opt_clean; techmap; opt_expr; opt_clean; dffunmap; "
    "aigmap; setundef -undriven -anyseq; opt_clean; write_aiger -zinit -map control.map control.aig"
)
CHECK = "read control.aig; strash; scleanup; pdr -q; write_cex -a control.cex"

TIES = UNDISTURBED | {"any_state_i": 0}

# The harness's other faults need traffic that those ties rule out.
VARIABLE_LATENCY = "a proof needs a fixed latency for each operation, but "
FAULTS = {
    "undue_o": "out_valid can be high with no result due",
    "mistimed_o": VARIABLE_LATENCY + "a result can come early, late or never",
    "crowded_o": VARIABLE_LATENCY + "the design can take one that has to wait for another's result",
    "starved_o": "in_ready can stay low for {PATIENCE} clocks, though out_ready is high",
}


@dataclass(frozen=True)
class Fault:
    reason: str
    steps: list[Step]


def ports_in(folder: Path, side: str) -> dict[int, tuple[str, int]]:
    """By its index in the AIGER file, the port and bit of each input or output."""
    lines = (line.split() for line in (folder / "control.map").read_text().splitlines())
    return {int(words[1]): (words[3], int(words[2])) for words in lines if words[0] == side}


def counterexample_in(folder: Path, job: Job, circuit: Circuit) -> list[Step]:
    inputs, wishes = ports_in(folder, "input"), []
    for levels in re.findall(r"^[01]+", (folder / "control.cex").read_text(), re.MULTILINE)[1:]:
        ports = dict.fromkeys(circuit.inputs, 0)
        for index, (port, bit) in inputs.items():
            ports[port] = ports.get(port, 0) | int(levels[index]) << bit
        wishes.append(ports | TIES)
    cycles = circuit.run(circuit.power_on_state(), wishes)
    # No line gives the inputs in a reset, or an idle clock's operation, so those are offered too.
    idle = [cycle for cycle in cycles if cycle["dut_in_valid_o"].value == 0]
    latest = [step_of(job, cycle, {}) for cycle in idle[-job.longest_latency - 1 :]]
    return [*steps_of(job, cycles, {}), DRAIN, *latest]


def prove_control(job: Job, harnessed: Any, folder: Path) -> Fault | None:
    tied = json.loads(json.dumps(harnessed))  # far quicker than deepcopy
    tie(tied, TIES)
    keep_outputs(tied, list(FAULTS))
    save(tied, folder / "control.json")
    run_yosys(TO_GATES.format(start="setundef -zero -init; " * job.starts_from_zero), folder)
    said = run([abc_program(), "-c", CHECK], folder, job.seconds).stdout
    if "Property proved" in said:
        return None
    if failed := re.search(r"Output (\d+) of miter .* was asserted in frame", said):
        name, _ = ports_in(folder, "output")[int(failed[1])]
        steps = counterexample_in(folder, job, Circuit(harnessed))
        return Fault(FAULTS[name].format(**job.parameters), steps)
    if "UNDECIDED" in said:
        raise Undecided("ABC cannot decide the handshake")
    raise ToolError(f"ABC failed on the handshake: {said.strip()[-500:]}")

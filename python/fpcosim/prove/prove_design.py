"""Answers one question of `fpcosim check --prove`; sim/formal/proof.c asks them.

    prove_design.py FOLDER precheck   reads the design, and proves its handshake
    prove_design.py FOLDER rare       finds vectors for the design's rarest conditions
    prove_design.py FOLDER INDEX      proves that operation of the list, in all its modes

FOLDER has job.json, and the preprocessed sources in simulated.sv and, unless synthesis is
ignored, synthesised.sv. The answer
goes to answer.json there. Exit status: 0 answered; 2 the request or the design is at fault; 3 a
tool failed, timed out or gave up; 130 interrupted. Standard error gives the cause.
"""

import json
import signal
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from fpcosim.prove.circuit import Circuit, same_logic
from fpcosim.prove.control import prove_control
from fpcosim.prove.job import Job, read_job
from fpcosim.prove.rare import rare_vectors
from fpcosim.prove.results import prove_results, why_out_of_reach
from fpcosim.read.yosys.contract import in_harness, read_contract
from fpcosim.read.yosys.reading import module_in, read_module
from fpcosim.read.yosys.source_text import Text, read_text
from fpcosim.tools import ToolError, Undecided, UsageError, exit_status

# Each reading that must be right has a folder, and words for a fault that only it has.
READINGS = {
    "simulated": "",
    "hinted": "where synthesis obeys unique, priority, full_case or parallel_case, ",
    "synthesised": "in the text that synthesis sees, by `ifdef SYNTHESIS and translate_off, ",
}


def read_into(folder: Path, text: Text) -> Circuit:
    folder.mkdir()
    return Circuit(read_module(text, folder))


def first_difference(one: Text, other: Text) -> str | None:
    def lines(text: Text) -> dict[tuple[str, str], None]:
        pairs = zip(text.places, text.code.split("\n"), strict=True)
        return dict.fromkeys(
            (place, "".join(line.split())) for place, line in pairs if line.strip()
        )

    ours, theirs = lines(one), lines(other)
    return next(
        (p for p, line in ours | theirs if ((p, line) in ours) != ((p, line) in theirs)), None
    )


def read_if_other(folder: Path, text: Text, known: Circuit) -> Circuit:
    """A reading is kept only if its logic differs from one that is known."""
    circuit = read_into(folder, text)
    if same_logic(known, circuit):
        (folder / "design.json").unlink()
    return circuit


def read_for_synthesis(job: Job, text: Text, circuit: Circuit) -> None:
    hinted = read_text(job.folder / "simulated.sv", hinted=True)
    if hinted != text:
        circuit = read_if_other(job.folder / "hinted", hinted, circuit)
    if not (job.folder / "synthesised.sv").exists():
        return
    synthesised = read_text(job.folder / "synthesised.sv", hinted=True, translated=True)
    if place := first_difference(hinted, synthesised):
        try:
            read_if_other(job.folder / "synthesised", synthesised, circuit)
        except UsageError as error:
            raise UsageError(
                f"synthesis sees other text than a simulator does, first at {place}, and that "
                f"cannot be read; --ignore synthesis proves only what a simulator sees. {error}"
            ) from error


def precheck(job: Job) -> dict[str, Any]:
    text = read_text(job.folder / "simulated.sv")
    circuit = read_into(job.folder / "simulated", text)
    read_for_synthesis(job, text, circuit)
    read_contract(vars(job), job.folder)

    circuit = circuit_of(job, "simulated")
    reasons = {task.op_indices: why_out_of_reach(job, task, circuit) for task in job.tasks()}
    by_index = {index: reason for indices, reason in reasons.items() for index in indices}
    answer: dict[str, Any] = {"out_of_reach": [by_index[n] for n in range(len(job.operations))]}
    for name in readings(job) if job.has_control else ():
        if fault := prove_control(job, harnessed(job, name), job.folder / name):
            return answer | asdict(fault) | {"reason": READINGS[name] + fault.reason}
    return answer


def readings(job: Job) -> list[str]:
    return [name for name in READINGS if (job.folder / name / "design.json").exists()]


def harnessed(job: Job, reading: str) -> Any:
    return in_harness(module_in(job.folder / reading / "design.json"), vars(job), job.folder)


def circuit_of(job: Job, reading: str) -> Circuit:
    return Circuit(harnessed(job, reading))


def prove(job: Job, op_index: int) -> dict[str, Any]:
    task = next(task for task in job.tasks() if op_index in task.op_indices)
    for name in readings(job):
        if found := prove_results(job, task, circuit_of(job, name)):
            return asdict(found) | {"only": READINGS[name].removesuffix(", ")}
    return {"proved": task.op_indices}


def main() -> int:
    folder, question = Path(sys.argv[1]), sys.argv[2]
    job = read_job(folder)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the solver is ended too
    try:
        if question == "rare":
            answer = {"steps": rare_vectors(job, circuit_of(job, "simulated"))}
        else:
            answer = precheck(job) if question == "precheck" else prove(job, int(question))
    except (UsageError, ToolError, Undecided) as error:
        return exit_status(error)
    except KeyboardInterrupt:
        return 130
    (folder / "answer.json").write_text(json.dumps(answer))
    return 0

"""Answers one question of `fpcosim check --prove`; sim/formal/proof.c asks them.

    prove_design.py FOLDER FD precheck        reads the design, and says what is out of reach
    prove_design.py FOLDER FD rare            finds vectors for the design's rarest conditions
    prove_design.py FOLDER FD timing          says if the latency is fixed, and if stalls stop all
    prove_design.py FOLDER FD timed           proves the rest of the handshake, if it is fixed
    prove_design.py FOLDER FD untimed N M     proves the handshake, with N slots and a patience of M
    prove_design.py FOLDER FD any-state INDEX proves that operation of the list, in all its modes
    prove_design.py FOLDER FD alone INDEX     the same, only when it runs alone after power-on

FOLDER has job.json, and the preprocessed sources in simulated.sv and, unless synthesis is
ignored, synthesised.sv. Progress is shown on the file descriptor FD. The answer
goes to answer.json in FOLDER. Exit status: 0 answered; 2 the request or the design is at fault; 3 a
tool failed, timed out or gave up; 130 interrupted. Standard error gives the cause.
"""

import json
import resource
import signal
import sys
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from fpcosim.prove.circuit import Circuit, same_logic
from fpcosim.prove.control import keeps_order, keeps_time, moves_as_one, prove_control
from fpcosim.prove.job import Job, read_job
from fpcosim.prove.progress import shown_on
from fpcosim.prove.rare import rare_vectors
from fpcosim.prove.results import (
    Counterexample,
    is_right_in_any_state,
    prove_alone,
    why_out_of_reach,
)
from fpcosim.prove.solver import satisfy
from fpcosim.prove.undisturbed import undisturbed
from fpcosim.read.yosys.assumption import check_assumptions
from fpcosim.read.yosys.contract import in_harness, read_contract
from fpcosim.read.yosys.reading import module_in, read_module
from fpcosim.read.yosys.source_text import Text, read_text
from fpcosim.tools import ToolError, Undecided, UsageError, exit_status

# For each process. This one and a solver or ABC then stay under 8 GB together.
MOST_BYTES = 3_900_000_000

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


def ruled_out(job: Job, circuit: Circuit) -> int | None:
    """An operation that the assumptions never let run alone."""
    for task in job.tasks() if job.assumptions else ():
        given = undisturbed(job, task, circuit).given
        for op_index in task.op_indices:
            if satisfy(given & task.op_index.equals(op_index), [], job.seconds) is None:
                return op_index
    return None


def precheck(job: Job) -> dict[str, Any]:
    job.progress("reading the design")
    check_assumptions(vars(job), job.folder)
    text = read_text(job.folder / "simulated.sv")
    circuit = read_into(job.folder / "simulated", text)
    read_for_synthesis(job, text, circuit)
    read_contract(vars(job), job.folder)

    circuit = circuit_of(job, "simulated")
    reasons = {task.op_indices[0]: why_out_of_reach(task.operation) for task in job.tasks()}
    firsts = {index: task.op_indices[0] for task in job.tasks() for index in task.op_indices}
    tasks = [firsts[index] for index in range(len(job.operations))]
    return {
        "tasks": tasks,
        "out_of_reach": [reasons[first] for first in tasks],
        "ruled_out": ruled_out(job, circuit),
    }


def readings(job: Job) -> list[str]:
    return [name for name in READINGS if (job.folder / name / "design.json").exists()]


def circuit_of(job: Job, reading: str, contract: Path | None = None) -> Circuit:
    design = module_in(job.folder / reading / "design.json")
    return Circuit(in_harness(design, vars(job), contract or job.folder))


def rare(job: Job) -> dict[str, Any]:
    job.progress("looking for rare conditions")
    return {"steps": rare_vectors(job, circuit_of(job, "simulated"))}


def timing(job: Job) -> dict[str, Any]:
    circuits = [circuit_of(job, name) for name in readings(job)]
    is_timed = not job.has_control or all(keeps_time(job, circuit) for circuit in circuits)
    is_rigid = is_timed and all(moves_as_one(job, circuit) for circuit in circuits)
    return {"is_timed": is_timed, "is_rigid": is_rigid}


def control(job: Job, contract: Path | None = None) -> dict[str, Any]:
    for name in readings(job):
        if fault := prove_control(job, circuit_of(job, name, contract), is_timed=not contract):
            return asdict(fault) | {"reason": READINGS[name] + fault.reason}
    return {}


def untimed_control(job: Job, slots: str, patience: str) -> dict[str, Any]:
    job = replace(
        job, parameters={**job.parameters, "SLOTS": int(slots), "PATIENCE": int(patience)}
    )
    (contract := job.folder / "untimed").mkdir(exist_ok=True)
    if job.parameters["TAG_BITS"]:
        read_contract(vars(job) | {"parameters": {**job.parameters, "IN_ORDER": 1}}, contract)
        if all(keeps_order(job, circuit_of(job, name, contract)) for name in readings(job)):
            return control(job, contract)
    read_contract(vars(job), contract)
    return control(job, contract)


def prove(job: Job, op_index: str, *, alone: bool) -> dict[str, Any]:
    task = next(task for task in job.tasks() if int(op_index) in task.op_indices)
    job.progress(f"proving {task.operation.format.name} {task.operation.kind}")
    for name in readings(job):
        found = (prove_alone if alone else is_right_in_any_state)(job, task, circuit_of(job, name))
        if isinstance(found, Counterexample):
            return asdict(found) | {"only": READINGS[name].removesuffix(", ")}
        if found is False:
            return {"needs_history": True}
    return {}


QUESTIONS: dict[str, Callable[..., dict[str, Any]]] = {
    "precheck": precheck,
    "rare": rare,
    "timing": timing,
    "timed": control,
    "untimed": untimed_control,
    "any-state": partial(prove, alone=False),
    "alone": partial(prove, alone=True),
}


def main() -> int:
    job, (descriptor, question, *arguments) = read_job(Path(sys.argv[1])), sys.argv[2:]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the solver is ended too
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if not 0 <= soft < MOST_BYTES:
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, hard))
    try:
        with shown_on(int(descriptor)):
            answer = QUESTIONS[question](job, *arguments)
    except (UsageError, ToolError, Undecided) as error:
        return exit_status(error)
    except MemoryError:
        return exit_status(Undecided(f"it needs more than {MOST_BYTES / 1e9:g} GB of memory"))
    except KeyboardInterrupt:
        return 130
    (job.folder / "answer.json").write_text(json.dumps(answer))
    return 0

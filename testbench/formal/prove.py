"""Prove the RTL for all inputs. Needs PYTHONPATH and DESCRIBE as `make prove` sets them."""

import argparse
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from answers import compare_answers, convert_answers
from apu_bus import apu_proofs
from arithmetic_pins import arithmetic_pin_proofs
from pipelines import handshake_proofs
from proof import Proof
from units import Pipeline, read_circuit

from fpcosim.tools import ToolError, Undecided, UsageError, exit_status

TOPS = {
    "compare": "fp_compare",
    "convert": "fp_convert",
    "arithmetic": "fp_arithmetic",
    "apu": "am9511a_core",
}


@dataclass(frozen=True)
class Outcome:
    verdict: str
    status: int
    note: str = ""
    lines: tuple[str, ...] = ()


def attempt(proof: Proof, seconds: float) -> Outcome:
    try:
        values = proof.claim().prove(seconds)
    except (Undecided, ToolError) as error:
        return Outcome("UNDECIDED", 3, str(error))
    if values is None:
        return Outcome("proved", 0)
    try:
        lines = proof.replay(values, seconds)
    except (Undecided, ToolError) as error:
        return Outcome("FAILED", 1, f"no lines that replay it were found: {error}")
    if lines is None:
        return Outcome("FAILED", 1, "no short sequence of lines reaches the state that breaks it")
    return Outcome("FAILED", 1, lines=tuple(lines))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    for unit in TOPS:
        parser.add_argument(f"--{unit}", nargs="+", required=True, metavar="FILE")
    parser.add_argument("--only", default="", help="run the proofs whose name has these words")
    parser.add_argument("--quick", action="store_true", help="leave out the slow proofs")
    parser.add_argument("--turn", type=int, help="run one slow proof; each next number, the next")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for each query")
    parser.add_argument("--output", type=Path, required=True, help="a folder for counterexamples")
    return parser.parse_args()


def proofs_of(unit: str, files: list[str]) -> list[Proof]:
    circuit = read_circuit(files, TOPS[unit])
    if unit == "apu":
        return list(apu_proofs(circuit))
    pipeline = Pipeline(unit, circuit)
    answers = {
        "compare": compare_answers,
        "convert": convert_answers,
        "arithmetic": arithmetic_pin_proofs,
    }[unit]
    return [*handshake_proofs(pipeline), *answers(pipeline)]


def chosen_proofs(options: argparse.Namespace) -> list[Proof]:
    # A name starts with its unit, so words that do too spare Yosys the others.
    units = [unit for unit in TOPS if options.only.startswith(unit)] or list(TOPS)
    proofs = [
        proof
        for unit in units
        for proof in proofs_of(unit, getattr(options, unit))
        if options.only in proof.name and (proof.quick or not options.quick)
    ]
    if options.turn is not None:
        slow = [proof for proof in proofs if not proof.quick]
        proofs = slow and [slow[options.turn % len(slow)]]
    if not proofs:
        raise UsageError(f"no proof that was chosen has '{options.only}' in its name")
    return proofs


def run(options: argparse.Namespace) -> int:
    def timed(proof: Proof) -> tuple[Outcome, float]:
        started = time.monotonic()
        return attempt(proof, options.timeout), time.monotonic() - started

    proofs = chosen_proofs(options)
    options.output.mkdir(parents=True, exist_ok=True)
    for stale in options.output.glob("counterexample-*.vec"):
        stale.unlink()
    failures = []
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for proof, (outcome, seconds) in zip(proofs, pool.map(timed, proofs), strict=True):
            print(f"{outcome.verdict:9} {seconds:5.1f} s  {proof.name}", flush=True)
            if outcome.status:
                failures.append(outcome.status)
            if outcome.note:
                print(f"    {outcome.note}")
            if outcome.lines:
                path = options.output / f"counterexample-{len(failures)}.vec"
                path.write_text("\n".join([f"# {proof.name}", *outcome.lines, ""]))
                print(*(f"    {line}" for line in outcome.lines), sep="\n")
                print(f"    replay: fpcosim diff {path}")
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"{len(proofs) - len(failures)} proved, {len(failures)} failed")
    return min(failures, default=0)


def main() -> int:
    try:
        return run(parse_arguments())
    except (UsageError, ToolError, OSError) as error:
        return exit_status(error)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())

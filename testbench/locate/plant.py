"""Plants random one-line faults in our own designs, and ranks each among --locate's suspects."""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FIRST_FEW, TARGET = 5, 0.75


@dataclass(frozen=True)
class Design:
    folder: str
    files: str
    options: tuple[str, ...]


SMALL = ("-G", "ExponentBits=4", "-G", "FractionBits=5")


def combinational(top: str, op: str) -> Design:
    files = f"{top}.sv float_unpack.sv float_round.sv float_finish.sv"
    options = ("--top", top, "--op", f"riscv e4m5_{op}", "--latency", "0", "--tie", "fault=0")
    shifter = "" if op == "mul" else " float_shift.sv"
    return Design("testbench/designs", files + shifter, (*options, *SMALL))


COMBINATIONAL = (
    combinational("float_add", "add"),
    combinational("float_mul", "mul"),
    combinational("float_fma", "mulAdd"),
)
SEQUENTIAL = (
    Design(
        "examples/divider", "divider.sv divider_round.sv", ("--binding", "divider.binding", *SMALL)
    ),
    Design(
        "examples/fused_unit",
        "fused_unit.sv fused_operand.sv fused_multiplier.sv fused_rounder.sv fused_stage.sv",
        ("--binding", "fused_unit.binding", *SMALL),
    ),
    Design(
        "examples/half_fpu", "half_fpu.sv half_multiplier.sv", ("--binding", "half_fpu.binding")
    ),
)

# Slips of an operator, a negation, a constant or an index. Ranges of declarations are left alone.
SLIPS = (
    (r" && ", " || "),
    (r" \|\| ", " && "),
    (r" & ", " | "),
    (r" \| ", " & "),
    (r" \^ ", " | "),
    (r" \+ ", " - "),
    (r" - ", " + "),
    (r" == ", " != "),
    (r" != ", " == "),
    (r" < ", " <= "),
    (r" > ", " >= "),
    (r" >= ", " > "),
    (r" << ", " >> "),
    (r" >> ", " << "),
    (r"!(?=[\w(])", ""),
    (r"'b0(?=[01]*\b)", "'b1"),
    (r"'b1\b", "'b0"),
    (r"\[0\]", "[1]"),
    (r"(?<=== )[1-4]\b", "0"),
    (r" (&&|\|\|) !?[\w.]+(?=[;)])", ""),
)
NO_LOGIC = re.compile(
    r"\s*(module|input|output|parameter|localparam|typedef|for|logic|wire unused)\b"
)


@dataclass(frozen=True)
class Fault:
    file: str
    line: int
    text: str


def mended(source: Path) -> str:
    """Without the bug that half_fpu has for the tutorial."""
    return source.read_text().replace(
        "|aligned[9:0];", "|aligned[9:0] || aligned << shift != product;"
    )


def faults_of(design: Design) -> list[list[Fault]]:
    """For each line that can have any. The tests' own switch, `fault`, is tied off."""
    by_line = []
    for file in design.files.split():
        for number, whole in enumerate(mended(ROOT / design.folder / file).split("\n"), 1):
            code = whole.partition("//")[0]
            hidden = re.sub(
                r"\[[^]]*:[^]]*\]|(&&|\|\|)? ?fault [=!]= \d+( &&)?",
                lambda m: "#" * len(m[0]),
                code,
            )
            faults = [
                Fault(file, number, code[: found.start()] + slip + code[found.end() :])
                for pattern, slip in SLIPS
                for found in re.finditer(pattern, hidden)
            ]
            if faults and not NO_LOGIC.match(code) and "triggered =" not in code:
                by_line.append(faults)
    return by_line


def check(program: Path, design: Design, fault: Fault) -> Any:
    """The first kind of failure. None if the design is refused, or still passes."""
    with TemporaryDirectory() as name:
        folder = Path(shutil.copytree(ROOT / design.folder, Path(name, "design")))
        for source in folder.glob("half_multiplier.sv"):
            source.write_text(mended(source))
        lines = (folder / fault.file).read_text().split("\n")
        lines[fault.line - 1] = fault.text
        (folder / fault.file).write_text("\n".join(lines))
        for binding in folder.glob("*.binding"):
            binding.write_text(binding.read_text().replace("f32_", "e4m5_"))
        sources = [] if "--binding" in design.options else design.files.split()
        options = ["--count", "8000", "--jobs", "1", "--locate", "--json", "report.json"]
        command = [program, "check", *sources, *design.options, *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        kinds = json.loads((folder / "report.json").read_text())["kinds"]
        return kinds[0] if done.returncode == 1 and kinds else None


def rank_one(program: Path, seed: int, number: int) -> int:
    """From 1, or 0 if the line is no suspect. Odd numbers are in sequential designs."""
    design = (COMBINATIONAL, SEQUENTIAL)[number % 2][number // 2 % 3]
    draws, by_line = random.Random(f"{seed} {number}"), faults_of(design)
    for _ in range(len(by_line)):
        fault = draws.choice(draws.choice(by_line))
        if kind := check(program, design, fault):
            break
    else:
        sys.exit(f"no fault in {design.folder} made it fail")
    lines = [(Path(one["file"]).name, one["line"]) for one in kind["suspects"]]
    place = (fault.file, fault.line)
    rank = lines.index(place) + 1 if place in lines else 0
    said = rank or ("-" if lines else "none")
    where = f"{fault.file}:{fault.line}: {fault.text.strip()}"
    print(f"{number:3} {said:>4}  {where}  # {kind['differs']}", flush=True)
    return rank


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    asked = parser.parse_args()
    with ThreadPoolExecutor(asked.jobs) as pool:
        one = partial(rank_one, asked.program.resolve(), asked.seed)
        ranks = list(pool.map(one, range(asked.faults)))
    for name, some in (("combinational", ranks[::2]), ("sequential", ranks[1::2]), ("all", ranks)):
        found = sum(0 < rank <= FIRST_FEW for rank in some)
        print(f"{name}: {found} of {len(some)} in the first five, and {some.count(1)} first")
    return found < TARGET * len(ranks)


if __name__ == "__main__":
    sys.exit(main())

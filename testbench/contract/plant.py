"""Plants random one-line faults in units.sv, and holds every engine to the others and to the truth.

The truth is a run of every input, the unused ones too. It settles a fault in the datapath. One in
the control may need some traffic that it lacks, so there only a failure counts against a proof.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

SOURCE = Path(__file__).with_name("units.sv").read_text().split("\n")
PROTOCOLS = {
    "tags": ["--tags=2"],
    "hold": ["--hold"],
    "pipeline": ["--latency=2"],
    "handshake": [],
    "combinational": [],
}
OPERATIONS = {"riscv e3m3_add rne": 0, "riscv e3m3_add rdn": 0, "riscv e3m3_lt": 1}
FAULTS_IN_A_BUILD = 12

# A harmless vector takes the place of the stimulus, so that a proof must find a fault itself.
ENGINES = {
    "truth": ["--vectors=every.vec"],
    "simulation": ["--count=30000"],
    "sweep": ["--sweep=all all"],
    "grade": ["--count=300", "--grade", "--timeout=1"],
    "gates": ["--vectors=one.vec", "--prove"],
    "solver": ["--vectors=one.vec", "--prove", "--no-netlist"],
}
PROOFS = ("gates", "solver")
DISTURBED = re.compile(r"^ *pipe (reset|stall|flush|freeze)", re.MULTILINE)

ASSIGNMENT = re.compile(r"( *(?:wire (?:\[\d+:0\] )?\w+ =|\w+ <=) )(.*);")
SWAPS = [("&&", "||"), ("==", "!="), (" + ", " - "), (" < ", " <= "), (" > ", " >= "), ("!", "")]


@dataclass(frozen=True)
class Fault:
    line: int
    expression: str
    is_in_datapath: bool


def lines_of(module: str) -> list[int]:
    start = next(n for n, line in enumerate(SOURCE) if line.startswith(f"module {module} "))
    return [
        n for n in range(start, SOURCE.index("endmodule", start)) if ASSIGNMENT.match(SOURCE[n])
    ]


def mistakes(right: str, names: list[str], chance: random.Random) -> Iterator[list[str]]:
    """A list for each kind of mistake."""

    def each(pattern: str, new: str) -> list[str]:
        found = (m for m in re.finditer(pattern, right) if m[0] != new)
        return [right[: m.start()] + new + right[m.end() :] for m in found]

    pairs = [*SWAPS, *((new, old) for old, new in SWAPS if new)]
    yield [wrong for old, new in pairs for wrong in each(re.escape(old) + "(?!=)", new)]
    yield each(r"(?<=d)\d+|(?<= )\d+\b(?!')", str(chance.randrange(4)))
    yield each(r"(?<!')\b[a-z_]+\b(?!\[)", chance.choice(names))
    rare = f"{{a, b}} == 14'd{chance.getrandbits(14)}"
    also = chance.choice(["1", "c", "round == 3", chance.choice(names) + " != 0"])
    yield [f"({right}) ^ ({rare} && {also})"]


def draw_fault(protocol: str, chance: random.Random) -> Fault:
    is_in_datapath = chance.random() < 0.6
    lines = lines_of("datapath" if is_in_datapath else protocol)
    line = chance.choice(lines)
    # Only what is declared above, so that there is no loop.
    earlier = " ".join(SOURCE[n] for n in lines if n < line)
    names = ["a", "b", "c", "round", *re.findall(r"(\w+) <?= ", earlier)]
    found = ASSIGNMENT.match(SOURCE[line])
    assert found
    kinds = [kind for kind in mistakes(found[2], names, chance) if kind]
    return Fault(line, chance.choice(chance.choice(kinds)), is_in_datapath)


def with_faults(faults: list[Fault]) -> str:
    lines = list(SOURCE)
    for number, fault in enumerate(faults, 1):
        wrong = rf"\1fault == {number} ? ({fault.expression}) : (\2);"
        lines[fault.line] = ASSIGNMENT.sub(wrong, lines[fault.line])
    return "\n".join(lines)


def every_input(chance: random.Random) -> str:
    lines = []
    for name, compares in OPERATIONS.items():
        for mode, c, a, b in product(range(5 if compares else 1), (0, 1), range(128), range(128)):
            idle = "pipe idle 1\n" if chance.random() < 0.2 else ""
            lines.append(f"{idle}pipe set c={c} round={mode}\n{name} {a:02X} {b:02X}\n")
    chance.shuffle(lines)
    return "".join(lines)


def is_on_netlist(said: dict[str, str]) -> bool:
    """Whether an operation that is wrong was swept there, where its unused inputs are free."""
    wrong = re.findall(r"^ +#\d+ (riscv \w+)", said["truth"], re.MULTILINE)
    return any(re.search(rf"^{name} .*on its netlist", said["sweep"], re.M) for name in wrong)


def contradictions(fault: Fault | None, status: dict[str, int], said: dict[str, str]) -> list[str]:
    found = [f"{name} ended with {code}" for name, code in status.items() if code not in range(4)]
    failed = [name for name in ENGINES if status[name] == 1 and not DISTURBED.search(said[name])]
    for proof in (name for name in PROOFS if status[name] == 0):
        found += [f"{proof} proved it, and {name} failed it" for name in failed]
        found += [f"{proof} proved it against the truth"] * (status["truth"] != 0)
    if fault is None:
        found += [f"{name} rejects the right design" for name in ENGINES if status[name]]
    elif fault.is_in_datapath and status["truth"] <= 1:
        exact = (*PROOFS, "sweep") if is_on_netlist(said) else PROOFS
        found += [f"{name} is not the truth" for name in exact if status[name] != status["truth"]]
        found += [
            f"{name} says more than the truth" for name in ENGINES if status[name] > status["truth"]
        ]
    return found


def run_engines(
    fpcosim: Path, folder: Path, protocol: str, number: int
) -> tuple[dict[str, int], dict[str, str]]:
    command = [
        str(fpcosim),
        "check",
        "units.sv",
        f"--top={protocol}",
        f"--tie=fault={number}",
        "--jobs=1",
    ]
    for name, compares in OPERATIONS.items():
        command += [f"--op={name}", f"--tie=compares={compares}"]
    status, said = {}, {}
    for name, options in ENGINES.items():
        done = subprocess.run(
            [*command, *PROTOCOLS[protocol], *options],
            cwd=folder,
            text=True,
            capture_output=True,
            check=False,
        )
        status[name], said[name] = done.returncode, done.stdout + done.stderr
    return status, said


def plan(count: int, chance: random.Random) -> Iterator[tuple[str, list[Fault]]]:
    """Builds of each protocol in turn."""
    left = Counter(list(PROTOCOLS)[n % len(PROTOCOLS)] for n in range(count))
    while left := +left:
        for protocol in left:
            size = min(left[protocol], FAULTS_IN_A_BUILD)
            left[protocol] -= size
            yield protocol, [draw_fault(protocol, chance) for _ in range(size)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fpcosim", type=lambda path: Path(path).resolve())
    parser.add_argument("--faults", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--right", action="store_true", help="also run each design with no fault")
    asked = parser.parse_args()
    chance = random.Random(asked.seed)
    tally: Counter[str] = Counter()
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "every.vec").write_text(every_input(chance))
        (folder / "one.vec").write_text("riscv e3m3_lt 00 00\n")
        for protocol, faults in plan(asked.faults, chance):
            (folder / "units.sv").write_text(with_faults(faults))
            for number, fault in [(0, None)] * asked.right + list(enumerate(faults, 1)):
                status, said = run_engines(asked.fpcosim, folder, protocol, number)
                what = f"units.sv:{fault.line + 1}: {fault.expression}" if fault else "no fault"
                print(
                    *(f"{e} {code}" for e, code in status.items()),
                    f"{protocol}, {what}",
                    sep="  ",
                    flush=True,
                )
                tally.update(
                    [("proved", "refuted", "refused", "undecided")[status["gates"] % 4]]
                    if fault
                    else []
                )
                if found := contradictions(fault, status, said):
                    tally["contradictions"] += 1
                    print(
                        "CONTRADICTION: " + "; ".join(found),
                        *(f"-- {e}\n{text}" for e, text in said.items()),
                        sep="\n",
                    )
    contradicted = tally.pop("contradictions", 0)
    counts = ", ".join(f"{n} {word}" for word, n in tally.items())
    print(f"{asked.faults} faults ({counts}), {contradicted} with a contradiction")
    return int(bool(contradicted))


if __name__ == "__main__":
    sys.exit(main())

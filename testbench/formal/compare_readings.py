"""compare_readings.py FILE: holds the prover's reading of the module `constructs` to Verilator's.

Values of the input `x` are each held for a clock. Each output bit must then be the simulation's, or
else be undefined in the prover's reading; an output named sure_* may not be undefined. It works in
the current folder, and needs the folder `python` on PYTHONPATH.
"""

import os
import random
import subprocess
import sys
from collections.abc import Iterator
from itertools import accumulate
from operator import and_
from pathlib import Path
from unittest.mock import patch

from units import read_circuit

from fpcosim.prove.circuit import Circuit
from fpcosim.read.yosys.reading import OWN_FRONT_END
from fpcosim.terms import Term, cone, evaluate, variable

STRIDE = 7
FIRST_WITHOUT_SPILL = 32
GUESSES = 200  # at the undefined values, of which the first are all zeros and all ones


def simulate(source: str, circuit: Circuit) -> dict[str, list[int]]:
    shown = "".join(f'printf("%d ", top.{port});' for port in circuit.outputs)
    Path("main.cpp").write_text(
        '#include "Vconstructs.h"\nint main() { Vconstructs top;'
        f"for (int x = 0; x < {1 << circuit.inputs['x']}; x++) {{ top.x = x;"
        f'for (int clk : {{0, 1}}) {{ top.clk_i = clk; top.eval(); }} {shown} puts(""); }} }}'
    )
    build = [
        "verilator",
        "--cc",
        "--exe",
        "--build",
        "-O3",
        "-Wno-fatal",
        "-Wno-lint",
        "-Wno-style",
    ]
    build += ["-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0", "--prefix", "Vconstructs"]
    subprocess.run([*build, source, "main.cpp"], check=True, stdout=subprocess.DEVNULL)
    lines = subprocess.check_output(["obj_dir/Vconstructs"], text=True).splitlines()
    rows = [list(map(int, line.split())) for line in lines]
    return {port: [row[n] for row in rows] for n, port in enumerate(circuit.outputs)}


def first_fault(port: str, output: Term, x: Term, simulated: list[int]) -> str | None:
    ordered, chance = list(cone([output])), random.Random(1)
    undefined = [term for term in ordered if term.op == "variable" and term is not x]

    def guesses(value: int, count: int) -> Iterator[int]:
        for guess in range(count if undefined else 1):
            width = chance.choice([3, 128])  # an address must be small to matter
            given = {t: -guess if guess < 2 else chance.getrandbits(width) for t in undefined}
            yield evaluate(ordered, given | {x: value})[output]

    for value, wanted in list(enumerate(simulated))[::STRIDE]:
        if port.startswith("sure_") and value >= FIRST_WITHOUT_SPILL:
            agrees = all(read == wanted for read in guesses(value, 2))
        else:
            never_right = accumulate((read ^ wanted for read in guesses(value, GUESSES)), and_)
            agrees = 0 in never_right
        if not agrees:
            read = next(guesses(value, 1))
            return f"{port}: for x = {value:X}, Verilator gives {wanted:X} and the prover {read:X}"
    return None


def agrees(reader: str, circuit: Circuit, simulated: dict[str, list[int]]) -> bool:
    x = variable("x", circuit.inputs["x"])
    cycle = circuit.run(circuit.any_state(), [{"x": x}] * 2)[-1]
    faults = [first_fault(port, cycle[port], x, simulated[port]) for port in circuit.outputs]
    print(*filter(None, faults), f"{reader}: {faults.count(None)} of {len(faults)} agree", sep="\n")
    return not any(faults)


def main(source: str) -> int:
    whole = read_circuit([source], "constructs")
    simulated = simulate(source, whole)
    right = agrees("slang", whole, simulated)
    with patch("fpcosim.read.yosys.reading.SLANG", OWN_FRONT_END):
        right &= agrees("pyosys", read_circuit(["-DPLAIN", source], "constructs"), simulated)
    with patch.dict(os.environ, FPCOSIM_PROVER_ENV=""):
        right &= agrees("yosys", read_circuit(["-DPLAIN", source], "constructs"), simulated)
    return 0 if right else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

"""figures.py FPCOSIM: the CPU time of sweeping, grading and proving the designs in ../designs."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

DESIGNS = Path(__file__).resolve().parent.parent / "designs"
DIVIDER = DESIGNS.parents[1] / "examples/divider/divider.binding"
FUSED = DESIGNS.parents[1] / "examples/fused_unit/fused_unit.binding"
HALF = ("-GExponentBits=5", "-GFractionBits=10")


def check(fpcosim, kind, operation, *options, defines=()):
    design = [f"-I{DESIGNS}", f"{DESIGNS}/float_{kind}.sv", "--top", f"float_{kind}"]
    design += ["--tie", "fault=0", "--op", f"riscv {operation}", "--jobs", "1", *defines]
    design += HALF if operation.startswith("f16") else ()
    return timed(fpcosim, design, *options)


def timed(fpcosim, design, *options):
    """The JSON report of a run that passes, and its CPU-seconds once the design is compiled."""
    with tempfile.TemporaryDirectory() as folder:

        def run(*words):
            command = [fpcosim, "check", *design, *words]
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
            return os.times().children_user + os.times().children_system

        before = run("--count", "5000")
        seconds = run(*options, "--json", "report.json") - before
        return json.loads(Path(folder, "report.json").read_text()), seconds


def main(fpcosim):
    rates = []
    for place, options in {
        "its gates": ["--sweep", "all all"],
        "Verilator": ["--sweep", "all 0x0..0xFFFF/31", "--no-netlist"],
    }.items():
        report, seconds = check(fpcosim, "mul", "f16_mul rne", *options)
        rates.append(report["passed"] / seconds / 1e6)
        print(f"f16_mul on {place}: {report['passed']} pairs in {seconds:.0f} CPU-s,", end=" ")
        print(f"{rates[-1]:.0f} million a second", flush=True)
    print(f"The gates are {rates[0] / rates[1]:.0f} times as fast")

    pipeline = ["--binding", FUSED, "--only", "f32_mulAdd", "--jobs", "1"]
    for name, run in {
        "combinational": partial(check, fpcosim, "fma", "f32_mulAdd"),
        "pipelined": partial(timed, fpcosim, pipeline),
    }.items():
        gates, rtl = (
            count / run("--dut", device, "--count", str(count))[1] / 1e6
            for device, count in (("gates", 200_000_000), ("rtl", 30_000_000))
        )
        print(f"A {name} f32_mulAdd with --dut gates: {gates:.1f} million a second,", end=" ")
        print(f"{gates / rtl:.1f} times as fast", flush=True)

    report, seconds = check(fpcosim, "fma", "f32_mulAdd", "--grade")
    counts = (f"{report['grade'][key]} {key}" for key in ("faults", "no_effect", "undecided"))
    print(f"f32_mulAdd graded in {seconds:.0f} CPU-s: {', '.join(counts)}", flush=True)

    for kind, operation in (("add", "f32_add"), ("mul", "f32_mul"), ("fma", "f32_mulAdd")):
        _, seconds = check(fpcosim, kind, operation, "--count", "100000", "--prove")
        print(f"{operation} proved in five modes in {seconds:.0f} CPU-s", flush=True)
    booth = ("-DBOOTH=4", "-DPREFIX")
    _, seconds = check(fpcosim, "mul", "f32_mul", "--count", "100000", "--prove", defines=booth)
    print(f"f32_mul with a Booth array proved in five modes in {seconds:.0f} CPU-s", flush=True)
    for operation in ("f32_div", "f32_sqrt"):
        design = ["--binding", DIVIDER, "--only", operation, "--jobs", "1"]
        _, seconds = timed(fpcosim, design, "--count", "100000", "--prove")
        print(
            f"{operation} proved in five modes, with its control, in {seconds:.0f} CPU-s",
            flush=True,
        )


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]))

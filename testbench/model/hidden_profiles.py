"""hidden_profiles.py FPCOSIM SEED COUNT: checks devices that follow random profiles as `riscv`.

Each is `fpcosim eval` with its profile swapped. The profile that `check` prints must then pass,
and have no more words than the hidden one.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

BASES = ["arm", "x86", "riscv", "mips-2008", "mips-legacy", "powerpc", "x87"]
NANS = ["7FFFFFFF", "7FBFFFFF", "7F800001", "7FC00001", "7FA00000"]
# No operation below shows the first four; the others change a line's fields, or what it may name.
LEFT_OUT = (
    "+trap +e4m3-nan +fp8-nans +minnum +box +compare +unsigned-nan +unsigned-high +unsigned-low"
)
OPERATIONS = ["f16_{add,sub,mul,negMulAdd,min,to_i16}", "f32_to_f16", "f16x2_div"]


def hidden_profile(fpcosim, draw):
    listed = subprocess.check_output([fpcosim, "list", "rules"], text=True).splitlines()
    rules = dict(line.split()[0].split("=") for line in listed)
    names = [*list(rules)[: list(rules).index("+step")], "+default-nan", "+invalid-nan"]
    profile = draw.choice(BASES)
    for rule in draw.sample([name for name in names if name not in LEFT_OUT.split()], 5):
        value = draw.choice(rules[rule].split("|")[1:])
        profile += f"{rule}={draw.choice(NANS) if value == 'HEX' else value}"
    return profile


def check(fpcosim, hidden, stated, operations, *options):
    device = f"exec:sed 's/^[^ ]*/{hidden}/' | '{fpcosim}' eval - | sed 's/^[^ ]*/{stated}/'"
    named = [f"--op={operation}" for operation in operations]
    command = [fpcosim, "check", "--dut", device, *named, "--json", "report.json", *options]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    return ran, json.loads(Path("report.json").read_text())


def is_found(fpcosim, hidden):
    stated = [f"riscv {name}" for name in OPERATIONS]
    ran, report = check(fpcosim, hidden, "riscv", stated, "--count=20000")
    if len(report["profiles"]) != 1 or report["profiles"][0]["wrong"]:
        print(f"{hidden} was not found:\n{ran.stdout[-600:]}{ran.stderr}")
        return False
    fit = report["profiles"][0]
    ran, _ = check(fpcosim, hidden, fit["profile"], fit["operations"], "--count=100000", "--seed=2")
    print(f"{hidden} as {fit['profile']}, from {fit['tried']} answers: status {ran.returncode}")
    return ran.returncode == 0 and fit["profile"].count("+") <= hidden.count("+")


def main(fpcosim, seed, count):
    draw = random.Random(int(seed))
    found = sum(is_found(fpcosim, hidden_profile(fpcosim, draw)) for _ in range(int(count)))
    print(f"{found} of {count} were found")
    return found != int(count)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""ruled_lines.py FPCOSIM: prints vector lines under random rules, as +RULE=VALUE sets them."""

import random
import subprocess
import sys

KINDS = {
    1: "sqrt roundToInt class neg abs to_i8 to_ui16 to_e5m2 to_e5m2ieee to_tf32 to_i16q16 "
    "to_i8_modular nextUp nextDown logB recipEstimate rsqrtEstimate",
    2: "add sub mul div min max minNum lt cmp total_order copySign maximum minMag scaleB_i16",
    3: "mulAdd negMulAdd negMulSub negOfMulSub",
}
NANS = ["7FFFFFFF", "7FBFFFFF", "7F800001", "7FC00001", "7FA00000", "7F83FFFE"]
VALUES = {
    "f16": "0000 0001 03FF 0400 3BFF 3C01 5BF8 7BFF 7C00 7C01 7E00 7F55",
    **dict.fromkeys(["e5m2", "e5m2ieee"], "00 01 03 04 3B 3D 5B 7B 7C 7D 7E 7F"),
}


def main(fpcosim):
    listed = subprocess.check_output([fpcosim, "list", "rules"], text=True).splitlines()
    rules = dict(line.split()[0].split("=") for line in listed)
    names = list(rules)
    scalar = [*names[: names.index("+step")], "+default-nan", "+invalid-nan"]
    scalar.remove("+box")
    draw = random.Random(1)
    for _ in range(8):
        for operands, kinds in KINDS.items():
            for kind in kinds.split():
                head = draw.choice(["arm", "x86", "riscv", "powerpc"])
                head += f"+estimate={draw.choice(['arm', 'riscv'])}" * kind.endswith("Estimate")
                for rule in draw.sample(scalar, 10):
                    value = draw.choice(rules[rule].split("|"))
                    head += f"{rule}={draw.choice(NANS) if value == 'HEX' else value}"
                head += "+compare=powerpc" * (kind == "cmp" and "+compare" not in head)
                name = draw.choice([name for name in VALUES if kind != f"to_{name}"])
                values = [int(value, 16) for value in VALUES[name].split()]
                signs = [0, 0x8000 if name == "f16" else 0x80]
                for _ in range(12 * operands):
                    words = (hex(draw.choice(values) | draw.choice(signs)) for _ in range(operands))
                    print(head, f"{name}_{kind}", *words)


if __name__ == "__main__":
    main(sys.argv[1])

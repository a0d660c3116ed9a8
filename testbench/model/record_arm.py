"""record_arm.py FPCOSIM QEMU: prints vector lines with the answers of AArch64 instructions.

Only the operands come from fpcosim. Needs clang and lld, and a QEMU that has FPCR.FIZ.
"""

import random
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

MODES = {"rne": 0, "rup": 1 << 22, "rdn": 2 << 22, "rtz": 3 << 22}
FIZ, FZ16, FZ, DN = 1, 1 << 19, 1 << 24, 1 << 25
CONTROLS = {"": 0, "+daz": FIZ, "+daz+ftz": FZ | FZ16, "+dn": DN}
REGISTERS = {16: "h", 32: "s", 64: "d"}
FLAGS = (0x10, 0x08, 0x04, 0x02, 0x01)  # by the bits of FPSR

# Each takes its operands in x1 and x2, or d0 and d1, and leaves its result in x1.
Instruction = tuple[str, list[str], str, int]  # OP, its modes, its code, and lines to keep


def fixed_point(bits: int, draw: random.Random) -> Iterator[Instruction]:
    own = REGISTERS[bits] + "0"
    for width in (16, 32, 64) if bits == 16 else (32, 64):
        other = {16: "h0", 32: "w1", 64: "x1"}[width]
        back = "; fmov x1, d0" if width == 16 else ""
        for sign, prefix in (("s", ""), ("u", "u")):
            for point in sorted({1, width - 1, width, *draw.sample(range(2, width - 1), 3)}):
                name = f"{prefix}i{width}q{point}"
                yield (
                    f"f{bits}_to_{name}",
                    ["rtz"],
                    f"fcvtz{sign} {other}, {own}, {point}{back}",
                    24,
                )
                code = f"{sign}cvtf {own}, {other}, {point}; fmov x1, d0"
                yield f"{name}_to_f{bits}", [*MODES], code, 6


def instructions(bits: int, draw: random.Random) -> Iterator[Instruction]:
    size = REGISTERS[bits]
    yield f"f{bits}_recipEstimate", [*MODES], f"frecpe {size}0, {size}0; fmov x1, d0", 60
    yield f"f{bits}_rsqrtEstimate", [""], f"frsqrte {size}0, {size}0; fmov x1, d0", 120
    scale = f"ptrue p0.{size}, vl1; fscale z0.{size}, p0/m, z0.{size}, z1.{size}; fmov x1, d0"
    yield f"f{bits}_scaleB_i{bits}", [*MODES], scale, 100
    if bits == 64:
        yield "f64_to_i32_modular", [""], "fjcvtzs w1, d0", 150
    yield from fixed_point(bits, draw)


def cases(fpcosim: str) -> Iterator[tuple[list[str], int, str]]:
    """A line's words with the model's answer, the value for FPCR, and the code."""
    draw = random.Random(1)
    for bits in REGISTERS:
        for op, modes, code, count in instructions(bits, draw):
            for modifiers, control in CONTROLS.items():
                if (control == FIZ and bits == 16) or (control in (FIZ, DN) and "cvtf" in code):
                    continue  # it does not act there
                for mode in modes:
                    head, seed = f"arm{modifiers} {op} {mode}", str(draw.randrange(1 << 30))
                    command = [fpcosim, "stimulus", head, "--count", "1000", "--seed", seed]
                    lines = subprocess.check_output(command, text=True).splitlines()
                    for line in draw.sample([one for one in lines if one[:3] == "arm"], count):
                        yield line.split(), control | MODES.get(mode, 0), code


def program(listed: list[tuple[list[str], int, str]]) -> str:
    """Each row of its table is overwritten with the result and FPSR, and then all are printed."""
    text = [".globl _start", "_start: adrp x19, rows; add x19, x19, :lo12:rows; mov x20, x19"]
    rows = [".data", ".balign 8", "rows:"]
    for words, control, code in listed:
        operands = [int(word, 16) for word in words[2:-3] if word not in MODES]
        rows.append(f".quad {operands[0]}, {operands[-1]}, {control}")
        text.append("ldp x1, x2, [x20]; ldr x3, [x20, 16]; fmov d0, x1; fmov d1, x2")
        text.append(f"msr fpcr, x3; msr fpsr, xzr; {code}; mrs x2, fpsr; stp x1, x2, [x20], 24")
    text.append("mov x0, 1; mov x1, x19; sub x2, x20, x19; mov x8, 64; svc 0")
    return "\n".join([*text, "mov x0, 0; mov x8, 93; svc 0", *rows, ""])


def main(fpcosim: str, qemu: str) -> None:
    listed = list(cases(fpcosim))
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(folder, "record.s"), Path(folder, "record")
        source.write_text(program(listed))
        target = ["--target=aarch64-linux-gnu", "-march=armv8.3-a+fp16+sve", "-fuse-ld=lld"]
        subprocess.run(["clang", *target, "-nostdlib", "-static", source, "-o", built], check=True)
        printed = subprocess.check_output([qemu, "-cpu", "max", built])
    version = subprocess.check_output([qemu, "--version"], text=True).splitlines()[0]
    print(f"# Emulated by {version}, -cpu max. Not silicon.")
    print("# Made by testbench/model/record_arm.py, from operands of `fpcosim stimulus`.")
    print("# FRECPE, FRSQRTE, FSCALE, FJCVTZS, and the conversions that take fraction bits.")
    print("# +daz is FPCR.FIZ, and +daz+ftz is FZ and FZ16. The input-denormal flag is dropped.")
    for (words, _, _), row in zip(listed, struct.iter_unpack("<3Q", printed), strict=True):
        digits = len(words[-2])
        flags = sum(flag for place, flag in enumerate(FLAGS) if row[1] >> place & 1)
        print(*words[:-2], f"{row[0] % 16**digits:0{digits}X} {flags:02X}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""extended_lines.py: prints lines of extF80, rich in odd encodings, under each of its rules."""

import random

KINDS = {
    1: "sqrt roundToInt class neg abs copy to_i16 to_f32 to_f128 nextUp logB",
    2: "add mul div min maxNum minMag lt eq total_order copySign",
    3: "mulAdd",
}
HEADS = [
    "x87",
    "x87+unnormal=value+pseudo-denormal=invalid+precision=53",
    "x87+unnormal=implied+pseudo-denormal=implied+precision=24",
    "mips-legacy+box128+daz",
]
EXPONENTS = [0, 0, 1, 2, 0x3FFF, 0x4005, 0x7FFE, 0x7FFF]


def operand(draw, head):
    fraction = draw.choice([0, 1, 1 << 62, (1 << 63) - 1, draw.getrandbits(63)])
    sign, exponent, integer_bit = draw.getrandbits(1), draw.choice(EXPONENTS), draw.random() < 0.7
    box = "F" * 12 * ("box" in head)
    return f"{box}{sign << 79 | exponent << 64 | integer_bit << 63 | fraction:020X}"


def main():
    draw = random.Random(1)
    for head in HEADS:
        for operands, kinds in KINDS.items():
            for kind in kinds.split():
                for _ in range(12 * operands):
                    print(head, f"extF80_{kind}", *(operand(draw, head) for _ in range(operands)))


if __name__ == "__main__":
    main()

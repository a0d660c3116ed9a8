"""Operands that tell the signals of a division or a root apart."""

from collections.abc import Sequence
from random import Random

from fpcosim.prove.job import Task
from fpcosim.spec.operation import Format

Zeros = tuple[int, ...]  # that lead each operand's significand

SAMPLES = 2048
# The first samples have random fractions, and results far from the ends of the range.
TAME = 512


def operand(format_: Format, negative: int, exponent: int, significand: int, zeros: int) -> int:
    """NaN-boxed. `significand` has a leading 1, and `exponent` counts only with no `zeros`."""
    fraction = significand >> zeros & (1 << format_.fraction_bits) - 1
    field = 0 if zeros else exponent
    return (-2 | negative) << format_.bits - 1 | field << format_.fraction_bits | fraction


def odd(chance: Random, bits: int) -> int:
    return chance.getrandbits(bits) | 1 << bits - 1 | 1


def stretched(value: int, precision: int) -> int:
    return value << precision >> value.bit_length()


def with_runs(chance: Random, precision: int) -> int:
    value = chance.choice((0, -1, chance.getrandbits(precision)))
    for _ in range(chance.randrange(3)):
        value ^= (1 << chance.randrange(precision)) - 1
    return value & (1 << precision) - 1 | 1 << precision - 1


def exact(chance: Random, precision: int, zeros: Zeros) -> list[int]:
    """Significands whose result ends at any step."""
    room = precision - zeros[0]
    if len(zeros) == 1:
        return [stretched(odd(chance, chance.randint(1, (room + 1) // 2)) ** 2, precision)]
    bits = chance.randint(1, room)
    divisor = odd(chance, chance.randint(1, min(room - bits + 1, precision - zeros[1])))
    return [stretched(x, precision) for x in (odd(chance, bits) * divisor, divisor)]


def sample(chance: Random, format_: Format, zeros: Zeros, *, tame: bool) -> list[int]:
    precision, top = format_.precision, 2 * format_.bias
    style = "plain" if tame else chance.choice(("plain", "exact", "exact", "runs"))
    significands = [chance.getrandbits(precision) | 1 << precision - 1 for _ in zeros]
    if style == "exact":
        significands = exact(chance, precision, zeros)
    elif style == "runs":
        significands = [with_runs(chance, precision) for _ in zeros]
        if chance.getrandbits(1):
            significands[0] = significands[-1] ^ chance.getrandbits(chance.randrange(precision))
    operands = []
    for significand, leading in zip(significands, zeros, strict=True):
        exponent = (1 if any(zeros) else format_.bias) + chance.getrandbits(1)
        if not tame:
            near = chance.choice((1, format_.bias, top)) + chance.randint(-3, 3)
            exponent = chance.choice((chance.randint(1, top), near))
        negative = chance.getrandbits(1) if len(zeros) > 1 else 0
        operands.append(
            operand(format_, negative, min(max(exponent, 1), top), significand, leading)
        )
    return operands


def samples(chance: Random, task: Task, case: Sequence[Zeros]) -> list[list[int]]:
    format_ = task.operation.format
    return [sample(chance, format_, chance.choice(case), tame=n < TAME) for n in range(SAMPLES)]

"""Which outputs a check accepts. It follows sim/contract/tolerance.c and sim/stimulus/skip.c."""

from collections.abc import Sequence

from fpcosim.prove.job import Leniency
from fpcosim.spec.floats import Float
from fpcosim.spec.kinds import unboxed
from fpcosim.spec.operation import (
    INEXACT,
    INVALID,
    OVERFLOW,
    UNDERFLOW,
    Answer,
    Encoding,
    Operation,
)
from fpcosim.terms import FALSE, TRUE, Term, constant, ite, some

SKIPPED_FLAGS = {"invalid": INVALID, "overflow": OVERFLOW, "underflow": UNDERFLOW}


def raises(answer: Answer, flags: int) -> Term:
    return (answer.flags & flags).differs(0)


def result_float(op: Operation, bits: Term) -> Float:
    return Float(op, op.to, bits.sized(op.to.bits))


def is_skipped(op: Operation, classes: Sequence[str], given: Sequence[Term], right: Answer) -> Term:
    floats = [unboxed(op, bits) for bits in given] if op.format.is_float else []
    floats += [result_float(op, right.value)] if op.to.is_float else []
    found = {name: raises(right, flags) for name, flags in SKIPPED_FLAGS.items()}
    found["nan"] = some(x.is_nan for x in floats)
    found["inf"] = some(x.is_infinite for x in floats)
    found["subnormal"] = some(x.is_subnormal for x in floats)
    found["zero"] = some(x.is_zero for x in floats)
    return some(found[name] for name in classes)


def place_on_line(op: Operation, bits: Term) -> Term:
    """With both zeros at one place, and room for any distance."""
    width = max(op.to.bits, 64) + 2
    if op.to.is_integer:
        return bits.sized(width, sign=op.to.encoding == Encoding.SIGNED)
    x = result_float(op, bits)
    return ite(x.negative, -x.magnitude.sized(width), x.magnitude.sized(width))


def is_near(op: Operation, ulp: int, right: Answer, value: Term) -> Term:
    distance = place_on_line(op, right.value) - place_on_line(op, value)
    near = (ite(distance[-1], -distance, distance) <= ulp) & ~raises(right, INVALID)
    if op.to.is_integer:
        return near
    both = [result_float(op, bits) for bits in (right.value, value)]
    exactly_infinite = ~raises(right, INEXACT) & some(x.is_infinite for x in both)
    return near & ~some(x.is_nan for x in both) & ~exactly_infinite


def is_left_open(op: Operation, leniency: Leniency, right: Answer, value: Term) -> Term:
    if not op.to.is_integer and not op.to.is_float:
        return FALSE
    excuses = [] if leniency.ulp is None else [is_near(op, leniency.ulp, right, value)]
    if leniency.any_invalid_result and op.to.is_integer:
        excuses.append(raises(right, INVALID))
    if leniency.any_nan_payload and op.to.is_float:
        excuses.append(result_float(op, right.value).is_nan & result_float(op, value).is_nan)
    box = value.width - op.to.bits
    return some(excuses) & (value.top(box).equals(-1) if box else TRUE)


def is_right_above(upper: str, value: Term, port: Term) -> Term:
    width = port.width - value.width
    if upper == "any" or width <= 0:
        return TRUE
    ones = {"zero": FALSE, "ones": TRUE, "sign": value[-1]}[upper]
    return port.top(width).equals(ite(ones, -1, constant(0, width)))


def accepts(op: Operation, leniency: Leniency, right: Answer, port: Term, flags: Term) -> Term:
    value = port.sized(op.result_bits)
    return (
        (value.equals(right.value) | is_left_open(op, leniency, right, value))
        & is_right_above(leniency.upper, value, port)
        & ((flags ^ right.flags) & leniency.checked_flags).equals(0)
    )

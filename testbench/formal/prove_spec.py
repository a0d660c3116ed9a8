"""prove_spec.py DESCRIBE OPERATION...: proves fpcosim.spec equal to SMT-LIB's theory of floats.

An operation is written as in `riscv f16_add`, and is proved in all six modes. The theory has no
flags, so each is defined from results that it does have. It has one NaN, so which NaN comes, and
which integer an invalid conversion gives, are left to check_spec.py. Needs z3, and the folder
`python` on PYTHONPATH.
"""

import json
import subprocess
import sys
import time
from dataclasses import replace

from fpcosim.prove.solver import satisfy
from fpcosim.spec.fused import NEGATIONS
from fpcosim.spec.kinds import answer_of
from fpcosim.spec.operation import Encoding, Format, FusedNan, Operation, operation_of
from fpcosim.terms import make, variable
from fpcosim.tools import ToolError, Undecided, exit_status

SECONDS = 1800
ONE_OPERAND = ("_to_", "roundToInt", "sqrt", "neg", "abs", "class")
CLASSES = ("Infinite", "Normal", "Subnormal", "Zero")

# Rounding to odd is one of the two directed roundings, and overflows as rounding to zero does.
MODE = (
    "(ite (= mode #b000) RNE (ite (= mode #b010) RTN (ite (= mode #b011) RTP "
    "(ite (= mode #b100) RNA RTZ))))"
)
TO_ODD = "(= mode #b101)"


def to_fp(format_: Format, exponent_bits: int = 0) -> str:
    return f"(_ to_fp {exponent_bits or format_.exponent_bits} {format_.precision})"


def room(op: Operation) -> int:
    """An exponent of so many bits is as good as unbounded. z3 adds and divides only if it has no
    more bits than the precision."""
    if op.kind in ("add", "sub"):
        return op.format.exponent_bits + 1
    if op.kind in NEGATIONS:
        return max(op.to.exponent_bits, op.to.precision.bit_length()) + 2
    if op.kind == "div":
        return (2 * op.format.bias + op.format.precision).bit_length() + 1
    return max(max(f.exponent_bits, f.bits.bit_length()) for f in (op.format, op.to)) + 3


def widened(op: Operation, format_: Format, number: str) -> str:
    return f"({to_fp(format_, room(op))} RNE {number})"


def bit(bits: str, index: int) -> str:
    return f"(= ((_ extract {index} {index}) {bits}) #b1)"


def operands(op: Operation) -> list[str]:
    return ["x", "y", "z"][: len(op.operand_bits)] if op.format.is_float else []


def format_of(op: Operation, operand: str) -> Format:
    return op.to if operand == "z" else op.format


def any_nan(op: Operation) -> str:
    return f"(or false {' '.join(f'(fp.isNaN {x})' for x in operands(op))})"


def any_signaling(op: Operation) -> str:
    quiet = {x: bit(f"{x}-bits", format_of(op, x).fraction_bits - 1) for x in operands(op)}
    signals = (f"(and (fp.isNaN {x}) (not {quiet[x]}))" for x in operands(op))
    return f"(or false {' '.join(signals)})"


def raises(
    invalid: str,
    overflow: str = "false",
    underflow: str = "false",
    inexact: str = "false",
    by_zero: str = "false",
) -> str:
    flags = (inexact, underflow, overflow, by_zero, invalid)
    raised = (f"(= {bit('flags', n)} {flag})" for n, flag in enumerate(flags))
    return f"(and {' '.join(raised)})"


def gives(op: Operation, number: str) -> str:
    return f"(= ({to_fp(op.to)} value) {number})"


def exactly_fused(op: Operation) -> str:
    """In formats so wide that nothing rounds, as z3 4.8 fails on fp.fma in small ones. The mode
    gives the sign of a zero."""
    x, z = (f"(fp.neg {v})" if on else v for v, on in zip("xz", NEGATIONS[op.kind], strict=True))
    span = max(n * (2 * f.bias + f.fraction_bits) for n, f in ((2, op.format), (1, op.to)))
    narrow, wide = (f"(_ to_fp {room(op)} {n})" for n in (2 * op.format.precision, span + 4))
    product = f"(fp.mul RNE ({narrow} RNE {x}) ({narrow} RNE y))"
    return f"(fp.add {MODE} ({wide} RNE {product}) ({wide} RNE {z}))"


def computed(op: Operation, mode: str, *, unbounded: bool = False) -> str:
    convert = to_fp(op.to, room(op) if unbounded else 0)
    if op.format.encoding == Encoding.UNSIGNED:
        convert = convert.replace("to_fp", "to_fp_unsigned")
    if op.kind == "to":
        return f"({convert} {mode} {'x' if op.format.is_float else 'x-bits'})"
    if op.kind in NEGATIONS:
        return f"({convert} {mode} {exactly_fused(op)})"
    given = (widened(op, op.to, x) if unbounded else x for x in operands(op))
    return f"(fp.{op.kind} {mode} {' '.join(given)})"


def rounded_once(op: Operation) -> str:
    def constant(bits: int) -> str:
        return widened(op, op.to, f"({to_fp(op.to)} (_ bv{bits} {op.to.bits}))")

    down, up, result = (computed(op, mode) for mode in ("RTN", "RTP", MODE))
    size = f"(fp.abs {computed(op, MODE, unbounded=True)})"
    truncated = f"(fp.abs {computed(op, 'RTZ', unbounded=True)})"
    tiny = truncated if op.rules["tiny_before_rounding"] else size
    inexact = f"(fp.lt {down} {up})"
    odd = f"(and {bit('value', 0)} (or {gives(op, down)} {gives(op, up)}))"
    invalid = f"{any_signaling(op)} (and (fp.isNaN {result}) (not {any_nan(op)}))"
    if op.kind in NEGATIONS and op.rules["fused_nan"] != FusedNan.ADDEND:
        invalid += " (and (fp.isInfinite x) (fp.isZero y)) (and (fp.isZero x) (fp.isInfinite y))"
    flags = raises(
        f"(or {invalid})",
        f"(and {inexact} (fp.gt {size} {constant(op.to.infinity - 1)}))",
        f"(and {inexact} (fp.lt {tiny} {constant(1 << op.to.fraction_bits)}))",
        inexact,
        "(and (fp.isZero y) (or (fp.isNormal x) (fp.isSubnormal x)))"
        if op.kind == "div"
        else "false",
    )
    return f"(and (ite (and {TO_ODD} {inexact}) {odd} {gives(op, result)}) {flags})"


def power_of_two(op: Operation, power: int) -> str:
    exponent = (1 << room(op) - 1) - 1 + power
    return f"(fp #b0 (_ bv{exponent} {room(op)}) (_ bv0 {op.format.fraction_bits}))"


def whole(op: Operation) -> tuple[str, str]:
    """x as a whole number with room for any, and whether that is inexact."""
    x = widened(op, op.format, "x")
    down, up, result = (f"(fp.roundToIntegral {mode} {x})" for mode in ("RTN", "RTP", MODE))
    inexact = f"(fp.lt {down} {up})"
    half = f"(fp.mul RNE {down} {power_of_two(op, -1)})"
    is_odd = f"(fp.lt (fp.roundToIntegral RTN {half}) {half})"
    return f"(ite (and {TO_ODD} {inexact}) (ite {is_odd} {down} {up}) {result})", inexact


def to_integer(op: Operation) -> str:
    number, inexact = whole(op)
    has_sign = op.to.encoding == Encoding.SIGNED
    limit = power_of_two(op, op.to.bits - has_sign)
    least = f"(fp.neg {limit})" if has_sign else f"(_ +zero {room(op)} {op.format.precision})"
    # z3 gives up on fp.to_sbv, so the integer is taken to a float that holds it exactly.
    exact = f"{room(op)} {max(op.to.bits, op.format.precision) + 1}"
    value = f"((_ to_fp{'' if has_sign else '_unsigned'} {exact}) RNE value)"
    is_right = f"(fp.eq {value} ((_ to_fp {exact}) RNE {number}))"
    return (
        f"(ite (and (fp.leq {least} {number}) (fp.lt {number} {limit})) "
        f"(and {is_right} {raises('false', inexact=inexact)}) {raises('true')})"
    )


def to_integral(op: Operation) -> str:
    number, inexact = whole(op)
    flags = raises(any_signaling(op), inexact=inexact if op.kind.endswith("Exact") else "false")
    return f"(and {gives(op, f'({to_fp(op.to)} RNE {number})')} {flags})"


def predicate(op: Operation) -> str:
    relations = (any_nan(op), "(fp.eq x y)", "(fp.lt x y)", "(fp.gt x y)")
    chosen = " ".join(one for n, one in enumerate(relations) if op.select >> n & 1)
    flags = raises(any_nan(op) if op.signaling else any_signaling(op))
    return f"(and (= {bit('value', 0)} (or false {chosen})) {flags})"


def extreme(op: Operation) -> str:
    """The theory may give either zero of two."""
    first = "Negative" if op.kind == "min" else "Positive"
    zero = f"(ite (fp.is{first} x) x y)"
    number = f"(ite (and (fp.isZero x) (fp.isZero y)) {zero} (fp.{op.kind} x y))"
    return f"(and {gives(op, number)} {raises(any_signaling(op))})"


def classified(op: Operation) -> str:
    index = f"(ite {any_signaling(op)} #x0 #x1)"
    for n, name in enumerate(CLASSES):
        index = f"(ite (fp.is{name} x) (ite (fp.isNegative x) #x{2 + n} #x{9 - n}) {index})"
    return f"(and (= value {index}) {raises('false')})"


def by_the_theory(op: Operation) -> str:
    """Whether `value` and `flags` are right."""
    match op.kind:
        case "to" if op.to.is_integer:
            return to_integer(op)
        case "to" | "add" | "sub" | "mul" | "div" | "sqrt":
            return rounded_once(op)
        case kind if kind in NEGATIONS:
            return rounded_once(op)
        case "roundToInt" | "roundToIntExact":
            return to_integral(op)
        case "":
            return predicate(op)
        case "min" | "max":
            return extreme(op)
        case "class":
            return classified(op)
        case "neg" | "abs":
            return f"(and {gives(op, f'(fp.{op.kind} x)')} {raises('false')})"
    raise ToolError(f"the theory has no {op.kind}")


def counterexample(op: Operation) -> str | None:
    mode = variable("mode", 3)
    given = [variable(f"{x}-bits", n) for x, n in zip("xyz", op.operand_bits, strict=False)]
    value, flags = answer_of(replace(op, round=mode), given)
    terms = {"mode": mode, **{str(x.detail): x for x in given}, "value": value, "flags": flags}
    body = by_the_theory(op)
    for x in operands(op):
        body = f"(let (({x} ({to_fp(format_of(op, x))} {x}-bits))) {body})"
    declared = " ".join(f"({name} (_ BitVec {term.width}))" for name, term in terms.items())
    theory = f"(define-fun right ({declared}) Bool {body})"
    is_right = make("call", 1, tuple(terms.values()), "(ite (right {}) #b1 #b0)")
    found = satisfy((mode < 6) & ~is_right, list(terms.values()), SECONDS, theory)
    return found and " ".join(f"{name}={found[term]:X}" for name, term in terms.items())


def operation_named(describe: str, name: str) -> Operation:
    count = 1 if any(word in name for word in ONE_OPERAND) else 2
    line = name + " 1.0" * (3 if any(kind in name for kind in NEGATIONS) else count)
    said = subprocess.run(
        [describe, "-"], input=line, stdout=subprocess.PIPE, text=True, check=True
    )
    return operation_of(json.loads(said.stdout)["model"])


def main(describe: str, names: list[str]) -> int:
    failures = 0
    for name in names:
        started = time.monotonic()
        try:
            found = counterexample(operation_named(describe, name))
        except (ToolError, Undecided) as error:
            return exit_status(error)
        verdict = f"DIFFERS at {found}" if found else "proved"
        print(f"{time.monotonic() - started:6.1f} s  {name}: {verdict}", flush=True)
        failures += bool(found)
    print(f"{len(names) - failures} proved, {failures} differ")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))

"""The way of every operation: read the operands, call the kind's function, box the result."""

from collections.abc import Callable, Sequence
from functools import partial

from fpcosim.spec import arithmetic, compare, convert, estimate, exponent, extended, fused, quotient
from fpcosim.spec.floats import Float, default_nan, flushed, invalid
from fpcosim.spec.operation import Answer, Encoding, Format, MinRule, Operation, first_of
from fpcosim.spec.reformat import reformat, swap_nan
from fpcosim.terms import FALSE, Term, concat, constant, ite, some

Kinds = dict[str, Callable[..., Answer]]

# The keys are the names in libfpmodel's table of kinds, where a predicate has none.
SIGN_KINDS: Kinds = {
    "neg": lambda op, a: arithmetic.change_sign(op, a, ~a.negative),
    "abs": lambda op, a: arithmetic.change_sign(op, a, FALSE),
    "copy": lambda op, a: arithmetic.moved(op, a, a.negative),
    "copySign": lambda op, a, b: Answer(concat(b.negative, a.magnitude)),
}
COMPARES = ("", "cmp", "cond")
ON_FLOATS: Kinds = {
    **SIGN_KINDS,
    **dict.fromkeys(COMPARES, compare.compare),
    "total_order": compare.total_order,
    "class": compare.classify,
    "reserved": compare.reserved,
    "min": lambda op, a, b: compare.extreme(op, a, b, op.rules["min"], greatest=False),
    "max": lambda op, a, b: compare.extreme(op, a, b, op.rules["min"], greatest=True),
    "minNum": lambda op, a, b: compare.extreme(op, a, b, op.rules["min_num"], greatest=False),
    "maxNum": lambda op, a, b: compare.extreme(op, a, b, op.rules["min_num"], greatest=True),
    "minimum": partial(compare.extreme, rule=MinRule.NAN, greatest=False),
    "maximum": partial(compare.extreme, rule=MinRule.NAN, greatest=True),
    "minMag": partial(compare.extreme_magnitude, greatest=False),
    "maxMag": partial(compare.extreme_magnitude, greatest=True),
    "to": convert.convert,
    "modular": convert.modular,
    "roundToInt": partial(convert.to_integral, exact=False),
    "roundToIntExact": partial(convert.to_integral, exact=True),
    "add": partial(arithmetic.add, subtract=False),
    "sub": partial(arithmetic.add, subtract=True),
    "mul": arithmetic.multiply,
    **dict.fromkeys(fused.NEGATIONS, fused.multiply_add),
    **dict.fromkeys(fused.NEGATED_AFTER, fused.negated_after),
    "div": quotient.divide,
    "sqrt": quotient.square_root,
    "recipEstimate": estimate.reciprocal,
    "rsqrtEstimate": estimate.reciprocal_root,
    "nextUp": partial(arithmetic.neighbour, down=False),
    "nextDown": partial(arithmetic.neighbour, down=True),
    "scaleB": exponent.scale,
    "logB": exponent.logarithm,
}
ON_INTEGERS: Kinds = {
    **dict.fromkeys(
        COMPARES,
        lambda op, a, b: Answer(compare.compare_result(op, compare.integer_relation(op, a, b))),
    ),
    "total_order": lambda op, a, b: Answer(compare.integer_relation(op, a, b).differs(compare.GT)),
    "to": convert.from_integer,
    "add": lambda op, a, b: Answer(a + b),
    "sub": lambda op, a, b: Answer(a - b),
    "mul": lambda op, a, b: Answer(a * b),
    "shift": arithmetic.shift_by,
    "neg": lambda op, a: Answer(-a),
    "abs": lambda op, a: Answer(ite(a[-1], -a, a)),
}
# MaverickCrunch reads a subnormal as zero in these, if they give a float (erratum 12a).
ERRATUM_12A = ("to", "add", "sub", "neg", "abs", "copy")


def why_unspecified(op: Operation) -> str | None:
    for format_ in (op.format, op.to):
        if format_.encoding in (Encoding.FINITE, Encoding.NUMBERS, Encoding.FNUZ, Encoding.SCALE):
            return f"SMT-LIB's floating-point theory cannot express the format {format_.name}"
    if op.kind != "swap_nan" and op.kind not in (
        ON_INTEGERS if op.format.is_integer else ON_FLOATS
    ):
        return f"{op.kind} has no specification for a solver"
    return None


def unboxed(op: Operation, format_: Format, bits: Term) -> Term:
    """An operand that is not NaN-boxed is read as the default NaN."""
    value = bits.sized(format_.bits + format_.has_integer_bit)
    if bits.width > value.width:
        boxed = bits.top(bits.width - value.width).equals(-1)
        value = ite(boxed, value, extended.with_integer_bit(format_, default_nan(op, format_)))
    return value


def read_operand(op: Operation, format_: Format, bits: Term) -> Float:
    read = extended.read_extended if format_.has_integer_bit else Float
    return read(op, format_, unboxed(op, format_, bits))


def read_operands(op: Operation, operands: Sequence[Term]) -> list[Float]:
    """An addend has the result's format."""
    by_modifier = op.rules["flushes_operands"] and op.kind not in SIGN_KINDS
    by_erratum = op.rules["maverick_errata"] and op.kind in ERRATUM_12A and op.to.is_float
    formats = (op.format, op.format, op.to)
    floats = [read_operand(op, *pair) for pair in zip(formats, operands, strict=False)]
    return [flushed(op, x) for x in floats] if by_modifier or by_erratum else floats


def computed(op: Operation, operands: Sequence[Term]) -> Answer:
    """With no box, and no integer bit."""
    if op.kind == "swap_nan":
        return swap_nan(op, read_operand(op, op.format, *operands).bits)
    if Encoding.AM9511 in (op.format.encoding, op.to.encoding):
        return reformat(op, *operands)
    if op.format.is_integer:
        return ON_INTEGERS[op.kind](op, *operands)
    floats = read_operands(op, operands[:1] if op.kind == "scaleB" else operands)
    answer = ON_FLOATS[op.kind](op, *floats, *operands[len(floats) :])
    if not op.to.is_float or op.kind in SIGN_KINDS:
        return answer
    unsupported = [x.oddity.is_unsupported for x in floats if x.format.has_integer_bit]
    if not unsupported:
        return answer
    return first_of((some(unsupported), invalid(op, floats[0].negative)), otherwise=answer)


def keeping_oddity(op: Operation, bits: Term, *others: Term) -> Answer:
    """An odd encoding keeps its bits, and its sign goes as that of a normal number would."""
    a = unboxed(op, op.format, bits)
    is_odd = extended.is_odd(op.format, a)
    one = ite(a[-1], constant(op.format.stored(1, 1, 0), bits.width), op.format.stored(0, 1, 0))
    value, flags = computed(op, [ite(is_odd, one, bits), *others])
    kept = concat(value[-1], a.sized(op.format.bits))
    return Answer(ite(is_odd, kept, extended.with_integer_bit(op.to, value)), flags)


def answer_of(op: Operation, operands: Sequence[Term]) -> Answer:
    if op.format.has_integer_bit and op.kind in (*SIGN_KINDS, "swap_nan"):
        value, flags = keeping_oddity(op, *operands)
    else:
        value, flags = computed(op, operands)
        value = extended.with_integer_bit(op.to, value)
    if op.result_bits > value.width:
        value = concat(constant(-1, op.result_bits - value.width), value)
    return Answer(value, flags)

"""Compares, classes, the total order, and minimum and maximum."""

from fpcosim.spec.floats import Float, picked_nan, quieted
from fpcosim.spec.operation import INVALID, Answer, Encoding, MinRule, Operation, first_of, flag
from fpcosim.terms import FALSE, TRUE, Term, binary, concat, constant, ite, lookup

UN, EQ, LT, GT = RELATIONS = 1, 2, 4, 8  # as fpm_relation
NEVER, ALWAYS = 0, 15

# By fpm_flag_style: the flags for each of RELATIONS, and the relations for which each even
# condition code holds. The next odd code is its opposite.
FLAGS = (
    (0x0, 0x4, 0x8, 0x9),
    (0x3, 0x6, 0x8, 0x2),
    (0x7, 0x4, 0x1, 0x0),
    (0x1, 0x2, 0x0, 0x4),
    (0x1, 0x2, 0x8, 0x4),
)
CONDITIONS = (
    (EQ, NEVER, LT | GT, GT, NEVER, EQ | GT | UN, GT | UN, ALWAYS),
    (EQ, EQ | GT | UN, LT, UN, GT | UN, EQ | GT, GT, ALWAYS),
    (NEVER, LT | UN, EQ | UN, LT | EQ | UN, NEVER, UN, NEVER, EQ | UN),
    (EQ, NEVER, UN, GT, NEVER, LT | GT, LT | UN, ALWAYS),
    (LT, GT, EQ, UN, NEVER, NEVER, NEVER, NEVER),
)


def precedes(a: Float, b: Float) -> Term:
    """For numbers. Here -0 is less than +0."""
    by_size = ite(a.negative, a.magnitude > b.magnitude, a.magnitude < b.magnitude)
    return ite(a.negative.differs(b.negative), a.negative, by_size)


def ordering(less: Term, equal: Term) -> Term:
    return ite(equal, EQ, ite(less, LT, constant(GT, 4)))


def relation(a: Float, b: Float) -> Term:
    equal = a.bits.equals(b.bits) | a.is_zero & b.is_zero
    return ite(a.is_nan | b.is_nan, UN, ordering(precedes(a, b), equal))


def integer_relation(op: Operation, a: Term, b: Term) -> Term:
    less = binary("bvslt" if op.format.encoding == Encoding.SIGNED else "bvult", a, b)
    return ordering(less, a.equals(b))


def compare_result(op: Operation, found: Term) -> Term:
    style = op.rules["flag_style"]
    if op.kind == "cmp":
        return lookup(found, dict(zip(RELATIONS, FLAGS[style], strict=True)), op.result_bits)
    if op.kind == "cond":
        return (found & CONDITIONS[style][op.select // 2]).differs(0) ^ op.select % 2
    return (found & op.select).differs(0)


def compare(op: Operation, a: Float, b: Float) -> Answer:
    signals = a.is_signaling | b.is_signaling | (a.is_nan | b.is_nan) & op.signaling
    return Answer(compare_result(op, relation(a, b)), flag(signals, INVALID))


def total_order(_op: Operation, a: Float, b: Float) -> Answer:
    """Of two NaNs of one sign, a signalling one is nearer to zero than a quiet one."""
    x, y = (concat(v.is_nan & ~v.is_signaling, v.magnitude) for v in (a, b))
    return Answer(ite(a.negative.differs(b.negative), a.negative, ite(a.negative, x >= y, x <= y)))


def classify(_op: Operation, a: Float) -> Answer:
    """In the order of fpm_class: the NaNs, and then from -infinity at 2 to +infinity at 9."""
    is_denormal = a.is_subnormal | a.oddity.is_denormal
    size = ite(a.is_zero, 0, ite(is_denormal, 1, ite(a.is_infinite, 3, constant(2, 4))))
    number = ite(a.negative, -size + 5, size + 6)
    return Answer(ite(a.is_signaling, 0, ite(a.is_nan, 1, number)))


def reserved(op: Operation, a: Float) -> Answer:
    return Answer((a.is_nan | a.is_infinite | a.is_subnormal) & op.rules["traps_on_reserved"])


def extreme(op: Operation, a: Float, b: Float, rule: int, *, greatest: bool) -> Answer:
    unordered, signals = a.is_nan | b.is_nan, a.is_signaling | b.is_signaling
    if rule == MinRule.TERNARY:
        chosen = ite(relation(a, b).equals(GT if greatest else LT), a.bits, b.bits)
        return first_of(
            (
                b.is_nan & bool(op.rules["default_nan_only"]),
                Answer(quieted(op, b), flag(TRUE, INVALID)),
            ),
            otherwise=Answer(chosen, flag(unordered, INVALID)),
        )
    one_nan = a.is_nan ^ b.is_nan
    number_wins: dict[int, Term] = {MinRule.NUMBER: one_nan, MinRule.OF_2008: one_nan & ~signals}
    return first_of(
        (
            number_wins.get(rule, FALSE),
            Answer(ite(a.is_nan, b.bits, a.bits), flag(signals, INVALID)),
        ),
        (unordered, picked_nan(op, a, b, signaling_first=True)),
        otherwise=Answer(ite(precedes(a, b) ^ greatest, a.bits, b.bits)),
    )


def extreme_magnitude(op: Operation, a: Float, b: Float, *, greatest: bool) -> Answer:
    decides = ~a.is_nan & ~b.is_nan & a.magnitude.differs(b.magnitude)
    return first_of(
        (decides, Answer(ite((a.magnitude < b.magnitude) ^ greatest, a.bits, b.bits))),
        otherwise=extreme(op, a, b, op.rules["min_num"], greatest=greatest),
    )

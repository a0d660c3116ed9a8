"""What Yosys's combinational cells compute. undefined.py has dealt with their undefined cases."""

from collections.abc import Callable, Mapping
from functools import reduce

from fpcosim.read.yosys.yosys_json import Cell, parameter, place_of
from fpcosim.terms import Term, binary, concat, constant, ite, shift
from fpcosim.tools import UsageError


def less(a: Term, b: Term, sign: bool) -> Term:
    return binary("bvslt" if sign else "bvult", a, b)


def divide(op: str, a: Term, b: Term, sign: bool) -> Term:
    if not sign:
        return binary(op, a, b)
    magnitude = binary(op, ite(a[-1], -a, a), ite(b[-1], -b, b))
    return ite(a[-1] ^ b[-1] if op == "bvudiv" else a[-1], -magnitude, magnitude)


def parity(a: Term) -> Term:
    return reduce(Term.__xor__, (a[place] for place in range(a.width)))


# Each reads one operand at its own width.
REDUCTIONS: dict[str, Callable[[Term], Term]] = {
    "$reduce_and": lambda a: a.equals(-1),
    "$reduce_or": lambda a: a.differs(0),
    "$reduce_bool": lambda a: a.differs(0),
    "$logic_not": lambda a: a.equals(0),
    "$reduce_xor": parity,
    "$reduce_xnor": lambda a: ~parity(a),
}
# The others' operands are first extended to one width, by their sign if they have one.
UNARY: dict[str, Callable[[Term], Term]] = {
    "$pos": lambda a: a,
    "$buf": lambda a: a,
    "$not": lambda a: ~a,
    "$_NOT_": lambda a: ~a,
    "$neg": lambda a: -a,
}
BINARY: dict[str, Callable[[Term, Term, bool], Term]] = {
    "$and": lambda a, b, _: a & b,
    "$_AND_": lambda a, b, _: a & b,
    "$or": lambda a, b, _: a | b,
    "$_OR_": lambda a, b, _: a | b,
    "$xor": lambda a, b, _: a ^ b,
    "$_XOR_": lambda a, b, _: a ^ b,
    "$xnor": lambda a, b, _: ~(a ^ b),
    "$_XNOR_": lambda a, b, _: ~(a ^ b),
    "$add": lambda a, b, _: a + b,
    "$sub": lambda a, b, _: a - b,
    "$mul": lambda a, b, _: a * b,
    "$div": lambda a, b, sign: divide("bvudiv", a, b, sign),
    "$mod": lambda a, b, sign: divide("bvurem", a, b, sign),
    "$logic_and": lambda a, b, _: a.differs(0) & b.differs(0),
    "$logic_or": lambda a, b, _: a.differs(0) | b.differs(0),
    "$eq": lambda a, b, _: a.equals(b),
    "$eqx": lambda a, b, _: a.equals(b),
    "$ne": lambda a, b, _: a.differs(b),
    "$nex": lambda a, b, _: a.differs(b),
    "$lt": less,
    "$gt": lambda a, b, sign: less(b, a, sign),
    "$le": lambda a, b, sign: ~less(b, a, sign),
    "$ge": lambda a, b, sign: ~less(a, b, sign),
}
SHIFTS = {"$shl": "bvshl", "$sshl": "bvshl", "$shr": "bvlshr", "$sshr": "bvlshr"}


def parallel_choice(otherwise: Term, arms: Term, selects: Term) -> Term:
    """Arms that are selected together are ORed, as synthesis does."""
    width = otherwise.width
    chosen = (ite(selects[n], arms.field(n * width, width), 0) for n in range(selects.width))
    return ite(selects.equals(0), otherwise, reduce(Term.__or__, chosen))


def element(elements: Term, index: Term) -> Term:
    for place in reversed(range(index.width)):
        half = elements.width // 2
        elements = ite(index[place], elements.top(half), elements.field(0, half))
    return elements


def spread(value: Term, index: Term) -> Term:
    return concat(*(ite(index.equals(n), value, 0) for n in reversed(range(1 << index.width))))


def selection(kind: str, ports: Mapping[str, Term]) -> Term | None:
    match kind:
        case "$mux" | "$_MUX_":
            return ite(ports["S"], ports["B"], ports["A"])
        case "$bwmux":
            return ports["S"] & ports["B"] | ~ports["S"] & ports["A"]
        case "$pmux":
            return parallel_choice(ports["A"], ports["B"], ports["S"])
        case "$bmux":
            return element(ports["A"], ports["S"]) if "S" in ports else ports["A"]
        case "$demux":
            return spread(ports["A"], ports["S"]) if "S" in ports else ports["A"]
    return None


def output_of(cell: Cell, ports: Mapping[str, Term]) -> Term:
    """`ports` lacks any that has no bits."""
    kind, width = cell["type"], len(cell["connections"]["Y"])
    if (selected := selection(kind, ports)) is not None:
        return selected
    a, b = (ports.get(name, constant(0, 1)) for name in "AB")
    sign = bool(parameter(cell, "A_SIGNED"))
    if kind in REDUCTIONS:
        return REDUCTIONS[kind](a).sized(width)
    if kind in UNARY:
        return UNARY[kind](a.sized(width, sign=sign))
    if kind in SHIFTS:
        op = "bvashr" if kind == "$sshr" and sign else SHIFTS[kind]
        return shift(op, a.sized(max(a.width, width), sign=sign), b).sized(width)
    if kind in BINARY:
        sign = sign and bool(parameter(cell, "B_SIGNED"))
        common = max(a.width, b.width, width)
        a, b = a.sized(common, sign=sign), b.sized(common, sign=sign)
        return BINARY[kind](a, b, sign).sized(width)
    raise UsageError(f"{place_of(cell)}a proof cannot take Yosys's cell {kind}")

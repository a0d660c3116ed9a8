"""Bit-vector terms. A truth is one bit wide, and equal terms are one object."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import count


def signed(value: int, width: int) -> int:
    return value - (value >> width - 1 << width)


# SMT-LIB's operators on two values of `n` bits.
BINARY: dict[str, Callable[[int, int, int], int]] = {
    "bvand": lambda a, b, n: a & b,
    "bvor": lambda a, b, n: a | b,
    "bvxor": lambda a, b, n: a ^ b,
    "bvadd": lambda a, b, n: a + b,
    "bvsub": lambda a, b, n: a - b,
    "bvmul": lambda a, b, n: a * b,
    "bvudiv": lambda a, b, n: a // b if b else -1,
    "bvurem": lambda a, b, n: a % b if b else a,
    "bvshl": lambda a, b, n: a << min(b, n),
    "bvlshr": lambda a, b, n: a >> min(b, n),
    "bvashr": lambda a, b, n: signed(a, n) >> min(b, n),
    "=": lambda a, b, n: a == b,
    "bvult": lambda a, b, n: a < b,
    "bvslt": lambda a, b, n: signed(a, n) < signed(b, n),
}
RELATIONS = ("=", "bvult", "bvslt")


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Term:
    """The operators are unsigned, and wrap. A plain integer takes the other side's width."""

    op: str  # of BINARY, or constant, variable, extract, concat, ite, or call
    width: int
    args: tuple[Term, ...]
    detail: int | str  # a constant's value, an extract's lowest bit, or a name
    serial: int

    @property
    def value(self) -> int | None:
        return int(self.detail) if self.op == "constant" else None

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth in Python; use ite()")

    def __getitem__(self, place: int) -> Term:
        return self.field(place % self.width, 1)

    def __invert__(self) -> Term:
        return self ^ -1

    def __neg__(self) -> Term:
        return constant(0, self.width) - self

    def __and__(self, other: Term | int) -> Term:
        return binary("bvand", self, other)

    def __or__(self, other: Term | int) -> Term:
        return binary("bvor", self, other)

    def __xor__(self, other: Term | int) -> Term:
        return binary("bvxor", self, other)

    def __add__(self, other: Term | int) -> Term:
        return binary("bvadd", self, other)

    def __sub__(self, other: Term | int) -> Term:
        return binary("bvsub", self, other)

    def __mul__(self, other: Term | int) -> Term:
        return binary("bvmul", self, other)

    def __lshift__(self, places: Term | int) -> Term:
        return shift("bvshl", self, places)

    def __rshift__(self, places: Term | int) -> Term:
        return shift("bvlshr", self, places)

    def __lt__(self, other: Term | int) -> Term:
        return binary("bvult", self, other)

    def __gt__(self, other: Term | int) -> Term:
        return like(other, self) < self

    def __le__(self, other: Term | int) -> Term:
        return ~(self > other)

    def __ge__(self, other: Term | int) -> Term:
        return ~(self < other)

    def equals(self, other: Term | int) -> Term:
        return binary("=", self, other)

    def differs(self, other: Term | int) -> Term:
        return ~self.equals(other)

    def implies(self, other: Term) -> Term:
        return ~self | other

    def field(self, low: int, width: int) -> Term:
        assert low >= 0 and 0 < width <= self.width - low
        if width == self.width:
            return self
        if self.op == "extract":
            return self.args[0].field(int(self.detail) + low, width)
        if self.op == "concat" and low >= self.args[1].width:
            return self.args[0].field(low - self.args[1].width, width)
        if self.op == "concat" and low + width <= self.args[1].width:
            return self.args[1].field(low, width)
        if self.op == "bvand" and self.args[1].op == "constant":
            return self.args[0].field(low, width) & self.args[1].field(low, width)
        return make("extract", width, (self,), low)

    def top(self, width: int) -> Term:
        return self.field(self.width - width, width)

    def sized(self, width: int, *, sign: bool = False) -> Term:
        """Cut at the top, or extended with zeros or with its sign."""
        if width <= self.width:
            return self.field(0, width)
        zeros = constant(0, width - self.width)
        return concat(ite(self[-1], ~zeros, zeros) if sign else zeros, self)

    def padded(self, width: int) -> Term:
        """Cut at the bottom, or extended there with zeros."""
        if width <= self.width:
            return self.top(width)
        return concat(self, constant(0, width - self.width))


known: dict[tuple[str, int, tuple[Term, ...], int | str], Term] = {}
serials = count()
tables: dict[Term, tuple[Term, Sequence[int]]] = {}  # see table()


def compute(op: str, args: tuple[Term, ...], detail: int | str, values: list[int]) -> int:
    """The value of an operator, before it is cut to its width."""
    if op == "extract":
        return values[0] >> int(detail)
    if op == "concat":
        return values[0] << args[1].width | values[1]
    if op == "ite":
        return values[1] if values[0] else values[2]
    return BINARY[op](values[0], values[1], args[0].width)


def make(op: str, width: int, args: tuple[Term, ...], detail: int | str = 0) -> Term:
    if args and op != "call" and all(arg.op == "constant" for arg in args):
        return constant(compute(op, args, detail, [int(arg.detail) for arg in args]), width)
    keys = {tables[arg][0] if arg in tables else None for arg in args if arg.op != "constant"}
    if op != "call" and len(keys) == 1 and (index := keys.pop()) is not None:
        size = next(len(tables[arg][1]) for arg in args if arg in tables)
        columns = [tables[arg][1] if arg in tables else [int(arg.detail)] * size for arg in args]
        rows = zip(*columns, strict=True)
        return table(index, [compute(op, args, detail, list(row)) for row in rows], width)
    key = (op, width, args, detail)
    return known[key] if key in known else known.setdefault(key, Term(*key, next(serials)))


def constant(value: int, width: int) -> Term:
    return make("constant", width, (), value & (1 << width) - 1)


def variable(name: str, width: int) -> Term:
    return make("variable", width, (), name)


FALSE, TRUE = constant(0, 1), constant(1, 1)


def like(value: Term | int, other: Term) -> Term:
    if isinstance(value, int):
        assert value.bit_length() <= other.width
        return constant(value, other.width)
    assert value.width == other.width
    return value


def binary(op: str, a: Term, other: Term | int) -> Term:
    b, ones = like(other, a), (1 << a.width) - 1
    neutral = {"bvand": ones, "bvor": 0, "bvxor": 0, "bvadd": 0}.get(op, -1)
    absorbing = {"bvand": 0, "bvor": ones, "bvmul": 0}.get(op, -1)
    if a.value == neutral or b.value == absorbing:
        return b
    if b.value == neutral or a.value == absorbing:
        return a
    return make(op, 1 if op in RELATIONS else a.width, (a, b))


def shift(op: str, value: Term, places: Term | int) -> Term:
    """`places` is unsigned, and of any width."""
    width = value.width
    if isinstance(places, int):
        places = constant(min(places, width), width)
    if places.width > width:
        places = ite(places < width, places.sized(width), width)
    return binary(op, value, places.sized(width))


def ite(when: Term, then: Term | int, otherwise: Term | int) -> Term:
    shape = then if isinstance(then, Term) else otherwise
    assert isinstance(shape, Term) and when.width == 1
    then, otherwise = like(then, shape), like(otherwise, shape)
    if when.value is not None or then is otherwise:
        return then if when.value else otherwise
    return make("ite", shape.width, (when, then, otherwise))


def concat(*parts: Term) -> Term:
    """The first part is the highest."""
    return reduce(lambda high, low: make("concat", high.width + low.width, (high, low)), parts)


def every(truths: Iterable[Term]) -> Term:
    return reduce(Term.__and__, truths, TRUE)


def some(truths: Iterable[Term]) -> Term:
    return reduce(Term.__or__, truths, FALSE)


def lookup(key: Term, table: Mapping[int, int], width: int) -> Term:
    """The first entry also serves for a key that the table lacks."""
    first, *others = table.items()
    found = constant(first[1], width)
    for entry, value in others:
        found = ite(key.equals(entry), value, found)
    return found


def table(index: Term, values: Sequence[int], width: int) -> Term:
    """lookup() in a short list, whose length is always the same for one index. What is made only of
    such tables and constants is one too, and so a constant wherever the index does not matter."""
    values = [value & (1 << width) - 1 for value in values]
    entries = {n: value for n, value in enumerate(values) if not n or value != values[0]}
    if (found := lookup(index, entries, width)).op != "constant":
        tables[found] = (index, values)
    return found


def cone(roots: Iterable[Term]) -> Iterator[Term]:
    """The roots and all that they are made of, each after its arguments."""
    seen = set(roots)
    waiting = list(seen)
    while waiting:
        new = set(waiting.pop().args) - seen
        seen |= new
        waiting += new
    return iter(sorted(seen, key=lambda term: term.serial))


def variables_of(roots: Sequence[Term]) -> list[Term]:
    return [term for term in cone(roots) if term.op == "variable"]


def evaluate(ordered: Iterable[Term], given: Mapping[Term, int]) -> dict[Term, int]:
    """The value of each term of a cone. A variable that is not given is zero."""
    values: dict[Term, int] = {}
    for term in ordered:
        if term.args:
            value = compute(term.op, term.args, term.detail, [values[arg] for arg in term.args])
        else:
            value = int(term.detail) if term.op == "constant" else given.get(term, 0)
        values[term] = value & (1 << term.width) - 1
    return values


def rebuilt(term: Term, args: tuple[Term, ...]) -> Term:
    if args == term.args:
        return term
    if term.op == "ite":
        return ite(*args)
    if term.op == "extract":
        return args[0].field(int(term.detail), term.width)
    if term.op in BINARY:
        return binary(term.op, *args)
    return make(term.op, term.width, args, term.detail)


def substitute_all(roots: Sequence[Term], replacements: Mapping[Term, Term]) -> list[Term]:
    new = dict(replacements)
    for term in cone(roots):
        if term not in new:
            new[term] = rebuilt(term, tuple(new[arg] for arg in term.args))
    return [new[root] for root in roots]


def substitute(root: Term, replacements: Mapping[Term, Term]) -> Term:
    return substitute_all([root], replacements)[0]


def consequences(truth: Term) -> dict[Term, Term]:
    """The values that its one-bit parts plainly must have if it holds."""
    found: dict[Term, Term] = {}
    waiting = [(truth, 1)]
    while waiting:
        term, level = waiting.pop()
        if term.width > 1 or term.op == "constant" or term in found:
            continue
        found[term] = constant(level, 1)
        if term.op == ("bvand" if level else "bvor"):
            waiting += [(arg, level) for arg in term.args]
        elif term.op in ("bvxor", "=") and (other := term.args[1].value) is not None:
            waiting.append((term.args[0], level ^ other ^ (term.op == "=")))
    return found

"""An operation, as libfpmodel's fpm_operation describes it, and what it gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from fpcosim.terms import Term, constant, ite

INEXACT, UNDERFLOW, OVERFLOW, DIVIDE_BY_ZERO, INVALID = 0x01, 0x02, 0x04, 0x08, 0x10
NO_FLAGS = constant(0, 5)

# These follow libfpmodel's enumerations of like names.
Encoding = IntEnum(
    "Encoding",
    "NONE IEEE FINITE SIGNED UNSIGNED AM9511 C80 NUMBERS FNUZ SCALE STRICT EXTENDED",
    start=0,
)
Round = IntEnum("Round", "RNE RTZ RDN RUP RMM ROD", start=0)
Limit = IntEnum("Limit", "ZERO MIN MAX BY_SIGN", start=0)
FusedNan = IntEnum("FusedNan", "DEFAULT_NAN ADDEND_INVALID ADDEND", start=0)
NanSign = IntEnum("NanSign", "POSITIVE NEGATIVE OF_RESULT NEGATIVE_IF_INVALID", start=0)
Dn = IntEnum("Dn", "OFF ON SIGNED", start=0)
Pick = IntEnum("Pick", "SIGNALING FIRST LARGER", start=0)
Negate = IntEnum("Negate", "NONE FUSED ALL", start=0)
NAN_ORDERS = ("abc", "cab", "acb", "bac", "bca", "cba")
MinRule = IntEnum("MinRule", "NUMBER OF_2008 NAN TERNARY", start=0)


class Format(NamedTuple):
    name: str
    encoding: int
    exponent_bits: int
    fraction_bits: int

    @property
    def is_float(self) -> bool:
        return self.encoding in (Encoding.IEEE, Encoding.STRICT, Encoding.EXTENDED)

    @property
    def has_integer_bit(self) -> bool:
        """If it stores one, no other property counts it: see extended.py."""
        return self.encoding == Encoding.EXTENDED

    def stored(self, negative: int, field: int, fraction: int) -> int:
        """The canonical pattern, under a box of any width."""
        head = (-2 | negative) << self.exponent_bits | field
        if self.has_integer_bit:
            head = head << 1 | (field != 0)
        return head << self.fraction_bits | fraction

    @property
    def is_integer(self) -> bool:
        return self.encoding in (Encoding.SIGNED, Encoding.UNSIGNED)

    @property
    def point(self) -> int:
        """How many bits of an integer follow its fixed point."""
        return self.exponent_bits if self.is_integer else 0

    @property
    def bits(self) -> int:
        return self.fraction_bits + (0 if self.is_integer else 1 + self.exponent_bits)

    @property
    def precision(self) -> int:
        return self.fraction_bits + 1

    @property
    def bias(self) -> int:
        return (1 << self.exponent_bits - 1) - 1

    @property
    def infinity(self) -> int:
        return (1 << self.exponent_bits) - 1 << self.fraction_bits


class Answer(NamedTuple):
    value: Term
    flags: Term = NO_FLAGS


def exact_product(a: Term, b: Term) -> tuple[Term, Term]:
    return a.sized(2 * a.width) * b.sized(2 * a.width), constant(0, 1)


@dataclass(frozen=True)
class Operation:
    kind: str
    format: Format
    to: Format  # of the result
    operand_bits: tuple[int, ...]  # these two with any NaN-boxing
    result_bits: int
    round: Term  # a term, so that one proof can cover several modes
    select: int
    signaling: bool
    rules: Mapping[str, int]  # the members of fpm_rules
    unused_bits: int = 0  # the last of the result's fraction, which precision control rounds off
    # The product of two significands, shifted left by the second term. See multiplier.py.
    multiply: Callable[[Term, Term], tuple[Term, Term]] = exact_product
    # No answer depends on this, but a proof is quicker if the design does the same.
    normalises_addend: bool = False


def operation_of(model: Mapping[str, Any]) -> Operation:
    converted = {
        "format": Format(**model["format"]),
        "to": Format(**model["to"]),
        "operand_bits": tuple(model["operand_bits"]),
        "round": constant(model["round"], 3),
    }
    return Operation(**{**model, **converted})


def flag(when: Term, flags: int) -> Term:
    return ite(when, flags, NO_FLAGS)


def first_of(*cases: tuple[Term, Answer], otherwise: Answer) -> Answer:
    """The answer of the first case that holds."""
    for when, answer in reversed(cases):
        otherwise = Answer(
            ite(when, answer.value, otherwise.value), ite(when, answer.flags, otherwise.flags)
        )
    return otherwise

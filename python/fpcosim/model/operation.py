"""An operation's fields, and one vector's values packed into its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag, StrEnum, auto
from functools import cache, lru_cache
from typing import Any

import numpy as np

from fpcosim.model.bridge import ffi, from_c, lib, new_fault, to_c

WORD_BYTES = 16

Value = int | tuple[int, ...]


class Mode(StrEnum):
    """A rounding mode. It is its name in a vector line, and int() gives its code on a port."""

    RNE = auto()
    RTZ = auto()
    RDN = auto()
    RUP = auto()
    RMM = auto()
    ROD = auto()

    def __index__(self) -> int:
        return list(Mode).index(self)


class Flags(IntFlag):
    """The bits of an answer's flags."""

    INEXACT = auto()
    UNDERFLOW = auto()
    OVERFLOW = auto()
    DIVIDE_BY_ZERO = auto()
    INVALID = auto()


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    bits: int
    count: int
    offset: int
    is_array: bool
    is_signed: bool

    @property
    def least(self) -> int:
        """A signed integer may be given as its value, as well as by its pattern."""
        return -(1 << self.bits - 1) if self.is_signed else 0

    def pattern_of(self, value: object) -> int:
        if not isinstance(value, int | np.integer) or isinstance(value, bool):
            raise self.wrong_type(type(value).__name__)
        number = int(value)
        if not self.least <= number < 1 << self.bits:
            hint = "; view signed patterns as unsigned" if number < 0 == self.least else ""
            raise ValueError(
                f"operand {self.name} is {number:#x}, outside its {self.bits} bits' range of "
                f"{self.least:#x} to {(1 << self.bits) - 1:#x}{hint}"
            )
        return number % (1 << self.bits)

    def wrong_type(self, found: str) -> TypeError:
        return TypeError(
            f"operand {self.name} must be a bit pattern in an integer, not {found}; "
            "for a float's, use numpy.float32(x).view(numpy.uint32) or the like"
        )

    def wrong_length(self, found: object) -> ValueError:
        return ValueError(
            f"operand {self.name} needs {self.count} elements along its last axis, not {found}"
        )

    def pack(self, value: Any) -> int:
        if not self.is_array:
            return self.pattern_of(value) << self.offset
        if len(value) != self.count:
            raise self.wrong_length(len(value))
        patterns = enumerate(map(self.pattern_of, value))
        return sum(pattern << k * self.bits for k, pattern in patterns) << self.offset

    def unpack(self, words: int) -> Value:
        words >>= self.offset
        mask = (1 << self.bits) - 1
        if not self.is_array:
            return words & mask
        return tuple(words >> k * self.bits & mask for k in range(self.count))


@dataclass(frozen=True, slots=True)
class Operation:
    index: int
    name: str
    mode: Mode | None
    inputs: tuple[Field, ...]
    outputs: tuple[Field, ...]
    input_bytes: int
    output_bytes: int

    def pack(self, operands: Sequence[object]) -> bytes:
        words = sum(map(Field.pack, self.inputs, operands))
        return words.to_bytes(self.input_bytes, "little")


def unpack(fields: tuple[Field, ...], words: Any, size: int) -> tuple[Value, ...]:
    number = int.from_bytes(ffi.unpack(words, size), "little")
    return tuple([field.unpack(number) for field in fields])


@cache
def operation_at(index: int) -> Operation:
    def fields(array: Any, count: int) -> tuple[Field, ...]:
        return tuple(
            Field(from_c(one.name), one.bits, one.count, one.offset, one.is_array, one.is_signed)
            for one in array[0:count]
        )

    shape = ffi.new("bridge_shape *")
    lib.bridge_describe(index, shape)
    return Operation(
        index,
        from_c(shape.name),
        Mode(from_c(shape.mode)) if shape.mode else None,
        fields(shape.input, shape.inputs),
        fields(shape.output, shape.outputs),
        shape.input_words * WORD_BYTES,
        shape.output_words * WORD_BYTES,
    )


@lru_cache(maxsize=4096)
def parse(name: bytes) -> Operation:
    index, fault = ffi.new("uint32_t *"), new_fault()
    if not lib.bridge_parse(name, index, fault):
        raise ValueError(from_c(fault))
    return operation_at(index[0])


def operation_named(name: str) -> Operation:
    return parse(to_c(name, "an operation's name"))

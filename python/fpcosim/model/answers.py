"""fpcosim.apply()."""

from collections.abc import Sequence
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from fpcosim.model.arrays import apply_to_arrays
from fpcosim.model.bridge import ffi, lib
from fpcosim.model.operation import Field, operation_named, unpack

Integer: TypeAlias = int | np.integer[Any]
Operand: TypeAlias = Integer | NDArray[np.integer[Any] | np.object_] | Sequence["Operand"]

NUMBERS = int, float, np.generic


def is_one_value(field: Field, operand: object) -> bool:
    if not field.is_array:
        return isinstance(operand, NUMBERS)
    return isinstance(operand, list | tuple) and all(isinstance(x, NUMBERS) for x in operand)


@overload
def apply(operation: str, /, *operands: Integer) -> tuple[int, int]: ...
@overload
def apply(operation: str, /, *operands: Operand) -> tuple[Any, ...]: ...
def apply(operation: str, /, *operands: Operand) -> tuple[Any, ...]:
    """The model's answer, as `result, flags`; or for an MX block, `result, scale, flags`.

    `operation` is the words that start a vector line, such as "arm+ftz f16_mulAdd rtz". Operands
    are bit patterns. Those of one vector give integers, with a tuple for lanes or a block. Arrays
    broadcast, and give arrays of the smallest unsigned type, or of `int` objects past 64 bits. The
    elements of lanes, dot products and blocks lie along the last axis.

    Raises TypeError for a float or a wrong number of operands, and ValueError for an unknown
    operation, a value out of range, or a wrong shape.
    """
    known = operation_named(operation)
    if len(operands) != len(known.inputs):
        names = ", ".join(field.name for field in known.inputs)
        raise TypeError(f"{known.name} takes the operands ({names}), but got {len(operands)}")
    if not all(map(is_one_value, known.inputs, operands)):
        return apply_to_arrays(known, operands)
    words = ffi.new("char[]", known.output_bytes)
    flags = lib.bridge_apply(known.index, known.pack(operands), words)
    return *unpack(known.outputs, words, known.output_bytes), flags

"""An operation on NumPy arrays."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fpcosim.model.bridge import ffi, lib
from fpcosim.model.operation import WORD_BYTES, Field, Operation

WIDE = np.dtype([("low", np.uint64), ("high", np.uint64)])
ALL_ONES = (1 << 64) - 1


def storage_of(field: Field) -> np.dtype[Any]:
    return WIDE if field.bits > 64 else np.min_scalar_type((1 << field.bits) - 1)


def from_objects(field: Field, values: NDArray[Any]) -> NDArray[Any]:
    patterns = map(field.pattern_of, values.flat)
    if field.bits <= 64:
        return np.fromiter(patterns, storage_of(field), values.size).reshape(values.shape)
    packed = b"".join(pattern.to_bytes(WORD_BYTES, "little") for pattern in patterns)
    return np.frombuffer(packed, WIDE).reshape(values.shape)


def as_array(field: Field, operand: Any) -> NDArray[Any]:
    """With a last axis for the field's elements."""
    if np.ma.is_masked(operand):
        raise ValueError(f"operand {field.name} has masked values; fill them first")
    # Left to itself, NumPy would make floats of a list that has both -1 and 2**63.
    array = np.asarray(operand, object if isinstance(operand, int | list | tuple) else None)
    if array.dtype.kind == "O":
        array = from_objects(field, array)
    elif array.dtype.kind not in "iu":
        raise field.wrong_type(str(array.dtype))
    elif not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder("="))
    if not field.is_array:
        return array[..., np.newaxis]
    if array.shape[-1:] != (field.count,):
        raise field.wrong_length(f"the shape {array.shape}")
    return array


def describe(field: Field, rows: NDArray[Any]) -> dict[str, Any]:
    """The bridge_array of an array of two axes."""
    is_signed = rows.dtype.kind == "i"
    bits = min(field.bits, 63) if is_signed else field.bits
    if is_signed and field.is_signed:  # a range that no mask describes
        check_range(field, rows)
        bits = 64
    return {
        "data": ffi.cast("char *", rows.ctypes.data),
        "vector_step": rows.strides[0],
        "element_step": rows.strides[1],
        "item_bytes": rows.itemsize,
        "forbidden": ALL_ONES >> bits << bits,
        "is_signed": is_signed,
    }


def check_range(field: Field, array: NDArray[Any]) -> None:
    if array.size:
        field.pattern_of(array.min())
        field.pattern_of(array.max())


def finish(field: Field, rows: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    if rows.dtype == WIDE:
        rows = rows["high"].astype(object) << 64 | rows["low"].astype(object)
    return rows.reshape((*shape, field.count) if field.is_array else shape)


def apply_to_arrays(operation: Operation, operands: Sequence[object]) -> tuple[NDArray[Any], ...]:
    arrays = list(map(as_array, operation.inputs, operands))
    shapes = [array.shape[:-1] for array in arrays]
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        raise ValueError(f"the operands' vectors do not broadcast together: {shapes}") from None
    count = prod(shape)
    inputs = [
        np.broadcast_to(array, (*shape, field.count)).reshape(count, field.count)
        for field, array in zip(operation.inputs, arrays, strict=True)
    ]
    outputs = [np.empty((count, field.count), storage_of(field)) for field in operation.outputs]
    flags = np.empty(shape, np.uint8)
    wrong = lib.bridge_apply_arrays(
        operation.index,
        count,
        list(map(describe, operation.inputs, inputs)),
        list(map(describe, operation.outputs, outputs)),
        ffi.cast("uint8_t *", flags.ctypes.data),
    )
    if wrong >= 0:
        check_range(operation.inputs[wrong], arrays[wrong])
        raise ValueError(f"operand {operation.inputs[wrong].name} changed while it was being read")
    return *(finish(*pair, shape) for pair in zip(operation.outputs, outputs, strict=True)), flags

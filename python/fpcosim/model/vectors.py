"""fpcosim.stimulus()."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import index
from threading import Lock
from typing import Any

from fpcosim.model.bridge import ffi, from_c, lib, new_fault, to_c
from fpcosim.model.operation import Mode, operation_at, operation_named, unpack

MAX_COUNT = 10**18


@dataclass(frozen=True, slots=True)
class Vector:
    """Operands and the model's answer. A value is an int, or a tuple of them for an array."""

    operation: str
    """With its mode, as apply() takes it."""
    mode: Mode | None
    operands: tuple[Any, ...]
    outputs: tuple[Any, ...]
    """The result, and then a block's scale."""
    flags: int

    @property
    def result(self) -> Any:
        return self.outputs[0]

    def __str__(self) -> str:
        """Its vector line, for `fpcosim eval --explain` or a vector file."""
        known = operation_named(self.operation)
        return from_c(lib.bridge_line(known.index, known.pack(self.operands)))


class Stimulus(Iterator[Vector]):
    def __init__(self, handle: Any) -> None:
        self.handle = ffi.gc(handle, lib.bridge_close)
        self.taken = ffi.new("bridge_vector *")
        self.lock = Lock()

    def __next__(self) -> Vector:
        with self.lock:
            taken = self.taken
            if not lib.bridge_next(self.handle, taken):
                raise StopIteration
            known = operation_at(taken.op)
            return Vector(
                known.name,
                known.mode,
                unpack(known.inputs, taken.in_words, known.input_bytes),
                unpack(known.outputs, taken.out_words, known.output_bytes),
                taken.flags,
            )


def in_range(name: str, value: int, least: int, greatest: int) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not least <= index(value) <= greatest:
        raise ValueError(f"{name} must be from {least} to {greatest}, not {value}")
    return index(value)


def stimulus(
    operation: str, /, *more: str, count: int | None = None, seed: int = 1, skip: Iterable[str] = ()
) -> Iterator[Vector]:
    """The vectors that `fpcosim stimulus` prints for these operations, with the model's answers.

    A name may have braces, as in "arm f{16,32}_add". With no mode, it stands for all but rod.
    `count` is the total, which by default is millions. `skip` is as --skip: ["nan", "subnormal"].
    """
    names = [ffi.new("char[]", to_c(name, "an operation's name")) for name in (operation, *more)]
    fault = new_fault()
    handle = lib.bridge_open(
        names,
        len(names),
        0 if count is None else in_range("count", count, 1, MAX_COUNT),
        in_range("seed", seed, 0, (1 << 64) - 1),
        to_c(skip if isinstance(skip, str) else ",".join(skip), "skip"),
        fault,
    )
    if not handle:
        raise ValueError(from_c(fault))
    return Stimulus(handle)

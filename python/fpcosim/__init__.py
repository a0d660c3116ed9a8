"""fpcosim's model and stimulus, on bit patterns held in integers or NumPy arrays.

    result, flags = fpcosim.apply("riscv f32_add rne", 0x3F800000, 0x40000000)
    for vector in fpcosim.stimulus("riscv f32_add", count=1000, seed=1):
        vector.mode, vector.operands, vector.result, vector.flags

The programs run their own modules of this package through ../launch.py, with nothing from PyPI. So
the names here are imported only when they are used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Flags", "Mode", "Vector", "apply", "stimulus"]

if TYPE_CHECKING:
    from fpcosim.model import Flags, Mode, Vector, apply, stimulus
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module("fpcosim.model"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

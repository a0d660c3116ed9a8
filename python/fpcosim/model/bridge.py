"""The library that setup.py builds beside this file."""

import re
from pathlib import Path
from typing import Any

import cffi

HERE = Path(__file__).parent
if not (HERE / "bridge.h").exists():
    raise ImportError(f"{HERE} is a source folder, with no library; run `pip install` on the tree")

ffi: Any = cffi.FFI()
ffi.cdef(re.sub(r"(?m)^#.*", "", (HERE / "bridge.h").read_text()))
lib: Any = ffi.dlopen(str(HERE / "libbridge.so"))


def to_c(text: object, what: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError(f"{what} must not hold a null character")
    return text.encode(errors="replace")


def from_c(chars: Any) -> str:
    return str(ffi.string(chars).decode(errors="replace"))


def new_fault() -> Any:
    return ffi.new("char[]", lib.BRIDGE_TEXT_BYTES)

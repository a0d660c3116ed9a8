"""The comment at the head of a bitstream, which says what it is for. The FPGA skips it."""

import re
from dataclasses import dataclass

# How each family's files start, and the word that ends their comments.
SIGNATURES = {
    "ice40": rb"(?s)(\xff\x00[^\xff]*\xff+[^\xff]{0,80}?)?\x7e\xaa\x99\x7e",
    "ecp5": rb"(?s)\xff\x00[^\xff]*\xff+\xbd\xb3",
    "gowin": rb"(//.*\n)*[01]{16}",
}
HEAD_BYTES = 4096


@dataclass(frozen=True)
class Label:
    board: str
    design: str
    size: int  # of the whole file


def family_of(bitstream: bytes) -> str | None:
    head = bitstream[:HEAD_BYTES]
    return next((name for name, start in SIGNATURES.items() if re.match(start, head)), None)


def labelled(bitstream: bytes, board: str, design: str) -> bytes:
    is_text = family_of(bitstream) == "gowin"
    start, rest = (b"//", b"\n" + bitstream) if is_text else (bitstream[:2], b"\0" + bitstream[2:])
    return start + f"fpcosim: {design} for {board}, {len(rest)} bytes".encode() + rest


def label_of(bitstream: bytes) -> Label | None:
    found = re.match(rb"(?s)..fpcosim: (\w+) for ([\w.+-]+), (\d+) bytes", bitstream[:HEAD_BYTES])
    if not found:
        return None
    return Label(found[2].decode(), found[1].decode(), found.end() + int(found[3]))

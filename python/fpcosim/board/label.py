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


def family_of(bitstream: bytes) -> str | None:
    head = bitstream[:HEAD_BYTES]
    return next((name for name, start in SIGNATURES.items() if re.match(start, head)), None)


def labelled(bitstream: bytes, label: Label) -> bytes:
    words = f"fpcosim: {label.design} for {label.board}".encode()
    if family_of(bitstream) == "gowin":
        return b"//" + words + b"\n" + bitstream
    return bitstream[:2] + words + b"\0" + bitstream[2:]


def label_of(bitstream: bytes) -> Label | None:
    found = re.match(rb"(?s)..fpcosim: (\w+) for ([\w.+-]+)", bitstream[:HEAD_BYTES])
    return Label(found[2].decode(), found[1].decode()) if found else None

"""Replay a capture of the serial link against today's host.

    link.py CAPTURE COMMAND...   runs COMMAND --dut serial:..., and stands in for its board

A capture has a frame a line, as it was on the wire: `> HEX` to the board, and `< HEX` from it.
"""

import os
import select
import subprocess
import sys
import tty
import zlib
from pathlib import Path

FLAG = b"\x7e"


def decode(wire):
    plain = wire.strip(FLAG).replace(b"\x7d\x5e", b"\x7e").replace(b"\x7d\x5d", b"\x7d")
    assert zlib.crc32(plain[:-4]).to_bytes(4, "little") == plain[-4:], f"bad CRC: {wire.hex()}"
    return plain[:-4]


def encode(frame):
    plain = frame + zlib.crc32(frame).to_bytes(4, "little")
    return FLAG + plain.replace(b"\x7d", b"\x7d\x5d").replace(b"\x7e", b"\x7d\x5e") + FLAG


def read_capture(path):
    lines = [line.split() for line in Path(path).read_text().splitlines()]
    return [(direction, bytes.fromhex(digits)) for direction, digits in lines]


def frames_from(port, is_over):
    unread = b""
    while not is_over():
        if select.select([port], [], [], 0.02)[0]:
            *whole, unread = (unread + os.read(port, 4096)).split(FLAG)
            yield from (decode(wire) for wire in whole if wire)


def hold_host(capture, command):
    frames = [decode(wire) for _, wire in capture]
    identity = bytearray(next(frame[2:] for frame in frames if frame[:1] == b"h"))
    work = [frame for frame in frames if frame[:1] == b"W"]
    replies = {frame[1]: frame for frame in frames if frame[:1] == b"w"}
    board, port = os.openpty()
    tty.setraw(port)
    build = int.from_bytes(identity[3:], "little")
    dut = f"--dut=serial:{os.ttyname(port)}" + os.environ.get("AFTER_PORT", "").format(build=build)
    host = subprocess.Popen([*command, dut])
    taken = 0
    try:
        for frame in frames_from(board, lambda: host.poll() is not None):
            kind, number = frame[:1], frame[1]
            if kind == b"H":
                taken = identity[2] = 0
                answers = [b"h" + frame[1:2] + identity]
            elif kind == b"R":
                identity[2] = taken
                answers = [b"r" + frame[1:2] + identity, *map(replies.get, range(number, taken))]
            elif number == taken:
                assert [frame] == work[taken : taken + 1], f"the host sent {frame.hex()}"
                answers, taken = [replies[number]], taken + 1
            else:
                answers = []
            os.write(board, b"".join(map(encode, answers)))
    finally:
        host.kill()
    assert taken == len(work), f"the host sent {taken} of {len(work)} requests"
    return host.wait()


if __name__ == "__main__":
    sys.exit(hold_host(read_capture(sys.argv[1]), sys.argv[2:]))

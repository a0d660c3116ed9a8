"""Loads a bitstream with openFPGALoader, after seeing that it is for this board, and that the board
is there and may be opened."""

import os
import re
import subprocess
from argparse import ArgumentParser, Namespace
from pathlib import Path

from fpcosim.board.boards import Board, choose, find_board
from fpcosim.board.label import HEAD_BYTES, Label, family_of, label_of
from fpcosim.board.programs import find_program
from fpcosim.board.request import status_of
from fpcosim.tools import ToolError, UsageError

# openFPGALoader exits with 0 after some failures, so its words count too. These are what versions
# 0.10 to 1.1 print last for an iCE40, a Gowin and an ECP5.
LOADED = r"Wait for CDONE:?\s+(DONE|Done)|(SRAM Flash|CRC check): Success"
SUCCESS = {"sram": f"{LOADED}|Disable configuration: DONE", "flash": f"{LOADED}|Refresh: DONE"}
FAILURE = r"(?m)^.*\b(FAIL|Fail|Flash is blank)$"


def usb_nodes(root: Path, usb_id: str) -> list[Path]:
    """The device files of everything plugged in that has this VENDOR:PRODUCT."""
    nodes = []
    for vendor in root.glob("sys/bus/usb/devices/*/idVendor"):
        names = ("idVendor", "idProduct", "busnum", "devnum")
        maker, product, bus, number = (vendor.with_name(n).read_text().strip() for n in names)
        if f"{maker}:{product}" == usb_id:
            nodes.append(root / f"dev/bus/usb/{int(bus):03}/{int(number):03}")
    return nodes


def udev_advice(usb_id: str) -> str:
    vendor, product = usb_id.split(":")
    return (
        "To use it without root, put this line in /etc/udev/rules.d/70-fpcosim.rules, run "
        "`sudo udevadm control --reload`, and plug the board in again:\n"
        f'  ATTRS{{idVendor}}=="{vendor}", ATTRS{{idProduct}}=="{product}", '
        'MODE="0660", GROUP="plugdev", TAG+="uaccess"'
    )


def require_cable(root: Path, board: Board) -> None:
    nodes, advice = usb_nodes(root, board.usb_id), udev_advice(board.usb_id)
    if not nodes:
        raise ToolError(
            f"No {board.name} is plugged in: there is no USB device {board.usb_id}. Check that the "
            f"cable carries data, or name another programming cable.\n{advice}"
        )
    if not any(os.access(node, os.R_OK | os.W_OK) for node in nodes):
        raise ToolError(f"No permission to open the {board.name} at {nodes[0]}.\n{advice}")


def board_for(path: Path, name: str) -> tuple[Board, Label | None]:
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    family, label = family_of(head), label_of(head)
    if not family:
        raise UsageError(f"{path} is not a bitstream for an iCE40, an ECP5 or a Gowin")
    if label and path.stat().st_size < label.size:
        raise UsageError(f"{path} is cut short: it was made with {label.size} bytes")
    if not name and not label:
        raise UsageError(f"{path} does not say which board it is for; give --board")
    board = find_board(name or (label.board if label else ""))
    if label and label.board != board.name:
        raise UsageError(f"{path} was made for {label.board}, and not for {board.name}")
    if family != board.family.name:
        raise UsageError(f"{path} is for the family {family}, and {board.name} has another")
    return board, label


def loader_options(board: Board, memory: str, cable: str) -> list[str]:
    named = {"--board": board.loader_board, "--cable": cable or board.cable}
    options = [word for option, name in named.items() if name for word in (option, name)]
    options += ["--file-type", board.family.packed_suffix, f"--write-{memory}"]
    return options + (board.flash_options if memory == "flash" else [])


def load(command: list[str], success: str) -> str | None:
    """Runs the loader, and shows its output. Returns what went wrong, if anything."""
    output = ""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as loader:
        for line in loader.stdout or ():
            print(line, end="", flush=True)
            output += line
    if loader.returncode:
        return f"it ended with status {loader.returncode}"
    if failure := re.search(FAILURE, output):
        return f"it printed '{failure[0]}'"
    return None if re.search(success, output) else "it never said that the FPGA started"


def run(asked: Namespace) -> None:
    if asked.dry:
        board = find_board(asked.board)
    else:
        board, label = board_for(asked.bitstream, asked.board)
    memory = choose("memory", asked.to or board.memories[0], board.memories)
    loader = find_program("openFPGALoader")
    if asked.dry:
        return
    if asked.cable in ("", board.cable):
        require_cable(asked.root, board)
    options = loader_options(board, memory, asked.cable)
    command = [str(loader), *options, str(asked.bitstream.resolve())]
    if cause := load(command, board.loaded_when.get(memory, SUCCESS[memory])):
        raise ToolError(f"openFPGALoader could not load the {board.name}: {cause}.")
    print(f"Loaded {f'the {label.design}' if label else 'it'} into the {board.name}'s {memory}.")


def main() -> int:
    parser = ArgumentParser()
    parser.add_argument("bitstream", type=Path)
    for name in ("board", "to", "cable"):
        parser.add_argument(f"--{name}", default="")
    parser.add_argument("--dry", action="store_true", help="only judge the options")
    parser.add_argument("--root", type=Path, default=Path("/"), help="where sys and dev are")
    return status_of(lambda: run(parser.parse_args()))

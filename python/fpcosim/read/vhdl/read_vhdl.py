"""Prepares a VHDL entity for simulation, and synthesises it if GHDL can.

Usage: read_vhdl.py FOLDER TOP GHDL-WORD... -- SOURCE...

It writes into FOLDER:
  simulate     a script that runs the entity in its bench, on GHDL's simulator
  stand_in.sv  the module that takes the entity's place under Verilator
  ports.sv     the same with nothing in it
  netlist.sv   GHDL's netlist, or else
  no_netlist   why there is none
"""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from fpcosim.read.vhdl.bench import BENCH, PROBE, Port, bench_lines, probe_lines, signal_name
from fpcosim.read.vhdl.entity import Entity, find_entity
from fpcosim.read.vhdl.ghdl import (
    PROGRAM,
    RefusalError,
    Request,
    as_printed,
    errors_in,
    read_source,
    run_ghdl,
    version,
)
from fpcosim.read.vhdl.scalars import DUMP_OPTIONS, Dump
from fpcosim.read.vhdl.stand_in import stand_in_lines
from fpcosim.read.vhdl.synthesis import netlist_of

BAD_INPUT, TOOL_FAILED = 2, 3
FOR_SYNTHESIS = re.compile(r"-g|--(latches|(no-)?formal|vendor-library|keep-hierarchy|no-ass)")
# The IEEE's packages warn of every metavalue. What they then return is judged at the outputs.
RUN_OPTIONS = ("--unbuffered", "--assert-level=failure", "--ieee-asserts=disable")


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), "latin-1")


class Library:
    """The sources, in a library of our own."""

    def __init__(self, request: Request, folder: Path) -> None:
        self.folder = folder
        self.words = [word for word in request.words if not FOR_SYNTHESIS.match(word)]
        self.words.append(f"--workdir={folder}")
        self.run("-i", *self.words, *request.sources)

    def run(self, *words: str, program: str = PROGRAM) -> str:
        ran = run_ghdl(*words, program=program)
        if ran.returncode:
            said = errors_in(ran.stderr + ran.stdout)
            ours = re.escape(as_printed(self.folder))
            raise RefusalError(re.sub(rf"{ours}/\w+\.vhd:\d+:\d+:\s*", "", said))
        return ran.stdout

    def make(self, top: str, lines: Iterable[str]) -> list[str]:
        """Gives the command that runs it. Only the mcode back end makes no program."""
        write_lines(self.folder / f"{top}.vhd", lines)
        self.run("-i", *self.words, f"{self.folder}/{top}.vhd")
        if "mcode" in version():
            self.run("-m", *self.words, top)
            return [PROGRAM, "-r", *self.words, top]
        self.run("-m", *self.words, "-o", f"{self.folder}/{top}", top)
        return [f"{self.folder}/{top}"]


def ports_of(entity: Entity, request: Request, library: Library) -> Iterator[Port]:
    program, *words = library.make(PROBE, probe_lines(entity, request.generics))
    dump = Dump(library.run(*words, *DUMP_OPTIONS, program=program))
    for number, port in enumerate(entity.ports):
        try:
            if port.mode in ("inout", "linkage"):
                raise RefusalError("is neither in nor out")
            yield Port(port, signal_name(number), dump.scalars(signal_name(number)))
        except RefusalError as refusal:
            raise RefusalError(f"the port {port.name} of {entity.name} {refusal}") from None


def try_synthesis(request: Request, folder: Path) -> str:
    """An assertion that fails on constants is the design's own refusal of its generics."""
    try:
        netlist = netlist_of(request)
    except RefusalError as refusal:
        if re.search(r"\(assertion (error|failure)\)", str(refusal)):
            raise
        (folder / "no_netlist").write_text(str(refusal).partition("\n")[0], "latin-1")
        return ""
    (folder / "netlist.sv").write_text(netlist, "latin-1")
    return netlist


def prepare(request: Request, folder: Path) -> None:
    sources = [read_source(path) for path in request.sources]
    library = Library(request, folder)
    entity = find_entity(sources, request.top)
    ports = list(ports_of(entity, request, library))
    bench = library.make(BENCH, bench_lines(entity, request.generics, ports))
    command = shlex.join([*bench, *RUN_OPTIONS])
    (folder / "simulate").write_bytes(os.fsencode(f'exec {command} "$@"\n'))
    netlist = try_synthesis(request, folder)
    header, *body = stand_in_lines(request.top, ports, sources, netlist)
    write_lines(folder / "stand_in.sv", [header, *body, "endmodule"])
    write_lines(folder / "ports.sv", [header, "endmodule"])


def main() -> int:
    try:
        prepare(Request.from_arguments(sys.argv[2:]), Path(sys.argv[1]))
    except RefusalError as refusal:
        sys.stdout.buffer.write(f"{refusal}\n".encode("latin-1", "replace"))
        return BAD_INPUT
    except OSError as error:
        print(f"cannot run {PROGRAM}, which reads VHDL: {error.strerror}")
        return TOOL_FAILED
    return 0

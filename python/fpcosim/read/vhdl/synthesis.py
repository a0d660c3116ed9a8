"""Has GHDL synthesise an entity, and gives its netlist as Verilog."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from fpcosim.read.vhdl.ghdl import (
    RefusalError,
    Request,
    as_printed,
    errors_in,
    major_version,
    read_source,
    run_ghdl,
)
from fpcosim.read.vhdl.numeric_std import PACKAGE, package_text, redirected
from fpcosim.read.vhdl.translator import translate_netlist
from fpcosim.read.vhdl.values import escaped

FIRST_WITH_USABLE_VERILOG = 3
PLACE = re.compile(r'\s*/\* ([^"\\]*):(\d+):\d+ +\*/')
TOKEN = re.compile(r"""//.*|/\*.*|\(\*.*?\*\)|\\\S+|"[^"]*"|[$'\d]\w*|([A-Za-z_]\w*)""")
KEYWORDS = (
    "module endmodule input output inout wire reg signed localparam parameter assign always "
    "initial posedge negedge or if else case endcase default begin end"
)
REMAINDER = re.compile(r"(\s*assign \S+ +=) (\S+) +% (\S+) *; // s(rem|mod)")


def synthesise(request: Request, form: str, names: dict[str, str]) -> str:
    """`names` has each file to read, and what to call it in the netlist and in errors."""
    ran = run_ghdl(
        "--synth", "--no-formal", *request.words, f"--out={form}", *names, "-e", request.top
    )
    netlist, said = ran.stdout, ran.stderr
    for path, name in names.items():
        netlist, said = (text.replace(as_printed(path), name) for text in (netlist, said))
    if ran.returncode:
        crashed = "GHDL Bug occurred" in netlist + said
        raise RefusalError("GHDL crashes on it" if crashed else errors_in(said))
    return netlist


def translated(request: Request) -> Iterator[str]:
    """GHDL reads copies of the sources, which use our numeric_std."""
    with TemporaryDirectory() as folder:
        names = {f"{folder}/package.vhd": PACKAGE}
        Path(folder, "package.vhd").write_text(package_text(request.is_2008))
        for number, source in enumerate(request.sources):
            copy = Path(folder, f"{number}.vhd")
            copy.write_text(redirected(read_source(source), request.is_2008), "latin-1")
            names[str(copy)] = as_printed(source)
        return translate_netlist(synthesise(request, "raw-vhdl", names), request.top)


def signed_remainder(found: re.Match[str]) -> str:
    """GHDL writes both `rem` and `mod` of signed numbers as an unsigned remainder."""
    target, left, right, kind = found.groups()
    value = f"$signed({left}) % $signed({right})"
    if kind == "mod":
        differs = f"({value}) != 0 && ($signed({left}) < 0) != ($signed({right}) < 0)"
        value = f"{differs} ? {value} + $signed({right}) : {value}"
    return f"{target} {value};"


def escape_names(line: str) -> str:
    """GHDL does not know which of the user's names SystemVerilog reserves."""
    return TOKEN.sub(
        lambda t: escaped(t[1]) if t[1] and t[1] not in KEYWORDS.split() else t[0], line
    )


def written_by_ghdl(request: Request) -> Iterator[str]:
    """With marks that lead back to the source, and the top spelt as it was asked for."""
    netlist = synthesise(request, "verilog", {path: as_printed(path) for path in request.sources})
    mark = f'`line 1 "{request.top}" 0'
    for line in netlist.split("\n"):
        if place := PLACE.fullmatch(line):
            mark = f'`line {place[2]} "{place[1]}" 0'
        elif line.lower().replace("\\", "").split() == ["module", request.top.lower()]:
            yield f"module {escaped(request.top)}"
        else:
            if re.match(r"  [^ ]", line):
                yield mark
            found = REMAINDER.fullmatch(line)
            yield escape_names(signed_remainder(found) if found else line)


def netlist_of(request: Request) -> str:
    is_usable = major_version() >= FIRST_WITH_USABLE_VERILOG
    return "\n".join((written_by_ghdl if is_usable else translated)(request)) + "\n"

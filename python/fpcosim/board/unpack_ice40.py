"""A packed iCE40 bitstream as Verilog.

icebox_vlog silently leaves out the DSP blocks and the PLL's pad, so they are put back from the same
bits.
"""

import importlib
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from fpcosim.board.programs import find_program, run_or_fail
from fpcosim.tools import ToolError, run

Segment = tuple[int, int, str]


def load_chip(unpacked: Path) -> Any:
    sys.path.append(str(find_program("icebox_vlog").resolve().parent))
    chip = importlib.import_module("icebox").iceconfig()
    chip.read_file(str(unpacked))
    return chip


def nets_by_segment(verilog: str) -> dict[Segment, str]:
    """Each net's declaration is followed by comments that list its segments."""
    nets, net = {}, ""
    for line in verilog.splitlines():
        if declared := re.match(r"(?:wire|reg) (\S+?)(?: = 0)? ?;", line):
            net = declared[1]
        elif segment := re.match(r"// \((\d+), (\d+), '(.*)'\)", line):
            nets[int(segment[1]), int(segment[2]), segment[3]] = net
    return nets


def as_buses(bits: dict[str, str]) -> str:
    """Joins NAME_0, NAME_1... into one named connection."""
    buses: dict[str, dict[int, str]] = defaultdict(dict)
    for name, value in bits.items():
        indexed = re.fullmatch(r"(.*)_(\d+)", name)
        buses[indexed[1] if indexed else name][int(indexed[2]) if indexed else 0] = value
    return ", ".join(
        f".{name}({{{', '.join(bus[bit] for bit in sorted(bus, reverse=True))}}})"
        for name, bus in buses.items()
    )


def config_bit(chip: Any, x: int, y: int, name: str) -> str:
    place = next(entry[0][0] for entry in chip.tile_db(x, y) if entry[1:] == ["IpConfig", name])
    row, column = map(int, re.findall(r"\d+", place))
    return f"1'b{chip.tile(x, y)[row][column]}"


def dsp_block(chip: Any, x: int, y: int, nets: dict[Segment, str]) -> str:
    segments = chip.get_dsp_nets_db(x, y)
    if not any(segments[f"O_{bit}"] in nets for bit in range(32)):
        return ""
    spare_wires, ports = "", {}
    for port, segment in segments.items():
        if segment not in nets and re.match("O_|CO", port):
            nets[segment] = f"open_{x}_{y}_{port}"
            spare_wires += f"wire {nets[segment]};\n"
        ports[port] = nets.get(segment, "1'b1" if port == "CE" else "1'b0")
    bits = {name: config_bit(chip, *place) for name, place in chip.get_dsp_config_db(x, y).items()}
    return f"{spare_wires}SB_MAC16 #({as_buses(bits)}) dsp_{x}_{y} ({as_buses(ports)});\n"


def connect_pll_pad(verilog: str, chip: Any, pins: str, package: str) -> str:
    """A PLL that is fed from a pad takes the pad of its output A."""
    pads = [sys.modules["icebox"].pllinfo_db[pll]["PLLOUT_A"] for pll in chip.pll_list()]
    numbers = [number for number, *place in chip.pinloc_db(package) if tuple(place) in pads]
    for port, number in re.findall(r"set_io +(\S+) +(\S+)", pins):
        if number in numbers:
            verilog = re.sub(r"\.PACKAGEPIN\(\w+\)", f".PACKAGEPIN({port})", verilog)
    return verilog


def without_redeclared_ports(verilog: str) -> str:
    """Single bits are declared twice, and those of a two-way bus are joined to it by switches."""
    for port in re.findall(r"(?:input|output|inout) (\w+)[,)]", verilog):
        verilog = verilog.replace(f"wire {port};\n", "")
        if f"reg {port} = 0;\n" in verilog:
            verilog = verilog.replace(f"reg {port} = 0;\n", "")
            verilog = re.sub(rf"output {port}\b", f"output reg {port} = 0", verilog)
    for bit in re.findall(r"^tran\(.*, \\(\S+) \);", verilog, re.MULTILINE):
        verilog = verilog.replace(f"wire \\{bit} ;\n", "").replace(f"\\{bit} ", bit)
    return re.sub(r"^tran\(.*\n", "", verilog, flags=re.MULTILINE)


def unpack(folder: Path, package: str, module: str) -> str:
    """The folder has the bitstream, `packed`, and its `pins`."""
    pins = re.sub(r"-pullup yes |#.*", "", (folder / "pins").read_text())
    (folder / "plain.pcf").write_text(pins)
    run_or_fail(["iceunpack", "packed", "unpacked.asc"], folder / "unpacking.log")
    options = ["-c", "-n", module, "-d", package, "-p", "plain.pcf", "unpacked.asc"]
    done = run([str(find_program("icebox_vlog")), *options], folder)
    if done.returncode:
        raise ToolError(f"icebox_vlog failed:\n{done.stderr.strip()}")
    chip = load_chip(folder / "unpacked.asc")
    nets = nets_by_segment(done.stdout)
    blocks = "".join(dsp_block(chip, x, y, nets) for x, y in chip.dsp_tiles[0])
    verilog = connect_pll_pad(without_redeclared_ports(done.stdout), chip, pins, package)
    return verilog.replace("endmodule", f"{blocks}endmodule")

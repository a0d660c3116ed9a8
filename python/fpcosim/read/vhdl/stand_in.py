"""A Verilog module with the netlist's ports, which hands them to GHDL's simulator.

Verilator thus runs the same wrapper round the source as round the netlist. vhdl/device.c has the
function that the module calls.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from fpcosim.read.vhdl.bench import Port
from fpcosim.read.vhdl.values import escaped

# Each vector has a spare bit, as it may otherwise have none.
BODY = """
  import "DPI-C" function void fpcosim_ghdl_exchange(input bit clock, input int in_bits,
      input bit [{in_bits}:0] given, input int out_bits, output bit [{out_bits}:0] shown);
  bit [{out_bits}:0] fpcosim_shown;
  always_comb
    fpcosim_ghdl_exchange(fpcosim_top.clk, {in_bits}, {{{inputs}}}, {out_bits}, fpcosim_shown);
"""


def spelling(name: str, texts: list[str]) -> str:
    """GHDL's simulator prints names in small letters, and its netlist as they were declared."""
    for text in texts:
        for declared in re.finditer(r"(?is)\bis\s+record\b(.*?)\bend\s+record\b", text):
            code = re.sub("--.*", "", declared[1])
            if found := re.search(rf"(?i)\b{name}(?=\s*[:,])", code):
                return found[0]
    return name


def pins(port: Port, sources: list[str], netlist: str) -> Iterator[tuple[str, int]]:
    """A record has a pin for each field. Two records may spell a field differently."""
    for field, scalars in groupby(port.scalars, lambda scalar: field_of(scalar.path)):
        name = port.declared.name
        if field:
            known = re.search(rf"(?i)\b(?:in|out)put [^\n,]*?\b({name}_{field})\b", netlist)
            name = known[1] if known else f"{name}_{spelling(field, sources)}"
        if width := sum(scalar.width for scalar in scalars):
            yield name, width


def field_of(path: tuple[str, ...]) -> str:
    return path[0][1:] if path and path[0][0] == "." else ""


def stand_in_lines(top: str, ports: list[Port], sources: list[str], netlist: str) -> Iterator[str]:
    """The module's header, and then its body. `netlist` may be empty."""
    header = netlist.rpartition(f"module {escaped(top)}")[2].partition(";")[0]
    declared, names, bits = [], {"in": ["1'b0"], "out": []}, {"in": 0, "out": 0}
    for port in ports:
        way = "in" if port.is_input else "out"
        for name, width in pins(port, sources, header):
            declared.append(f"{way}put wire [{width - 1}:0] {escaped(name)}")
            names[way].insert(way == "in", escaped(name))
            bits[way] += width
    yield f'`line 1 "{top}" 0\nmodule {escaped(top)}({", ".join(declared)});'
    yield "  /*verilator tracing_off*/"
    yield BODY.format(in_bits=bits["in"], out_bits=bits["out"], inputs=", ".join(names["in"]))
    if names["out"]:
        yield f"  assign {{{', '.join(names['out'])}}} = fpcosim_shown[{bits['out'] - 1}:0];"
    yield "  /*verilator tracing_on*/"

"""Puts `x` wherever Verilator, another simulator and synthesis may give different values."""

from typing import Any

from fpcosim.read.yosys.spills import Spills
from fpcosim.read.yosys.yosys_json import (
    Bit,
    Bits,
    Cell,
    Editor,
    constant,
    drivers_of,
    parameter,
    place_of,
    unknown,
)
from fpcosim.tools import UsageError


def extended(cell: Cell, port: str, width: int) -> Bits:
    bits: Bits = cell["connections"][port]
    above = bits[-1] if parameter(cell, f"{port}_SIGNED") else "0"
    return bits + [above] * (width - len(bits))


def index_of(cell: Cell) -> Bits:
    """Wide enough that a negative index reads as a huge one."""
    return extended(cell, "B", max(len(cell["connections"]["B"]) + 1, 32))


def within(edit: Editor, index: Bits, first: int, count: int) -> Bits:
    width = max(len(index), 32)
    offset = edit.binary("$sub", index, constant(first, width), width) if first else index
    return edit.binary("$lt", offset, constant(count, width))


def span_of_index(count: int) -> int:
    """Verilator keeps only the bits of an index that `count` places need, so a larger one wraps."""
    return 1 << (count - 1).bit_length()


def define_only(edit: Editor, cell: Cell, when: Bits) -> None:
    result = cell["connections"]["Y"]
    cell["connections"]["Y"] = edit.nets(len(result))
    edit.choose(when, cell["connections"]["Y"], unknown(len(result)), result)


def division(edit: Editor, cell: Cell) -> None:
    """Verilator gives 0 for a division by zero, and for the least integer over -1."""
    width = max(len(bits) for bits in cell["connections"].values())
    a, b = extended(cell, "A", width), extended(cell, "B", width)
    defined = edit.binary("$ne", b, constant(0, width))
    if parameter(cell, "A_SIGNED") and cell["type"] == "$div":
        fits = edit.binary("$ne", a + b, constant(1 << width - 1, width) + constant(-1, width))
        defined = edit.binary("$and", defined, fits)
    define_only(edit, cell, defined)


def power(edit: Editor, cell: Cell) -> None:
    base, result = cell["connections"]["A"], cell["connections"]["Y"]
    if extended(cell, "A", 3) != constant(2, max(len(base), 3)):
        raise UsageError(f"{place_of(cell)}a proof takes ** only on constants, or as 2 ** n")
    edit.remove(cell)
    shifted = edit.binary("$shl", ["1"], index_of(cell), len(result))
    edit.choose(["1"], shifted, shifted, result)


def select(edit: Editor, cell: Cell) -> None:
    """A part select that starts out of range has no defined bit, as its index wraps."""
    source, result = cell["connections"]["A"], cell["connections"]["Y"]
    padding = next((n for n, bit in enumerate(source) if bit != "x"), 0)  # slang's, for -:
    shifted = edit.binary("$shr", source + unknown(len(result)), index_of(cell), len(result))
    starts_inside = within(edit, index_of(cell), padding, len(source) - padding)
    edit.remove(cell)
    edit.choose(starts_inside, shifted, unknown(len(result)), result)


def is_in_reach(edit: Editor, cell: Cell, index: Bits, width: int, spills: Spills) -> Bits:
    """Whether a write's index stops short of wrapping. The cell gives a mask, with `width` bits a
    place. For -:, or a range that does not start at 0, slang adds places that nothing reads."""
    mask = cell["connections"]["Y"]
    used = [place for place, bit in enumerate(mask[::width]) if bit in spills.readers] or [0]
    first, count = used[0], used[-1] - used[0] + 1
    moved = len(cell["connections"]["A"]) // width
    spills.note(cell, mask, within(edit, index, first, max(count - moved + 1, 0)))
    return within(edit, index, first, span_of_index(count))


def part_write(edit: Editor, cell: Cell, spills: Spills) -> None:
    """Both front ends move a mask and the data right by minus the index."""
    result, index = cell["connections"]["Y"], index_of(cell)
    places = edit.binary("$sub", ["0"], index, len(index))
    shifted = edit.binary("$shl", extended(cell, "A", len(result)), places, len(result))
    edit.remove(cell)
    edit.choose(is_in_reach(edit, cell, places, 1, spills), shifted, unknown(len(result)), result)


def element_write(edit: Editor, cell: Cell, drivers: dict[Bit, Cell], spills: Spills) -> None:
    """slang writes nothing if the index is out of range. Verilator writes where it wraps to."""
    ports = cell["connections"]
    guard = drivers.get(ports["A"][0])
    if guard and guard["type"] == "$mux" and set(guard["connections"]["A"]) == {"0"}:
        guard["connections"]["A"] = unknown(len(guard["connections"]["A"]))
        spills.note(cell, ports["Y"], guard["connections"]["S"])
    define_only(edit, cell, is_in_reach(edit, cell, ports["S"] or ["0"], len(ports["A"]), spills))


def memory(edit: Editor, cell: Cell) -> None:
    ports = cell["connections"]
    first, size, width, bits = (parameter(cell, n) for n in ("OFFSET", "SIZE", "WIDTH", "ABITS"))
    for port in range(parameter(cell, "RD_PORTS")):
        address, word = (
            ports["RD_ADDR"][port * bits :][:bits],
            slice(port * width, (port + 1) * width),
        )
        result, ports["RD_DATA"][word] = ports["RD_DATA"][word], edit.nets(width)
        defined = within(edit, address, first, size)
        edit.choose(defined, ports["RD_DATA"][word], unknown(width), result)
    for port in range(parameter(cell, "WR_PORTS")):
        field = slice(port * bits, (port + 1) * bits)
        defined = within(edit, ports["WR_ADDR"][field], first, span_of_index(size))
        ports["WR_ADDR"][field] = edit.choose(defined, ports["WR_ADDR"][field], unknown(bits))


def latch(edit: Editor, cell: Cell) -> None:
    """What a closed latch holds depends on the order in which a simulator ran things."""
    ports = cell["connections"]
    choices = [ports["D"], unknown(len(ports["D"]))]
    then, otherwise = choices if parameter(cell, "EN_POLARITY") else reversed(choices)
    edit.remove(cell)
    edit.choose(ports["EN"], then, otherwise, ports["Q"])


def floating(edit: Editor, cell: Cell) -> None:
    ports = cell["connections"]
    edit.remove(cell)
    edit.choose(ports["EN"], ports["A"], unknown(len(ports["A"])), ports["Y"])


def mark_undefined(module: Any, code: str) -> None:
    edit, drivers = Editor(module), drivers_of(module)
    cells = list(module["cells"].values())
    masked = [cell["connections"]["B"] for cell in cells if cell["type"] == "$bwmux"]
    wiring = [bits for cell in cells for bits in cell["connections"].values()]
    for bits in wiring + [
        net["bits"] for part in ("ports", "netnames") for net in module[part].values()
    ]:
        bits[:] = ["x" if bit == "z" else bit for bit in bits]
    spills = Spills(module, edit, code)
    for cell in cells:
        edit.origin, kind = cell, cell["type"]
        if kind in ("$div", "$mod"):
            division(edit, cell)
        elif kind == "$pow":
            power(edit, cell)
        elif kind == "$shift" or (kind == "$shiftx" and is_written(cell, drivers, masked)):
            part_write(edit, cell, spills)
        elif kind == "$shiftx":
            select(edit, cell)
        elif kind == "$demux":
            element_write(edit, cell, drivers, spills)
        elif kind == "$mem_v2":
            memory(edit, cell)
        elif kind == "$dlatch":
            latch(edit, cell)
        elif kind == "$tribuf":
            floating(edit, cell)
    spills.spoil()


def is_written(cell: Cell, drivers: dict[Bit, Cell], masked: list[Bits]) -> bool:
    index = drivers.get(cell["connections"]["B"][0])
    return index is not None and index["type"] == "$neg" and cell["connections"]["Y"] in masked

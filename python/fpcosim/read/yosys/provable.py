"""Refuses what cannot be unrolled one clock edge at a time."""

from typing import Any

from fpcosim.read.yosys.yosys_json import (
    Bit,
    Bits,
    Cell,
    drivers_of,
    inputs_of,
    outputs_of,
    parameter,
    place_of,
    ports_of,
)
from fpcosim.tools import UsageError

ASYNCHRONOUS_PORTS = ("ARST", "ALOAD", "SET", "CLR")


def require_single_drivers(module: Any) -> None:
    driven: set[Bit] = {"0", "1", "x", "z"}
    driven.update(bit for bits in ports_of(module, "input").values() for bit in bits)
    for cell in module["cells"].values():
        if not driven.isdisjoint(outputs_of(cell)):
            raise UsageError(f"{place_of(cell)}a net has two drivers")
        driven.update(outputs_of(cell))


def require_known_cells(module: Any) -> None:
    for cell in module["cells"].values():
        if not cell["type"].startswith("$"):
            raise UsageError(f"{place_of(cell)}a proof needs the body of module '{cell['type']}'")
        if cell["type"] in ("$sr", "$adlatch", "$dlatchsr"):
            raise UsageError(f"{place_of(cell)}a latch; a proof needs flip-flops on one clock")


def sources_of(bits: Bits, drivers: dict[Bit, Cell]) -> set[Bit]:
    """The inputs and registers that these bits depend on within a cycle."""
    seen, waiting = set(bits), list(bits)
    while waiting:
        cell = drivers.get(waiting.pop())
        if cell and "CLK" not in cell["connections"]:
            waiting += set(inputs_of(cell)) - seen
            seen.update(inputs_of(cell))
    return {
        bit
        for bit in seen
        if isinstance(bit, int) and (bit not in drivers or "CLK" in drivers[bit]["connections"])
    }


def require_one_clock(module: Any, clock: str) -> None:
    drivers = drivers_of(module)
    allowed = ports_of(module, "input").get(clock, [])
    for cell in module["cells"].values():
        ports = cell["connections"]
        for prefix in ("", "WR_"):
            clocks = ports.get(f"{prefix}CLK", [])
            rising = parameter(cell, f"{prefix}CLK_POLARITY").bit_count()
            if rising < len(clocks) or any(bit not in allowed for bit in clocks):
                raise UsageError(
                    f"{place_of(cell)}a proof needs the rising edge of one clock, straight from "
                    "an input port"
                )
        for bit in (bit for port in ASYNCHRONOUS_PORTS for bit in ports.get(port, [])):
            # Inputs change between clock edges, so such logic can pulse and leave no trace here.
            sources = sources_of([bit], drivers)
            if any(s in drivers for s in sources) and any(s in data_of(module) for s in sources):
                raise UsageError(
                    f"{place_of(cell)}an asynchronous reset depends on both registers and data "
                    "inputs, so it may pulse between clock edges, which a proof does not see"
                )


def data_of(module: Any) -> set[Bit]:
    inputs = ports_of(module, "input").items()
    return {bit for name, bits in inputs if name != "rst" for bit in bits}


def require_provable(module: Any, clock: str) -> None:
    require_known_cells(module)
    require_single_drivers(module)
    require_one_clock(module, clock)

"""A flat module in Yosys's JSON, and small edits to it."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

Bit = int | str  # a net, or one of 0, 1, x and z
Bits = list[Bit]
Cell = dict[str, Any]

OUTPUT_PORTS = ("Y", "Q", "RD_DATA")


def parameter(cell: Cell, name: str) -> int:
    return int(cell["parameters"].get(name, "0"), 2)


def place_of(cell: Cell) -> str:
    """The innermost source line, ready to start a message."""
    source = cell["attributes"].get("src", "").split("|")[-1]
    return f"{source}: " if source else ""


def constant(value: int, width: int) -> Bits:
    return [str(value >> place & 1) for place in range(width)]


def unknown(width: int) -> Bits:
    return ["x"] * width


def outputs_of(cell: Cell) -> Bits:
    return [bit for port in OUTPUT_PORTS for bit in cell["connections"].get(port, [])]


def inputs_of(cell: Cell) -> Bits:
    ports = cell["connections"].items()
    return [bit for port, bits in ports if port not in OUTPUT_PORTS for bit in bits]


def ports_of(module: Any, direction: str) -> dict[str, Bits]:
    ports = module["ports"].items()
    return {name: port["bits"] for name, port in ports if port["direction"] == direction}


def drivers_of(module: Any) -> dict[Bit, Cell]:
    return {bit: cell for cell in module["cells"].values() for bit in outputs_of(cell)}


class Editor:
    """New cells take the source line of `origin`."""

    def __init__(self, module: Any) -> None:
        self.cells: dict[str, Cell] = module["cells"]
        self.origin: Cell = {"attributes": {}}
        nets = [bit for net in module["netnames"].values() for bit in net["bits"]]
        self.unused: Iterator[int] = count(max(b for b in nets if isinstance(b, int)) + 1)

    def nets(self, width: int) -> Bits:
        return [next(self.unused) for _ in range(width)]

    def add(self, kind: str, parameters: dict[str, int], connections: dict[str, Bits]) -> Bits:
        self.cells[f"$fpcosim${next(self.unused)}"] = {
            "type": kind,
            "parameters": {name: f"{value:032b}" for name, value in parameters.items()},
            "attributes": {"src": self.origin["attributes"].get("src", "")},
            "connections": connections,
        }
        return connections["Y"]

    def binary(self, kind: str, a: Bits, b: Bits, width: int = 1) -> Bits:
        """An unsigned operator."""
        sizes = {"A_WIDTH": len(a), "B_WIDTH": len(b), "Y_WIDTH": width}
        ports = {"A": a, "B": b, "Y": self.nets(width)}
        return self.add(kind, sizes | {"A_SIGNED": 0, "B_SIGNED": 0}, ports)

    def choose(self, when: Bits, then: Bits, otherwise: Bits, into: Sequence[Bit] = ()) -> Bits:
        ports = {"S": when, "B": then, "A": otherwise, "Y": list(into) or self.nets(len(then))}
        return self.add("$mux", {"WIDTH": len(then)}, ports)

    def remove(self, cell: Cell) -> None:
        del self.cells[next(name for name, other in self.cells.items() if other is cell)]


def register_names(module: Any) -> dict[Bit, str]:
    """A name for each bit. Of several, one that is the design's and looks most like a register's:
    the narrowest, and of those the deepest."""
    nets = [
        ("fpcosim_" in name or "." not in name, len(net["bits"]), -name.count("."), name)
        for name, net in module["netnames"].items()
        if not net["hide_name"] and not name.startswith("<")
    ]
    return {
        bit: net[-1] for net in sorted(nets)[::-1] for bit in module["netnames"][net[-1]]["bits"]
    }

"""Tell the design's logic from that of a binding's expressions.

A source line cannot, as both may call one function. The wrapper's wires to the design's ports can.
"""

from typing import Any

from fpcosim.read.yosys.yosys_json import Bit, drivers_of, inputs_of, outputs_of

TO_DESIGN, FROM_DESIGN = "fpcosim_to_", "fpcosim_from_"


def nets_named(module: Any, *prefixes: str) -> list[Any]:
    return [net for name, net in module["netnames"].items() if name.startswith(prefixes)]


def keep_boundary(module: Any) -> None:
    """Yosys then neither drops those wires nor joins sums across them."""
    for net in nets_named(module, TO_DESIGN, FROM_DESIGN):
        net["attributes"]["keep"] = "1"


def bits_of_design(module: Any) -> set[Bit]:
    """The output of each cell between the design's inputs and its outputs."""
    drivers = drivers_of(module)
    for net in nets_named(module, TO_DESIGN):
        for bit in net["bits"]:
            drivers.pop(bit, None)
    waiting = [bit for net in nets_named(module, FROM_DESIGN) for bit in net["bits"]]
    inside: set[Bit] = set()
    while waiting:
        if cell := drivers.pop(waiting.pop(), None):
            inside.update(outputs_of(cell))
            waiting += inputs_of(cell)
    return inside

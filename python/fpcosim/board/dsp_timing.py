"""The clock period of a routed iCE40 design, with the DSP delay that nextpnr leaves out.

nextpnr takes a DSP block for a plain register, even one that has none. Wherever a block's own
registers sit, a path that starts or ends there spends no more than its whole delay inside, so that
is added at both ends. From an input that meets no register, the path goes on through the block.
"""

import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from typing import Any

from fpcosim.tools import UsageError

DSP_NS = 10.8  # a 16 x 16 multiply and add, from IceStorm's timings_up5k.txt
CLOCKS = ("CLK", "RCLK", "WCLK")
DELAY = r"\(\d+:\d+:(\d+)\)"
ADDER, ACCUMULATOR, BYTE_PRODUCT, PRODUCT = range(4)  # what a half of the output shows
PRODUCT_REGISTERS = ("TOP_8x8_MULT_REG", "BOT_8x8_MULT_REG", "PIPELINE_16x16_MULT_REG1")


def passes_through(port: str, parameters: dict[str, str]) -> bool:
    """Whether this input of an SB_MAC16 may reach an output within one clock."""

    def setting(name: str) -> int:
        return int(parameters.get(name, "0"), 2)

    bus = port.partition("_")[0]
    outputs = {setting(f"{half}OUTPUT_SELECT") for half in ("TOP", "BOT")} - {ACCUMULATOR}
    if bus in ("C", "D"):
        return ADDER in outputs and not setting(f"{bus}_REG")
    if bus not in ("A", "B"):
        return ADDER in outputs and port.startswith(("ADDSUB", "OLOAD", "CI", "ACCUMCI", "SIGNEXT"))
    adds_an_operand = ADDER in outputs and not all(
        setting(f"{half}ADDSUB_LOWERINPUT") for half in ("TOP", "BOT")
    )
    multiplies = bool(outputs) and not all(map(setting, PRODUCT_REGISTERS))
    return (adds_an_operand or multiplies) and not setting(f"{bus}_REG")


def longest_path_ns(sdf: str, dsp_ns: float, dsps: dict[str, Any] | None = None) -> float:
    """From register to register, whatever their clock edges. `dsps` are Yosys's cells, by name;
    without them, each block is taken for a register."""
    sdf = sdf.replace("\\", "")
    drivers: dict[str, list[tuple[str, float]]] = defaultdict(list)
    arrivals: dict[str, float] = defaultdict(lambda: float("-inf"))
    setups: dict[str, float] = {}
    for source, sink, delay in re.findall(rf"\(INTERCONNECT (\S+) (\S+) {DELAY}", sdf):
        drivers[sink].append((source, int(delay) / 1000))
    for cell in sdf.split("(CELLTYPE ")[1:]:
        is_dsp = cell.startswith('"ICESTORM_DSP"')
        inside = dsp_ns if is_dsp else 0
        name = re.findall(r"\(INSTANCE (.*)\)", cell)[0]
        for source, sink, delay in re.findall(rf"\(IOPATH (\S+) (\S+) {DELAY}", cell):
            if source in CLOCKS:
                arrivals[f"{name}/{sink}"] = int(delay) / 1000 + inside
                drivers[f"{name}/{sink}"].append((f"{name}/inside", inside))
            else:
                drivers[f"{name}/{sink}"].append((f"{name}/{source}", int(delay) / 1000))
        for port, delay in re.findall(rf"\(SETUPHOLD \(posedge (\S+)\) \(.*?\) {DELAY}", cell):
            setups[f"{name}/{port}"] = int(delay) / 1000 + inside
            if is_dsp and dsps and passes_through(port, dsps[name[: -len("_DSP")]]["parameters"]):
                drivers[f"{name}/inside"].append((f"{name}/{port}", 0))

    order = TopologicalSorter({pin: [source for source, _ in by] for pin, by in drivers.items()})
    try:
        for pin in order.static_order():
            through = (arrivals[source] + delay for source, delay in drivers[pin])
            arrivals[pin] = max([arrivals[pin], *through])
    except CycleError as loop:
        raise UsageError(f"a loop of logic has no timing: it passes {loop.args[1][0]}") from loop
    return max(arrivals[pin] + setup for pin, setup in setups.items())

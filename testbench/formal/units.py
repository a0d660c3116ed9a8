"""Our own units as circuits, and their pins' values as lines that `fpcosim diff` reads."""

import json
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from fpcosim.prove.circuit import Circuit
from fpcosim.read.yosys.reading import read_module
from fpcosim.read.yosys.source_text import read_text
from fpcosim.terms import Term, concat, every, some
from fpcosim.tools import UsageError, run

# The fields of each unit's CODE, from bit 0 up, and its operands. theory/ takes them in this order.
FIELDS = {
    "compare": {"profile": 3, "kind": 3, "type": 3, "select": 4, "signaling": 1},
    "convert": {"profile": 3, "from": 3, "to": 3, "round": 3},
    "arithmetic": {"profile": 3, "kind": 3, "type": 2, "round": 3},
}
OPERANDS = {"compare": {"a": 64, "b": 64}, "convert": {"a": 64}, "arithmetic": {"a": 64, "b": 64}}
LATENCY = {"compare": 2, "convert": 4, "arithmetic": 5}
OUTPUTS = ("out_valid_o", "result_o", "flags_o", "trap_o")


def read_circuit(files: Sequence[str], top: str) -> Circuit:
    done = run([os.environ.get("VERILATOR", "verilator"), "-E", "-DSYNTHESIS", *files], Path.cwd())
    if done.returncode:
        raise UsageError(done.stderr)
    with tempfile.TemporaryDirectory() as name:
        source = Path(name) / "preprocessed.sv"
        source.write_text(done.stdout)
        return Circuit(read_module(read_text(source), Path(name), top, "clk_i"))


@cache
def named_operations(unit: str) -> dict[int, Any]:
    """What describe.c says of each CODE that has a name."""
    said = subprocess.check_output([os.environ["DESCRIBE"], unit], text=True)
    return {entry["code"]: entry for entry in map(json.loads, said.splitlines())}


@dataclass(frozen=True)
class Pipeline:
    unit: str
    circuit: Circuit

    @property
    def latency(self) -> int:
        return LATENCY[self.unit]

    @property
    def arguments(self) -> dict[str, int]:
        """The widths of the inputs that make an operation, by their names without _i."""
        return FIELDS[self.unit] | OPERANDS[self.unit]


def unpack(unit: str, code: int) -> dict[str, int]:
    values = {}
    for name, width in FIELDS[unit].items():
        code, values[name] = divmod(code, 1 << width)
    return values


def operand_widths(unit: str, entry: Any) -> dict[str, int]:
    return dict(zip(OPERANDS[unit], [*entry["model"]["operand_bits"], 0], strict=False))


def has_name(unit: str, arguments: Mapping[str, Term]) -> Term:
    """The arguments make a line that is not `raw`."""
    code = concat(*(arguments[name] for name in reversed(FIELDS[unit])))
    return some(
        code.equals(named)
        & every(
            arguments[o] <= (1 << width) - 1 for o, width in operand_widths(unit, entry).items()
        )
        for named, entry in named_operations(unit).items()
    )


def vector_line(unit: str, values: Mapping[str, int]) -> str:
    """A `raw` line is for a code with no name, or an operand with bits that should not matter."""
    code = 0
    for name, width in reversed(FIELDS[unit].items()):
        code = code << width | values[name]
    words, widths = f"raw {unit} {code:04X}", OPERANDS[unit]
    if entry := named_operations(unit).get(code):
        own = operand_widths(unit, entry)
        fits = not any(values[operand] >> width for operand, width in own.items())
        if fits and entry["model"]["kind"] != "shift":  # a line may not hold every count
            words, widths = entry["words"], own
    return " ".join([words, *(f"{values[o]:0{w // 4}X}" for o, w in widths.items() if w)])

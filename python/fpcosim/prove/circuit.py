"""A module from reading.py as terms, one clock cycle at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from fpcosim.prove.cells import output_of
from fpcosim.read.yosys.contract import OURS
from fpcosim.read.yosys.yosys_json import (
    OUTPUT_PORTS,
    Bit,
    Bits,
    Cell,
    inputs_of,
    outputs_of,
    place_of,
    ports_of,
)
from fpcosim.terms import Term, concat, constant, variable
from fpcosim.tools import UsageError

State = Mapping[str, Term]  # by the name of the register's cell


@dataclass(slots=True)
class Run:
    """Neighbouring bits of one input port or cell. With no source, `low` is a constant."""

    source: str | None
    low: int
    width: int


def is_of_design(name: str) -> bool:
    return name.startswith("cell ") and not name.startswith(f"cell {OURS}")


class Circuit:
    def __init__(self, module: Any) -> None:
        self.cells: dict[str, Cell] = {
            f"cell {name}": cell for name, cell in module["cells"].items() if outputs_of(cell)
        }
        self.nets: dict[str, Any] = module["netnames"]
        inputs = ports_of(module, "input")
        self.inputs = {name: len(bits) for name, bits in inputs.items()}
        self.outputs = list(ports_of(module, "output"))
        driven = inputs | {name: outputs_of(cell) for name, cell in self.cells.items()}
        self.origins: dict[Bit, tuple[str, int]] = {
            bit: (name, place) for name, bits in driven.items() for place, bit in enumerate(bits)
        }
        self.registers = [name for name, cell in self.cells.items() if cell["type"] == "$dff"]
        self.wiring = {
            name: {
                port: self.runs(bits)
                for port, bits in cell["connections"].items()
                if bits and port not in OUTPUT_PORTS
            }
            for name, cell in self.cells.items()
        }
        self.order = self.logic_in_order()

    def runs(self, bits: Bits) -> list[Run]:
        runs: list[Run] = []
        for bit in bits:
            source, place = self.origins[bit] if isinstance(bit, int) else (None, int(bit))
            last = runs[-1] if runs and runs[-1].source == source else None
            if last and (source is None or place == last.low + last.width):
                last.low |= place << last.width if source is None else 0
                last.width += 1
            else:
                runs.append(Run(source, place, 1))
        return runs

    def logic_in_order(self) -> list[str]:
        logic = {name: cell for name, cell in self.cells.items() if cell["type"] != "$dff"}
        needs = {
            name: dict.fromkeys(self.origins[b][0] for b in inputs_of(cell) if isinstance(b, int))
            for name, cell in logic.items()
        }
        try:
            return [name for name in TopologicalSorter(needs).static_order() if name in logic]
        except CycleError as loop:
            bits = {bit for name in loop.args[1] for bit in outputs_of(logic[name])}
            nets = [
                net
                for name, net in self.nets.items()
                if not net["hide_name"] and not name.startswith(OURS) and bits & set(net["bits"])
            ]
            place = max(map(place_of, nets), default="")
            raise UsageError(f"{place}the design has a combinational loop") from loop

    def width_of(self, cell: str) -> int:
        return len(outputs_of(self.cells[cell]))

    def place_of_undefined(self, free: Term) -> str | None:
        """Where the design reads this variable, if it is an undefined value."""
        cell = self.cells.get(str(free.detail).rpartition(" at ")[0])
        if cell is None or cell["type"] != "$anyseq":
            return None
        bits = set(outputs_of(cell))
        readers = (other for other in self.cells.values() if bits & set(inputs_of(other)))
        return max((place for place in map(place_of, readers) if OURS not in place), default="")

    def any_state(self, label: str = "") -> State:
        return {r: variable(f"{r} at {label}", self.width_of(r)) for r in self.registers}

    def initial_state(self, rest: State) -> State:
        """The registers' initial values, and `rest` where they have none."""
        bits = {name: [rest[name][n] for n in range(rest[name].width)] for name in self.registers}
        for net in self.nets.values():
            levels = reversed(net["attributes"].get("init", ""))
            for bit, level in zip(net["bits"], levels, strict=False):
                name, place = self.origins.get(bit, ("", 0))
                if name in bits and level in "01":
                    bits[name][place] = constant(int(level), 1)
        return {name: concat(*reversed(levels)) for name, levels in bits.items()}

    def power_on_state(self) -> State:
        """Zeros where there is no initial value."""
        return self.initial_state({r: constant(0, self.width_of(r)) for r in self.registers})

    def any_design_state(self) -> State:
        """The harness is as at power-on."""
        ours = {r: value for r, value in self.power_on_state().items() if not is_of_design(r)}
        return {**self.any_state(), **ours}

    def cycle(self, state: State, inputs: Mapping[str, Term | int], label: str) -> "Cycle":
        """Inputs that are not given, and undefined values, are free, and named after `label`."""
        cycle = Cycle(self, dict(state))
        for port, width in self.inputs.items():
            given = inputs.get(port, variable(f"{port} at {label}", width))
            cycle.values[port] = (
                constant(given, width) if isinstance(given, int) else given.sized(width)
            )
        for name in self.order:
            if self.cells[name]["type"] == "$anyseq":
                cycle.values[name] = variable(f"{name} at {label}", self.width_of(name))
            else:
                ports = {port: cycle.gather(runs) for port, runs in self.wiring[name].items()}
                cycle.values[name] = output_of(self.cells[name], ports)
        return cycle

    def run(
        self, state: State, inputs: Sequence[Mapping[str, Term | int]], label: str = ""
    ) -> list["Cycle"]:
        cycles = []
        for step, given in enumerate(inputs):
            cycles.append(self.cycle(state, given, f"{label}{step}"))
            state = cycles[-1].next_state()
        return cycles


@dataclass(frozen=True)
class Cycle:
    """Every signal, just before the clock's edge."""

    circuit: Circuit
    values: dict[str, Term]

    def gather(self, runs: Sequence[Run]) -> Term:
        return concat(
            *(
                constant(run.low, run.width)
                if run.source is None
                else self.values[run.source].field(run.low, run.width)
                for run in reversed(runs)
            )
        )

    def __getitem__(self, net: str) -> Term:
        return self.gather(self.circuit.runs(self.circuit.nets[net]["bits"]))

    def next_state(self) -> State:
        return {r: self.gather(self.circuit.wiring[r]["D"]) for r in self.circuit.registers}


def same_logic(one: Circuit, other: Circuit) -> bool:
    """Whether the outputs are made of the same operators and registers, whatever their names."""
    cycles = [
        one.cycle(one.any_state("one"), {}, ""),
        other.cycle(other.any_state("other"), {}, ""),
    ]
    following = {c.values[r]: term for c in cycles for r, term in c.next_state().items()}
    ports = {cycles[0].values[port] for port in one.inputs}
    partners: list[dict[Term, Term]] = [{}, {}]
    waiting = [(cycles[0][port], cycles[1][port]) for port in one.outputs]
    while waiting:
        a, b = waiting.pop()
        if partners[0].get(a) is b:
            continue
        if a in partners[0] or b in partners[1] or (a.op, a.width) != (b.op, b.width):
            return False
        partners[0][a], partners[1][b] = b, a
        if a in following and b in following:
            waiting.append((following[a], following[b]))
        elif a in following or b in following:
            return False
        elif a.detail != b.detail:
            is_unnamed = a.op == "variable" and a not in ports and b not in ports
            if not is_unnamed:
                return False
        waiting += zip(a.args, b.args, strict=True)
    return True

"""Hands a graph to ABC, in AIGER's binary format."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from fpcosim.prove.aig import Aig
from fpcosim.tools import ToolError, abc_program, run


def encoded(number: int) -> Iterator[int]:
    while number > 127:
        yield number & 127 | 128
        number >>= 7
    yield number


def decoded(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            yield number
            number = shift = 0


def as_aiger(aig: Aig, inputs: Sequence[int], roots: Sequence[int], latches: int = 0) -> bytes:
    """`inputs` are nodes, and must be all that the roots read. The last of them may be `latches`,
    which start at zero, and whose next values are the first roots."""
    own = Aig()
    outputs = aig.substitute(roots, {node: own.new_input() for node in inputs}, own)
    gates = [(2 * node, fanins) for node, fanins in enumerate(own.fanins) if fanins]
    head = f"aig {len(own.fanins) - 1} {len(inputs) - latches} {latches} "
    head += f"{len(outputs) - latches} {len(gates)}"
    deltas = (delta for gate, (low, high) in gates for delta in (gate - high, high - low))
    body = bytes(byte for delta in deltas for byte in encoded(delta))
    return "".join(f"{line}\n" for line in (head, *outputs)).encode() + body


def add_aiger(aig: Aig, inputs: Sequence[int], data: bytes) -> list[int]:
    """Builds the file's gates on these nodes, and gives its outputs."""
    head, data = data.split(b"\n", 1)
    input_count, latch_count, output_count, gate_count = map(int, head.split()[2:6])
    assert (input_count, latch_count) == (len(inputs), 0)
    *outputs, data = data.split(b"\n", output_count)
    new, deltas = [0, *(2 * node for node in inputs)], decoded(data)
    for _ in range(gate_count):
        high = 2 * len(new) - next(deltas)
        low = high - next(deltas)
        new.append(aig.and_(new[high >> 1] ^ high & 1, new[low >> 1] ^ low & 1))
    return [new[literal >> 1] ^ literal & 1 for literal in map(int, outputs)]


def optimised(aig: Aig, roots: Sequence[int], script: str, seconds: float) -> list[int]:
    """Literals of the same graph that equal the roots, as ABC's commands rebuild them."""
    if not (inputs := aig.inputs_of(roots)):
        return list(roots)
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "in.aig").write_bytes(as_aiger(aig, inputs, roots))
        commands = f"read in.aig; strash; {script}; write_aiger out.aig"
        done = run([abc_program(), "-c", commands], folder, seconds)
        if not (folder / "out.aig").exists():
            raise ToolError(f"ABC failed: {(done.stdout + done.stderr).strip()[-500:]}")
        return add_aiger(aig, inputs, (folder / "out.aig").read_bytes())

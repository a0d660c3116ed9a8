"""What `check --prove` cannot see of the arithmetic unit: its trap, and inputs with no name.

`make prove-arithmetic` proves the result and flags of each operation that has a name.
"""

from collections.abc import Iterator, Mapping
from functools import partial

from answers import arguments_of
from proof import Claim, Proof, same, same_state
from traffic import RUNNING, offering
from units import OUTPUTS, Pipeline, named_operations, unpack, vector_line

from fpcosim.prove.circuit import Cycle
from fpcosim.spec.operation import INVALID
from fpcosim.terms import Term, constant, ite, some

NS32K, MUL, SHIFT, ROUND_COUNT = 7, 2, 6, 5
F32, F64 = 0, 1


def due(pipeline: Pipeline, arguments: Mapping[str, Term]) -> Cycle:
    inputs = [offering(arguments), *[RUNNING] * pipeline.latency]
    return pipeline.circuit.run(pipeline.circuit.any_state(), inputs)[-1]


def is_reserved(bits: Term, exponent_bits: int, fraction_bits: int) -> Term:
    """A NaN, an infinity or a subnormal."""
    exponent, fraction = bits.field(fraction_bits, exponent_bits), bits.field(0, fraction_bits)
    return exponent.equals(-1) | exponent.equals(0) & fraction.differs(0)


def trap_claim(pipeline: Pipeline) -> Claim:
    given = arguments_of(pipeline, {})
    reserved = some(
        given["type"].equals(code) & is_reserved(given[operand], *layout)
        for code, layout in {F32: (8, 23), F64: (11, 52)}.items()
        for operand in "ab"
    )
    traps = given["profile"].equals(NS32K) & (given["kind"] <= MUL) & reserved
    return Claim([], [due(pipeline, given)["trap_o"].equals(traps)], [traps], given)


def no_meaning_claim(pipeline: Pipeline) -> Claim:
    given = arguments_of(pipeline, {})
    named = [unpack(pipeline.unit, code) for code in named_operations(pipeline.unit)]
    pairs = sorted({(fields["kind"], fields["type"]) for fields in named})
    has_meaning = some(given["kind"].equals(k) & given["type"].equals(t) for k, t in pairs)
    last = due(pipeline, given)
    goals = [last["out_valid_o"], last["result_o"].equals(0), last["flags_o"].equals(INVALID)]
    return Claim([~has_meaning], goals, shown=given)


def ignored_bits_claim(pipeline: Pipeline) -> Claim:
    """They change no register, so the proof for operands without them holds for all."""
    given = arguments_of(pipeline, {})
    width = ite(given["type"][0], constant(-1, 64), 0xFFFF_FFFF)
    count = given["b"].field(0, 6).sized(32, sign=True).sized(64)
    b = ite(given["kind"] <= MUL, given["b"] & width, ite(given["kind"].equals(SHIFT), count, 0))
    state = pipeline.circuit.any_state()
    noisy, clean = (
        pipeline.circuit.cycle(state, offering(arguments), name).next_state()
        for name, arguments in {
            "noisy": given,
            "clean": given | {"a": given["a"] & width, "b": b},
        }.items()
    )
    return Claim([], [same_state(noisy, clean)], [b.differs(given["b"])], given)


def spare_modes_claim(pipeline: Pipeline) -> Claim:
    """Codes 5 to 7, and any mode of an operation that does not round, act as code 0."""
    given = arguments_of(pipeline, {})
    rounds = (given["kind"] <= MUL) & (given["type"] <= F64) & (given["round"] < ROUND_COUNT)
    nearest = given | {"round": constant(0, 3)}
    return Claim(
        [~rounds], [same(OUTPUTS, due(pipeline, given), due(pipeline, nearest))], shown=given
    )


def arithmetic_pin_proofs(pipeline: Pipeline) -> Iterator[Proof]:
    for name, claim in (
        ("only ns32k traps, on a reserved operand of add, sub or mul", trap_claim),
        ("a code with no meaning gives zero and invalid", no_meaning_claim),
        ("the unused bits of an operand are ignored", ignored_bits_claim),
        ("a spare rounding code acts as rne", spare_modes_claim),
    ):
        yield Proof(
            f"arithmetic pins: {name}",
            partial(claim, pipeline),
            lambda values, _seconds: [vector_line(pipeline.unit, values)],
        )

"""That the comparator and the converter answer as theory/ says, in SMT-LIB's floating-point theory.

This is proved with out_ready high, for an operation that enters in any state and is followed by any
inputs. The rules of pipelines.py carry that over to all traffic.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from proof import Claim, Proof, Values, same
from traffic import RUNNING, find_faulty_traffic, offering
from units import Pipeline, has_name, named_operations, unpack, vector_line

from fpcosim.terms import Term, constant, every, make, some, variable

THEORY = Path(__file__).with_name("theory")
TYPE_CODES = range(8)


def theory_of(unit: str) -> str:
    return "".join((THEORY / f"{part}.smt2").read_text() for part in ("common", unit))


def holds(predicate: str, *arguments: Term) -> Term:
    return make("call", 1, arguments, f"(ite ({predicate} {{}}) #b1 #b0)")


def arguments_of(pipeline: Pipeline, fixed: Mapping[str, int]) -> dict[str, Term]:
    return {
        name: constant(fixed[name], width) if name in fixed else variable(name, width)
        for name, width in pipeline.arguments.items()
    }


def answer_claim(pipeline: Pipeline, fixed: Mapping[str, int]) -> Claim:
    """`fixed` gives values to some of the unit's fields, and the others range over every code."""
    unit, circuit, arguments = pipeline.unit, pipeline.circuit, arguments_of(pipeline, fixed)
    inputs = [offering(arguments), *[RUNNING] * pipeline.latency]
    first, *later = circuit.run(circuit.any_state(), inputs)
    given, due = tuple(arguments.values()), later[-1]
    # A line that is replayed alone stays on the inputs while the pipeline drains.
    ports = [f"{name}_i" for name in arguments]
    alone = every(same(ports, first, cycle) & ~cycle["in_valid_i"] for cycle in later)
    return Claim(
        assumptions=[first["in_ready_o"]],
        goals=[
            due["out_valid_o"],
            holds(f"{unit}-result?", *given, due["result_o"].sized(64)),
            due["flags_o"].equals(make("call", 5, given, f"({unit}-flags {{}})")),
            due["trap_o"].equals(holds(f"{unit}-trap?", *given)),
        ],
        # The same query must find fault with a design whose last result bit is inverted.
        witnesses=[~holds(f"{unit}-result?", *given, due["result_o"].sized(64) ^ 1)],
        shown={**arguments, "result": due["result_o"], "flags": due["flags_o"], "alone": alone},
        preferences=[alone & has_name(unit, arguments), alone],
        theory=theory_of(unit),
    )


def replay(pipeline: Pipeline, values: Values, seconds: float) -> list[str] | None:
    if not values["alone"]:
        return find_faulty_traffic(pipeline, seconds)
    outputs = f"{values['result']:X} {values['flags']:02X}"
    return [f"{vector_line(pipeline.unit, values)}  # the design gives {outputs}"]


def conversions() -> dict[str, tuple[dict[str, int], list[str]]]:
    """By its name, the type fields of each, and the names of its two formats."""
    found = {}
    for code, entry in sorted(named_operations("convert").items()):
        fields = unpack("convert", code)
        formats = [entry["model"][side]["name"] for side in ("format", "to")]
        found[entry["name"]] = ({side: fields[side] for side in ("from", "to")}, formats)
    return found


def compare_answers(pipeline: Pipeline) -> Iterator[Proof]:
    names = {fixed["from"]: formats[0] for fixed, formats in conversions().values()}
    for code in TYPE_CODES:
        claim = partial(answer_claim, pipeline, {"type": code})
        yield Proof(f"compare {names[code]}", claim, partial(replay, pipeline))


def other_pairs_claim(pipeline: Pipeline, covered: Sequence[Mapping[str, int]]) -> Claim:
    claim, arguments = answer_claim(pipeline, {}), arguments_of(pipeline, {})
    named = some(every(arguments[n].equals(code) for n, code in pair.items()) for pair in covered)
    return replace(claim, assumptions=[*claim.assumptions, ~named])


def one_result_claim(pipeline: Pipeline) -> Claim:
    """The theory cannot turn a float into bits, so theory/ tests a result instead of giving one."""
    given = arguments_of(pipeline, {}).values()
    one, other = variable("one", 64), variable("other", 64)
    accepted = [holds("convert-result?", *given, result) for result in (one, other)]
    return Claim(accepted, [one.equals(other)], theory=theory_of("convert"))


def convert_answers(pipeline: Pipeline) -> Iterator[Proof]:
    replayed = partial(replay, pipeline)
    for name, (fixed, formats) in conversions().items():
        quick = sorted(formats) == ["f32", "i32"] or not any("i" in f[:2] for f in formats)
        yield Proof(f"convert {name}", partial(answer_claim, pipeline, fixed), replayed, quick)
    covered = [fixed for fixed, _ in conversions().values()]
    claim = partial(other_pairs_claim, pipeline, covered)
    yield Proof("convert any other pair", claim, replayed, quick=False)
    name = "convert specification: it accepts only one result"
    yield Proof(name, partial(one_result_claim, pipeline), quick=False)

"""Proves that the design's result and flags are the specification's, for all operands."""

from contextlib import suppress
from dataclasses import dataclass, replace

from fpcosim.prove.acceptance import accepts, is_skipped
from fpcosim.prove.circuit import Circuit
from fpcosim.prove.job import Job, Step, Task
from fpcosim.prove.multiplier import Cut, find_cut
from fpcosim.prove.partial_products import multipliers_in, without_multipliers
from fpcosim.prove.passage import Passage, alone, in_traffic
from fpcosim.prove.solver import Values, satisfy
from fpcosim.spec.arithmetic import is_shift_count
from fpcosim.spec.kinds import answer_of, why_unspecified
from fpcosim.spec.operation import Operation
from fpcosim.terms import Term, cone, constant, evaluate, substitute
from fpcosim.tools import Undecided

# In bits of precision. Past these a solver takes hours.
WIDEST_UNCUT_PRODUCT = 8
WIDEST_SUM = 53
LONGEST_HISTORY = 8


@dataclass(frozen=True)
class Counterexample:
    step: Step
    caveat: str  # why the line may pass when it is run alone


def goes_wrong(task: Task, op: Operation, passage: Passage) -> Term:
    right = answer_of(op, task.operands)
    checked = passage.given & ~is_skipped(op, task.leniency.skipped, task.operands, right)
    if op.kind == "shift":
        checked &= is_shift_count(task.operands[1])
    accepted = accepts(op, task.leniency, right, passage.result, passage.flags)
    return checked & ~(accepted & passage.delivered)


def cut_of(task: Task, passage: Passage) -> Cut | None:
    is_product = task.operation.kind == "mul"
    return find_cut(task, [passage.result, passage.flags]) if is_product else None


def why_out_of_reach(job: Job, task: Task, circuit: Circuit) -> str | None:
    op = task.operation
    if reason := why_unspecified(op):
        return reason
    if op.kind in ("add", "sub") and op.format.is_float and op.format.precision > WIDEST_SUM:
        return f"a sum of {op.format.name} is out of a solver's reach"
    if op.kind == "mul" and op.format.is_integer:
        if any(multipliers_in([in_traffic(job, task, circuit, 0).result], task.operands).values()):
            return None
        return (
            "an integer product is out of a solver's reach "
            "unless `*` multiplies unsigned fields of the operands"
        )
    is_wide_product = op.kind == "mul" and op.format.precision > WIDEST_UNCUT_PRODUCT
    if is_wide_product and not cut_of(task, in_traffic(job, task, circuit, 0)):
        return (
            "a product this wide is out of a solver's reach "
            "unless one `*` multiplies the significands"
        )
    return None


def solve(job: Job, truth: Term, task: Task) -> Values | None:
    variables = [t for t in cone([truth, task.code, *task.operands]) if t.op == "variable"]
    return satisfy(truth, variables, job.seconds)


def with_operands(truth: Term, task: Task, values: Values) -> Term:
    return substitute(truth, {bits: constant(values[bits], bits.width) for bits in task.operands})


def loosened(task: Task, passage: Passage, wrong: Term) -> Term | None:
    """For a product, a truth with no multiplier that can hold wherever `wrong` can."""
    if task.operation.kind == "mul" and task.operation.format.is_integer:
        return without_multipliers(wrong, task.operands)
    if not (cut := cut_of(task, passage)):
        return None
    op = replace(task.operation, multiply=lambda _a, _b: (cut.product, cut.places))
    return substitute(goes_wrong(task, op, passage), cut.replacements) & cut.facts


def refute(job: Job, task: Task, passage: Passage) -> Values | None:
    wrong = goes_wrong(task, task.operation, passage)
    if (loosely := loosened(task, passage, wrong)) is not None:
        if (found := solve(job, loosely, task)) is None:
            return None
        # That may be no true product. Then only the whole multiplier can tell.
        if real := solve(job, with_operands(wrong, task, found), task):
            return real | {bits: found[bits] for bits in task.operands}
    return solve(job, wrong, task)


def undefined_cause(circuit: Circuit, passage: Passage, found: Values) -> str | None:
    """The place of an undefined value that reaches the outputs on this counterexample."""
    outputs = [passage.result, passage.flags, passage.delivered]
    ordered = list(cone(outputs))
    before = evaluate(ordered, found)
    for term in ordered:
        if term.op == "variable" and (place := circuit.place_of_undefined(term)) is not None:
            after = evaluate(ordered, found | {term: ~before[term]})
            if any(before[output] != after[output] for output in outputs):
                return place
    return None


def describe(
    job: Job, task: Task, circuit: Circuit, passage: Passage, found: Values
) -> Counterexample:
    values = evaluate(cone([task.code, passage.result, passage.flags]), found)
    step = job.step(values[task.code], [found[bits] for bits in task.operands])
    caveat = f"the design gives {values[passage.result]:X} {values[passage.flags]:02X}"
    if (place := undefined_cause(circuit, passage, found)) is not None:
        caveat += (
            f", by a value that tools may read differently:\n{place}an x, an undriven net, "
            "a latch, a division by zero or an index out of range"
        )
    return Counterexample(step, caveat)


def require_substance(job: Job, task: Task, passage: Passage) -> None:
    """The same claim must find fault with a design that never delivers."""
    never = replace(passage, delivered=constant(0, 1))
    if satisfy(goes_wrong(task, task.operation, never), [], job.seconds) is None:
        raise Undecided("the proof is vacuous: its assumptions rule out every input")


def prove_results(job: Job, task: Task, circuit: Circuit) -> Counterexample | None:
    passage = in_traffic(job, task, circuit, 0)
    found = refute(job, task, passage)
    if found is not None and circuit.registers:
        replayed = alone(job, task, circuit)
        same = with_operands(goes_wrong(task, task.operation, replayed), task, found)
        if again := solve(job, same, task):
            operands = {bits: found[bits] for bits in task.operands}
            return describe(job, task, circuit, replayed, again | operands)
        history = min(max(job.latencies) + 1, job.reset_clocks, LONGEST_HISTORY)
        passage = in_traffic(job, task, circuit, history)
        if (found := refute(job, task, passage)) is not None:
            with suppress(Undecided):
                if other := refute(job, task, replayed):
                    return describe(job, task, circuit, replayed, other)
            lone = describe(job, task, circuit, passage, found)
            return replace(
                lone, caveat=f"if other inputs follow it, or from some state, {lone.caveat}"
            )
    if found is not None:
        return describe(job, task, circuit, passage, found)
    require_substance(job, task, passage)
    return None

"""Proves that the design's result and flags are the specification's, for all operands."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from fpcosim.prove.circuit import Circuit, is_of_design
from fpcosim.prove.division import by_steps
from fpcosim.prove.fused import refute_fused
from fpcosim.prove.job import Job, Step, Task
from fpcosim.prove.lift import lift_multiplier
from fpcosim.prove.multiplier import Cut, find_cut
from fpcosim.prove.partial_products import multipliers_in, without_multipliers
from fpcosim.prove.sampling import sample_where
from fpcosim.prove.solver import Values, satisfy
from fpcosim.prove.transaction import Transaction, from_any_state, step_of
from fpcosim.prove.undisturbed import undisturbed
from fpcosim.spec.fused import NEGATIONS
from fpcosim.spec.kinds import answer_of, why_unspecified
from fpcosim.spec.operation import Operation
from fpcosim.terms import Term, cone, constant, evaluate, substitute, variables_of
from fpcosim.tools import Undecided

# In bits of precision. Past these a solver takes hours.
WIDEST_UNCUT_PRODUCT = 8
WIDEST_SUM = 53
# A wide product with no cut cannot be proved, but a counterexample may be quick to find.
UNCUT_SECONDS, SAMPLING_SECONDS = 60, 20


@dataclass(frozen=True)
class Counterexample:
    step: Step  # of the transaction that goes wrong
    reason: str  # why it may pass when it is simulated


def goes_wrong(task: Task, op: Operation, transaction: Transaction) -> Term:
    return transaction.goes_wrong(answer_of(op, task.operands))


def cut_of(task: Task, transaction: Transaction) -> Cut | None:
    is_product = task.operation.kind == "mul"
    return find_cut(task, [transaction.result, transaction.flags]) if is_product else None


def why_out_of_reach(op: Operation) -> str | None:
    if reason := why_unspecified(op):
        return reason
    if op.kind in NEGATIONS and op.to.precision > WIDEST_SUM:
        return f"a fused sum of {op.to.name} is out of a solver's reach"
    if op.kind in ("div", "sqrt") and op.format.precision > WIDEST_SUM:
        return f"the steps of {op.kind} in {op.format.name} are out of a solver's reach"
    if op.kind in ("add", "sub") and op.format.is_float and op.format.precision > WIDEST_SUM:
        return f"a sum of {op.format.name} is out of a solver's reach"
    return None


def solve(job: Job, truth: Term, task: Task) -> Values | None:
    return satisfy(truth, variables_of([truth, task.op_index, *task.operands]), job.seconds)


def solve_at(job: Job, truth: Term, task: Task, values: Values) -> Values | None:
    """With the operands that `values` has."""
    operands = {bits: values[bits] for bits in task.operands}
    fixed = {bits: constant(value, bits.width) for bits, value in operands.items()}
    found = solve(job, substitute(truth, fixed), task)
    return found and found | operands


def loosened(task: Task, transaction: Transaction, wrong: Term) -> Term | None:
    """For a product, a truth with no multiplier that can hold wherever `wrong` can."""
    if task.operation.kind == "mul" and task.operation.format.is_integer:
        return without_multipliers(wrong, task.operands)
    if not (cut := cut_of(task, transaction)):
        return None
    op = replace(task.operation, multiply=lambda _a, _b: (cut.product, cut.places))
    return substitute(goes_wrong(task, op, transaction), cut.replacements) & cut.facts


def by_solver(job: Job, task: Task, transaction: Transaction) -> Values | None:
    wrong = goes_wrong(task, task.operation, transaction)
    if (loosely := loosened(task, transaction, wrong)) is not None:
        if (found := solve(job, loosely, task)) is None:
            return None
        # That may be no true product. Then only the whole multiplier can tell.
        if real := solve_at(job, wrong, task, found):
            return real
    return solve(job, wrong, task)


# By the kind of operation, any method but by_solver(). It gives None if goes_wrong() cannot hold,
# or else values of its variables for which it does, the operands among them; or raises Undecided.
METHODS: dict[str, Callable[[Job, Task, Transaction], Values | None]] = {
    **dict.fromkeys(NEGATIONS, refute_fused),
    "div": by_steps,
    "sqrt": by_steps,
}


def hides_its_product(task: Task, transaction: Transaction) -> bool:
    """Whether it has a product too wide for a solver, and no `*` to cut that at."""
    op, outputs = task.operation, [transaction.result, transaction.flags]
    if "mul" not in op.kind.lower():
        return False
    if op.format.is_integer:
        return not any(multipliers_in(outputs, task.operands).values())
    return op.format.precision > WIDEST_UNCUT_PRODUCT and not find_cut(task, outputs)


def refute(job: Job, task: Task, transaction: Transaction) -> Values | None:
    method = METHODS.get(task.operation.kind, by_solver)
    if not hides_its_product(task, transaction):
        return method(job, task, transaction)
    wrong = goes_wrong(task, task.operation, transaction)
    if not (lift := lift_multiplier(task, transaction)):
        with suppress(Undecided):
            return solve(replace(job, seconds=min(job.seconds, UNCUT_SECONDS)), wrong, task)
        raise Undecided(
            "no `*` multiplies its significands, and no gates could be found and proved to"
        )
    if (found := method(job, task, lift.transaction)) is None:
        return None
    # The product, or its carries, may be invented. Then only the gates can tell.
    return (
        solve_at(job, wrong, task, found)
        or sample_where(~lift.is_usual, wrong, [task.op_index, *task.operands], SAMPLING_SECONDS)
        or solve(job, wrong & ~lift.is_usual, task)
        or solve(job, wrong, task)
    )


def undefined_cause(circuit: Circuit, transaction: Transaction, found: Values) -> str | None:
    """The place of an undefined value that reaches the outputs on this counterexample."""
    outputs = [transaction.result, transaction.flags, transaction.delivered]
    ordered = list(cone(outputs))
    before = evaluate(ordered, found)
    for term in ordered:
        if term.op == "variable" and (place := circuit.place_of_undefined(term)) is not None:
            after = evaluate(ordered, found | {term: ~before[term]})
            if any(before[output] != after[output] for output in outputs):
                return place
    return None


def describe(job: Job, circuit: Circuit, transaction: Transaction, found: Values) -> Counterexample:
    values = evaluate(cone([transaction.result, transaction.flags, transaction.delivered]), found)
    reason = f"the design gives {values[transaction.result]:X} {values[transaction.flags]:02X}"
    if (location := undefined_cause(circuit, transaction, found)) is not None:
        reason += (
            f", by a value that tools may read differently:\n{location}an x, an undriven net, "
            "a latch, a division by zero or an index out of range"
        )
    step = step_of(job, transaction.cycles[transaction.start], found)
    return Counterexample(step, reason)


def require_substance(job: Job, task: Task, transaction: Transaction) -> None:
    """The same claim must find fault with a design that never delivers."""
    never = goes_wrong(task, task.operation, transaction.never_delivered())
    if satisfy(never, [], job.seconds) is None:
        raise Undecided("the proof is vacuous: its assumptions rule out every input")


def prove_alone(job: Job, task: Task, circuit: Circuit) -> Counterexample | None:
    alone = undisturbed(job, task, circuit)
    if (found := refute(job, task, alone)) is not None:
        return describe(job, circuit, alone, found)
    require_substance(job, task, alone)
    return None


def is_right_in_any_state(job: Job, task: Task, circuit: Circuit) -> bool | Counterexample:
    """A counterexample is one that needs no state, and nothing else on the inputs."""
    transaction = from_any_state(job, task, circuit)
    state = {term for name, term in circuit.any_design_state().items() if is_of_design(name)}
    # The methods that look for a product or a recurrence lose it behind what a state chooses.
    is_plain = task.operation.kind not in ("mul", *METHODS)
    if not is_plain and state & set(cone([transaction.result, transaction.flags])):
        return False
    if (found := refute(job, task, transaction)) is None:
        require_substance(job, task, transaction)
        return True
    alone = undisturbed(job, task, circuit)
    again = solve_at(job, goes_wrong(task, task.operation, alone), task, found)
    return False if again is None else describe(job, circuit, alone, again)

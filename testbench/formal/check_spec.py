"""check_spec.py [N]: holds fpcosim.spec to the vectors that `describe` prints, or each Nth one.

Needs the folder `python` on PYTHONPATH.
"""

import json
import sys
from dataclasses import dataclass, replace
from typing import Any

from fpcosim.prove.multiplier import leading_zeros
from fpcosim.spec.fused import NEGATIONS
from fpcosim.spec.kinds import answer_of, why_unspecified
from fpcosim.spec.operation import Answer, exact_product, operation_of
from fpcosim.spec.rounding import normalised
from fpcosim.terms import Term, cone, evaluate, variable

MODE = variable("mode", 3)


@dataclass(frozen=True)
class Specification:
    """Of an operation in any rounding mode."""

    operands: list[Term]
    answers: list[Answer]  # in each way that a proof may work it out
    ordered: list[Term]

    def applied_to(self, mode: int, operands: list[int]) -> set[tuple[int, int]]:
        given = {MODE: mode, **dict(zip(self.operands, operands, strict=False))}
        values = evaluate(self.ordered, given)
        return {(values[value], values[flags]) for value, flags in self.answers}


def normalised_product(a: Term, b: Term) -> tuple[Term, Term]:
    return exact_product(normalised(a)[0], normalised(b)[0])[0], leading_zeros([a, b], a.width)


def specification_of(model: Any) -> Specification | None:
    op = replace(operation_of(model), round=MODE)
    if why_unspecified(op):
        return None
    operands = [variable(f"operand {n}", width) for n, width in enumerate(op.operand_bits)]
    ways = [op]
    if op.kind in NEGATIONS:
        ways.append(replace(op, multiply=normalised_product, normalises_addend=True))
    answers = [answer_of(way, operands) for way in ways]
    return Specification(operands, answers, list(cone(term for one in answers for term in one)))


def main(stride: int) -> int:
    models: dict[int, Any] = {}
    specifications: dict[str, Specification | None] = {}
    agreed = differed = 0
    for number, vector in enumerate(map(json.loads, sys.stdin)):
        model = models.setdefault(vector["op"], vector.get("model"))
        if number % stride:
            continue
        key = json.dumps(model | {"round": 0})
        if key not in specifications:
            specifications[key] = specification_of(model)
        if not (specification := specifications[key]):
            continue
        operands = [int(digits, 16) for digits in vector["operands"]]
        right = (int(vector["value"], 16), vector["flags"])
        if not (wrong := specification.applied_to(model["round"], operands) - {right}):
            agreed += 1
        else:
            differed += 1
            value, flags = min(wrong)
            print(f"{vector['line']}  # the specification gives {value:X} {flags:02X}")
    print(f"{agreed} agreed, {differed} differed")
    return 0 if agreed and not differed else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1))

"""check_spec.py [N]: holds fpcosim.spec to the vectors that `describe` prints, or each Nth one.

Needs the folder `python` on PYTHONPATH.
"""

import json
import sys
from dataclasses import dataclass, replace
from typing import Any

from fpcosim.spec.kinds import answer_of, why_unspecified
from fpcosim.spec.operation import Answer, operation_of
from fpcosim.terms import Term, cone, evaluate, variable

MODE = variable("mode", 3)


@dataclass(frozen=True)
class Specification:
    """Of an operation in any rounding mode."""

    operands: list[Term]
    answer: Answer
    ordered: list[Term]

    def applied_to(self, mode: int, operands: list[int]) -> tuple[int, int]:
        given = {MODE: mode, **dict(zip(self.operands, operands, strict=False))}
        values = evaluate(self.ordered, given)
        return values[self.answer.value], values[self.answer.flags]


def specification_of(model: Any) -> Specification | None:
    op = replace(operation_of(model), round=MODE)
    if why_unspecified(op):
        return None
    operands = [variable(f"operand {n}", width) for n, width in enumerate(op.operand_bits)]
    answer = answer_of(op, operands)
    return Specification(operands, answer, list(cone(answer)))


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
        value, flags = specification.applied_to(model["round"], operands)
        if (value, flags) == (int(vector["value"], 16), vector["flags"]):
            agreed += 1
        else:
            differed += 1
            print(f"{vector['line']}  # the specification gives {value:X} {flags:02X}")
    print(f"{agreed} agreed, {differed} differed")
    return 0 if agreed and not differed else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1))

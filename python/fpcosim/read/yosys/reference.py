"""The specification as a Verilog module, which ties the right answer to the operands.

A solver that grades a design otherwise knows only that the design's answer passes. Under some
tolerances that says little, and it would invent right answers that make a fault show.
"""

from collections.abc import Iterator
from typing import Any

from fpcosim.spec.kinds import answer_of, why_unspecified
from fpcosim.spec.operation import operation_of
from fpcosim.terms import TRUE, Term, cone, variable

WIDEST_PRODUCT = 11  # in bits of precision; a solver cannot match a wider one to the design's

OPERATORS = {
    "bvand": "{} & {}",
    "bvor": "{} | {}",
    "bvxor": "{} ^ {}",
    "bvadd": "{} + {}",
    "bvsub": "{} - {}",
    "bvmul": "{} * {}",
    "bvshl": "{} << {}",
    "bvlshr": "{} >> {}",
    "bvashr": "$signed({}) >>> {}",
    "=": "{} == {}",
    "bvult": "{} < {}",
    "bvslt": "$signed({}) < $signed({})",
    "concat": "{{{}, {}}}",
    "ite": "{} ? {} : {}",
}


def expression_of(term: Term) -> str:
    args = [f"t{arg.serial}" for arg in term.args]
    if term.op == "constant":
        return f"{term.width}'h{term.detail:X}"
    if term.op == "extract":
        return f"{args[0]} >> {term.detail}"
    return str(term.detail) if term.op == "variable" else OPERATORS[term.op].format(*args)


def reference_of(job: Any) -> Iterator[str]:
    width, count = job["parameters"]["WIDTH"], job["parameters"]["OPERANDS"]
    result_width = job["parameters"]["RESULT_WIDTH"]
    ports = {
        "judged_op_i": 12,
        "operands_i": count * width,
        "right_i": result_width,
        "right_flags_i": 5,
    }
    op_index, words, right, flags = (variable(name, bits) for name, bits in ports.items())
    starts = sorted(word * width for word in job["operand_words"].values())
    possible = TRUE
    for index, entry in enumerate(job["operations"]):
        op = operation_of(entry["model"])
        is_too_wide = op.kind == "mul" and op.format.precision > WIDEST_PRODUCT
        if entry["needs_reference"] and not why_unspecified(op) and not is_too_wide:
            operands = [words.field(starts[n], bits) for n, bits in enumerate(op.operand_bits)]
            answer = answer_of(op, operands)
            is_right = right.equals(answer.value.sized(result_width)) & flags.equals(answer.flags)
            possible &= op_index.equals(index).implies(is_right)
    ports["right_flags_i"] += 2 * job["accept_parameters"]["LANES"]
    inputs = "".join(f"input [{bits - 1}:0] {name}, " for name, bits in ports.items())
    yield f"module reference({inputs}output possible_o);"
    for term in cone([possible]):
        yield f"wire [{term.width - 1}:0] t{term.serial} = {expression_of(term)};"
    yield from (f"assign possible_o = t{possible.serial};", "endmodule")

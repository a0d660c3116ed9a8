"""What `--assume` says, as one more part for contract.py to join to the harness."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fpcosim.tools import UsageError, run_yosys

PINS = {
    "dut_rst": 1,
    "dut_flush": 1,
    "dut_stall": 1,
    "dut_in_valid": 1,
    "dut_in_ready": 1,
    "dut_out_valid": 1,
    "dut_out_ready": 1,
    "dut_any_round": 3,
    "dut_flags": 5,
    "dut_tag": 16,
    "dut_out_tag": 16,
    "dut_op": 12,
    "must_reset": 1,
}
SOURCES = {
    "rst_n": "!dut_rst_i",
    "round": "dut_any_round_i < fpcosim_open ? dut_any_round_i : fpcosim_own",
}


def assumption_of(job: Any) -> Iterator[str]:
    """Nothing is assumed of a reset that the design must have."""
    if not job.get("assumptions"):
        yield "module assumption(output assumed_o); assign assumed_o = 1; endmodule"
        return
    width = job["parameters"]["WIDTH"]
    pins = PINS | {
        "dut_result": job["parameters"]["RESULT_WIDTH"],
        "dut_operands": job["parameters"]["OPERANDS"] * width,
    }
    ports = "".join(f"input wire [{bits - 1}:0] {name}_i, " for name, bits in pins.items())
    yield from ("`default_nettype none", f"module assumption({ports}output wire assumed_o);")
    entries = job["operations"][::-1]
    for name, digits in (
        ("open", "".join(str(entry["open_modes"]) for entry in entries)),
        ("own", "".join(str(entry["model"]["round"]) for entry in entries)),
    ):
        yield f"wire [2:0] fpcosim_{name} = {4 * len(digits)}'h{digits} >> {{dut_op_i, 2'b0}};"
    for role, bits in job["role_bits"].items():
        source = SOURCES.get(role, f"dut_{role}_i")
        if role in job["operand_words"]:
            source = f"dut_operands_i >> {job['operand_words'][role] * width}"
        if role in (*SOURCES, *job["operand_words"]) or f"dut_{role}" in pins:
            yield f"wire [{bits - 1}:0] \\{role} = {source};"
    truths = " && ".join(f"|({expression})" for expression in job["assumptions"])
    yield from (f"assign assumed_o = must_reset_i || ({truths});", "endmodule")


def check_assumptions(job: Any, folder: Path) -> None:
    """An undefined value could make an assumption say anything."""
    for expression in job["assumptions"]:
        (folder / "assume.sv").write_text(
            "\n".join(assumption_of({**job, "assumptions": [expression]}))
        )
        try:
            run_yosys("read_verilog -sv assume.sv; proc; write_json assume.json", folder)
        except UsageError as error:
            said = str(error).rpartition("ERROR: ")[2]
            raise UsageError(
                f"--assume '{expression}' is no expression over the design's roles: {said}"
            ) from error
        cells = json.loads((folder / "assume.json").read_text())["modules"]["assumption"]["cells"]
        if any(
            cell["type"] in ("$shiftx", "$div", "$mod", "$pow")
            or any({"x", "z"} & set(bits) for bits in cell["connections"].values())
            for cell in cells.values()
        ):
            raise UsageError(
                f"--assume '{expression}' may be undefined: it has an x, a bit that is out of "
                "range, a variable index, a division or a power"
            )

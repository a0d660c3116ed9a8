"""Checks a binary32 to integer converter with cocotb and Icarus, on fpcosim's stimulus.

python examples/cocotb/check_converter.py examples/f32_to_i32.sv
"""

import sys
from pathlib import Path
from typing import Any

import cocotb
from cocotb.triggers import Timer
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

import fpcosim

TOP = "f32_to_i32"


@cocotb.test()
async def matches_the_model(dut: Any) -> None:
    for vector in fpcosim.stimulus("riscv f32_to_i32", count=5000, seed=1):
        assert vector.mode is not None
        dut.a.value = vector.operands[0]
        dut.round.value = int(vector.mode)
        await Timer(1)
        result, flags = int(dut.result.value), int(dut.flags.value)
        assert (result, flags) == (vector.result, vector.flags), (
            f"{vector}, but the design gave {result:08X} {flags:02X}"
        )


if __name__ == "__main__":
    runner = get_runner("icarus")
    runner.build(sources=sys.argv[1:], hdl_toplevel=TOP, always=True, timescale=("1ns", "1ns"))
    tests, failures = get_results(runner.test(test_module=Path(__file__).stem, hdl_toplevel=TOP))
    sys.exit(tests == 0 or failures > 0)

"""synthesised.py FOLDER: replace FOLDER/design.sv by the gates that Yosys makes of it.

That file is the text that synthesis sees, as `verilator -E` wrote it.
"""

import sys
from pathlib import Path

from fpcosim.read.yosys.reading import elaborate
from fpcosim.read.yosys.source_text import FILE_NAME, read_text
from fpcosim.tools import ToolError, UsageError, exit_status, run_yosys

FLATTEN = (
    "read_rtlil elaborated.il; attrmap -remove always_comb -remove always_ff; proc; "
    "setattr -mod -unset keep_hierarchy; flatten; hierarchy -check -top fpcosim_top; "
    "chformal -remove; delete t:$print t:$scopeinfo; memory_collect"
)
TO_GATES = "synth -top fpcosim_top; splitnets; opt_clean -purge; write_verilog -noattr gates.v"


def flatten(folder: Path, then: str) -> None:
    """Reads folder/design.sv as synthesis does, into one module, and runs more of Yosys on it."""
    text = read_text(folder / "design.sv", hinted=True, translated=True)
    (folder / FILE_NAME).write_text(text.code, errors="surrogateescape")
    try:
        elaborate(folder, "fpcosim_top")
        run_yosys(f"{FLATTEN}; {then}", folder)
    except UsageError as error:
        raise UsageError(text.located(str(error))) from error


def main() -> int:
    folder = Path(sys.argv[1])
    try:
        flatten(folder, TO_GATES)
    except (UsageError, ToolError) as error:
        return exit_status(error)
    except KeyboardInterrupt:
        return 130
    (folder / FILE_NAME).unlink()
    (folder / "gates.v").replace(folder / "design.sv")
    return 0

"""plant.py FOLDER COUNT SEED SOURCE...: plant faults in a unit, each behind a switch."""

import os
import re
import subprocess
import sys
from pathlib import Path

# The equivalence check has no notion of a broken clock, and a memory's unused controls must stay
# constant for Yosys to write it out.
SPARED_PORTS = r"-port (\w*CLK|RD_SRST|RD_ARST|RD_EN) "


def yosys(script: str) -> None:
    subprocess.run([os.environ["YOSYS"], "-q", "-s", "-"], input=script, text=True, check=True)


def main(folder: Path, count: int, seed: int, sources: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    top = f"{folder.name}_pins"
    # A fault must mean the same to Verilator as to the equivalence check, so nothing is left
    # undefined: no x, and no multiplexer with two selects high.
    yosys(
        f"read_verilog -sv {' '.join(sources)}; hierarchy -top {top}; proc -norom; "
        f"prep -flatten -top {top}; pmuxtree; setundef -zero; opt_clean; rename {top} mutated; "
        f"write_rtlil {folder}/original.il; design -reset; read_rtlil {folder}/original.il; "
        f"mutate -list {2 * count} -seed {seed} -o {folder}/candidates.ys"
    )
    candidates = (folder / "candidates.ys").read_text().splitlines()
    faults = [line for line in candidates if not re.search(SPARED_PORTS, line)][:count]
    (folder / "faults.ys").write_text("".join(f"{fault}\n" for fault in faults))
    (folder / "switched.ys").write_text(
        "".join(f"{fault} -ctrl mutant 16 {number}\n" for number, fault in enumerate(faults, 1))
    )
    yosys(
        f"read_rtlil {folder}/original.il; script {folder}/switched.ys; opt_clean; "
        f"write_verilog -noattr {folder}/mutated.v"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])

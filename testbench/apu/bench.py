"""The Am9511A's clocks, area and speed against their targets: bench.py FPCOSIM FOLDER."""

import json
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path

from fpcosim.board.dsp_timing import DSP_NS, longest_path_ns

ONE = "01800000"
SAVAGE_RESULT = "0C916F02"


def output_of(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def run_on_rtl(fpcosim: str, lines: list[str], timing: str) -> list[list[str]]:
    """Each answer's words, which end with RESULT STATUS # N clocks."""
    answers = output_of(fpcosim, "eval", "--clocks", "--timing", timing, "-", text="\n".join(lines))
    return [answer.split() for answer in answers.splitlines()]


def savage_pass_clocks(fpcosim: str, timing: str) -> int:
    """The pass that starts from 1000: its commands' busy time, and a clock for each write."""
    value, clocks = "0AFA0000", 4
    for command in ("PTOF", "FMUL", "SQRT", "LN", "EXP", "ATAN", "TAN", "FADD"):
        operands = f"{value} {ONE if command == 'FADD' else value}"
        *_, value, _, _, busy, _ = run_on_rtl(fpcosim, [f"apu {command} {operands}"], timing)[0]
        clocks += 1 + int(busy)
    return clocks


def longest_command_clocks(fpcosim: str) -> int:
    """Fast times do not depend on the data, and operands of 0.5 take no early exit."""
    lines = [f"apu {opcode:02X} 00800000 00800000" for opcode in range(256)]
    return max(int(words[-2]) for words in run_on_rtl(fpcosim, lines, "fast"))


def cell_counts(netlist: Path) -> Counter[str]:
    cells = json.loads(netlist.read_text())["modules"]["am9511a"]["cells"]
    return Counter(cell["type"] for cell in cells.values())


def megahertz(folder: Path) -> float:
    sdf = (folder / "am9511a.sdf").read_text()
    clocks = json.loads((folder / "nextpnr.json").read_text())["fmax"].values()
    reported = min(clock["achieved"] for clock in clocks)
    if abs(1000 / longest_path_ns(sdf, 0) / reported - 1) > 0.01:
        sys.exit("without the DSP's delay, dsp_timing.py and nextpnr should agree, but do not")
    return 1000 / longest_path_ns(sdf, DSP_NS)


def million_commands_a_second(program: Path) -> float:
    result, *rates = output_of(str(program)).split()
    if result != SAVAGE_RESULT:
        sys.exit(f"the model's Savage benchmark ended at {result}, not {SAVAGE_RESULT}")
    return statistics.median(map(int, rates)) / 1e6


def show(name: str, figure: float, most: int | None = None, least: int | None = None) -> None:
    target = ""
    if most:
        target = f"at most {most}: {'met' if figure <= most else 'MISSED'}"
    if least:
        target = f"at least {least}: {'met' if figure >= least else 'MISSED'}"
    print(f"{name:50}{round(figure, 1):8}  {target}".rstrip())


def main(fpcosim: str, folder: Path) -> None:
    cells = cell_counts(folder / "am9511a.json")
    print("Am9511A")
    show("Savage pass, fast timing, clocks", savage_pass_clocks(fpcosim, "fast"), most=1200)
    show("Savage pass, original timing, clocks", savage_pass_clocks(fpcosim, "original"))
    show("Longest command, fast timing, clocks", longest_command_clocks(fpcosim), most=600)
    show("LUT4s, with the pin wrapper", cells["SB_LUT4"], most=2000)
    show("Block RAMs", cells["SB_RAM40_4K"])
    show("DSP blocks", cells["SB_MAC16"])
    show(f"MHz on an iCE40 UP5K, allowing {DSP_NS} ns in a DSP", megahertz(folder), least=24)
    rate = million_commands_a_second(folder / "model_speed")
    show("Model, million Savage commands per CPU-second", rate, least=5)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))

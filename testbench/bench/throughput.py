"""Checked vectors per CPU-second beside the Verilator ceiling, and peak memory, in one run."""

import gzip
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5
MEMORY_LIMIT_MB = 64
FILE_REPEATS = 40
VECTORS = Path(__file__).parent.parent / "vectors"
EXAMPLES = VECTORS.parent.parent / "examples"
LARGE_DESIGN = VECTORS.parent / "check/long_way.sv"


@dataclass
class Job:
    name: str
    command: list[str]
    count: int
    share_target: float | None = None
    rate_target: float | None = None


def measure(job: Job) -> tuple[float, float]:
    """Millions of vectors per CPU-second, and peak megabytes."""
    # GNU time, as a child of Python would inherit Python's peak memory.
    timed = subprocess.run(
        ["time", "-f", "%U %S %M", *job.command], capture_output=True, text=True, check=True
    )
    user, system, kilobytes = map(float, timed.stderr.split()[-3:])
    return job.count / (user + system) / 1e6, kilobytes / 1024


def write_long_file(path: Path) -> int:
    text = b"".join(gzip.decompress(file.read_bytes()) for file in sorted(VECTORS.glob("*.gz")))
    with path.open("wb") as file:
        for _ in range(FILE_REPEATS):
            file.write(text)
    return FILE_REPEATS * text.count(b" -> ")


def generated(fpcosim: str, unit: str, device: str, count: int, target: float | None) -> Job:
    command = [fpcosim, "run", unit, "--dut", device, "--jobs", "1", "--count", str(count)]
    return Job(f"run {unit} --dut {device}", command, count, share_target=target)


def made_and_modelled(stimulus_rate: str, operation: str) -> Job:
    count = 10_000_000
    command = [stimulus_rate, f"riscv {operation}", str(count)]
    return Job(f"stimulus, model: {operation}", command, count, share_target=0.15)


def dot_products(stimulus_rate: str, profile: str) -> Job:
    count, terms = 1_000_000, 32
    command = [stimulus_rate, f"{profile} e4m3_dot{terms}_f32", str(count)]
    return Job(f"the same: {profile} products", command, count * terms, share_target=0.5)


def judge(job: Job, rate: float, share: float) -> str:
    if job.share_target:
        return f"{job.share_target} of ceiling: {'met' if share >= job.share_target else 'MISSED'}"
    if job.rate_target:
        return f"{job.rate_target} million: {'met' if rate >= job.rate_target else 'MISSED'}"
    return ""


def report(jobs: list[Job]) -> None:
    # Each round runs every job, so that a change in the machine's speed meets them all.
    rounds = [[measure(job) for job in jobs] for _ in range(ROUNDS)]
    print(f"Million checked vectors per CPU-second, median of {ROUNDS}")
    print(f"{'':28}{'rate':>8}{'/ceiling':>10}{'peak MB':>9}  target")
    for index, job in enumerate(jobs):
        rate = statistics.median(row[index][0] for row in rounds)
        share = statistics.median(row[index][0] / row[0][0] for row in rounds)
        peak = max(row[index][1] for row in rounds)
        print(f"{job.name:28}{rate:8.1f}{share:10.2f}{peak:9.0f}  {judge(job, rate, share)}")
    largest = max(peak for row in rounds for _, peak in row)
    print(f"Memory under {MEMORY_LIMIT_MB} MB: {'met' if largest < MEMORY_LIMIT_MB else 'MISSED'}")


def check_command(fpcosim: str, example: str, *options: str) -> list[str]:
    design = [str(EXAMPLES / f"{example}.sv"), "--top", example, "--op", f"riscv {example}"]
    return [fpcosim, "check", *design, *options]


def time_to_find_bug(fpcosim: str, folder: str) -> None:
    command = check_command(fpcosim, "i32_to_f32", "--latency", "2", "--wave", f"{folder}/bug.fst")
    for start, limit in (("from a cold start", 30), ("with the build cached", 2)):
        started = time.monotonic()
        found = subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode == 1
        seconds = time.monotonic() - started
        verdict = "met" if found and seconds < limit else "MISSED"
        print(f"check finds the example's bug in {seconds:.1f} s {start}; {limit} s: {verdict}")


def time_large_design(fpcosim: str) -> None:
    """Verilator's run-time library has been compiled by now."""
    design = [str(LARGE_DESIGN), "--top", "long_way", "--op", "riscv f32_neg", "--tie", "fault=0"]
    size = ["-G", "Rounds=1000", "--verilator=--unroll-count", "--verilator=4000"]
    for when, words in (
        ("from its source", []),
        ("after a `read` is edited", ["--read", "result=same ^ 32'h80000000"]),
    ):
        command = [fpcosim, "check", *design, *size, "--count", "1000", *words]
        rate, _ = measure(Job(when, command, 1_000_000))
        print(f"check gives a large design's first verdict in {1 / rate:.1f} CPU-s {when}")


def main(ceiling: str, fpcosim: str, stimulus_rate: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        long_file = Path(folder) / "long.vec"
        lines = write_long_file(long_file)
        os.environ["FPCOSIM_CACHE"] = folder
        time_to_find_bug(fpcosim, folder)
        time_large_design(fpcosim)
        example = check_command(fpcosim, "f32_to_i32", "--jobs", "1", "--count", "20000000")
        subprocess.run(example, stdout=subprocess.DEVNULL, check=True)
        report(
            [
                Job("ceiling", [ceiling, "50000000"], 50_000_000),
                generated(fpcosim, "compare", "rtl", 20_000_000, 0.28),
                generated(fpcosim, "convert", "rtl", 20_000_000, 0.17),
                generated(fpcosim, "arithmetic", "rtl", 10_000_000, 0.05),
                generated(fpcosim, "compare", "gates", 200_000_000, 1.4),
                generated(fpcosim, "convert", "gates", 200_000_000, 0.7),
                Job("diff (lines)", [fpcosim, "diff", str(long_file)], lines, rate_target=3),
                Job("check, the right example", example, 20_000_000, rate_target=10),
                *(made_and_modelled(stimulus_rate, f"f32_{op}") for op in ("add", "mul", "mulAdd")),
                *(dot_products(stimulus_rate, profile) for profile in ("riscv", "hopper")),
            ]
        )


if __name__ == "__main__":
    main(*sys.argv[1:])

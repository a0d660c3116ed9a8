"""Prints the name and the version of the tool that the prover uses in a role.

Usage: versions.py yosys | abc | solver
"""

import os
import sys
from importlib.metadata import distributions
from pathlib import Path

from fpcosim.tools import ToolError, UsageError, abc_program, environment, exit_status, run


def last_line_of(*command: str) -> str:
    return run(command, Path.cwd()).stdout.strip().rpartition("\n")[2]


def package_version(pinned: Path, name: str) -> str:
    folders = [str(folder) for folder in pinned.glob("lib/*/site-packages")]
    return f"{name} {next(iter(distributions(name=name, path=folders))).version}"


def name_and_version(role: str) -> tuple[str, str]:
    pinned = environment()
    if role == "abc":
        return "abc", last_line_of(abc_program(), "-c", "version")
    if role == "yosys" and pinned:
        return "yosys", package_version(pinned, "pyosys")
    if role == "yosys":
        return "yosys", last_line_of(os.environ.get("YOSYS", "yosys"), "-V")
    if pinned:
        return "bitwuzla", package_version(pinned, "bitwuzla")
    return "z3", last_line_of(os.environ.get("Z3", "z3"), "--version")


def main() -> int:
    try:
        print(*name_and_version(sys.argv[1]))
    except (UsageError, ToolError) as error:
        return exit_status(error)
    return 0

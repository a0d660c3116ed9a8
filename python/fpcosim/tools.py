"""Finds and runs Yosys and ABC. The pinned tools live in a Python environment of their own."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

PYTHON_FOLDER = Path(__file__).resolve().parents[1]  # share/fpcosim/python

# pyosys is a library, and ends its process on an error.
PYOSYS = """
import sys
from pyosys import libyosys
design = libyosys.Design()
for command in sys.argv[1].split(";"):
    libyosys.run_pass(command.strip(), design)
"""


class UsageError(Exception):
    """The request or the design is at fault."""


class ToolError(Exception):
    """A tool failed."""


class Undecided(Exception):
    """A solver ran out of time or gave up, or the claim says nothing."""


def users_environment(name: str = "prover-env") -> Path:
    data = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    return Path(data) / "fpcosim" / name


def environment() -> Path | None:
    """$FPCOSIM_PROVER_ENV, which may be empty for none; else the build folder's, or the user's."""
    if (named := os.environ.get("FPCOSIM_PROVER_ENV")) is not None:
        if named and not (Path(named) / "bin/python").exists():
            raise UsageError(f"FPCOSIM_PROVER_ENV is {named}, which has no bin/python")
        return Path(named).absolute() if named else None
    built = PYTHON_FOLDER.parent.parent.parent / "prover-env"
    return next((p for p in (built, users_environment()) if (p / "installed").exists()), None)


def how_to_get_tools() -> str:
    return f"python3 {shlex.quote(str(PYTHON_FOLDER.parent / 'prover/get_tools.py'))}"


def run(
    command: Sequence[str], folder: Path, seconds: float | None = None, given: str = ""
) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            cwd=folder,
            input=given,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise Undecided(f"{Path(command[0]).name} gave no answer in {seconds:g} s") from error
    except OSError as error:
        raise ToolError(f"cannot run {command[0]}: {error.strerror}") from error


def run_yosys(script: str, folder: Path) -> None:
    """Runs commands that `;` separates. If Yosys objects, the design is blamed."""
    if pinned := environment():
        done = run([str(pinned / "bin/python"), "-c", PYOSYS, script], folder)
    else:
        # Not -p, which Yosys 0.47 to 0.54 split at commas.
        done = run([os.environ.get("YOSYS", "yosys"), "-q", "-s", "-"], folder, given=script)
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "ERROR" in line]
        said = "\n".join(errors[:8]) or done.stderr.strip()
        raise (UsageError if errors else ToolError)(f"Yosys cannot read the design:\n{said}")


def abc_program() -> str:
    pinned = environment()
    own = pinned and next(pinned.glob("lib/*/site-packages/pyosys/yosys-abc"), None)
    return str(own) if own else os.environ.get("YOSYS", "yosys") + "-abc"


def exit_status(error: Exception) -> int:
    """Prints the error, and gives fpcosim's status for it."""
    print(error, file=sys.stderr)
    return 2 if isinstance(error, UsageError) else 3

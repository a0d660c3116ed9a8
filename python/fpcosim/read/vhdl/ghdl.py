"""Runs GHDL with the user's words. Its text is Latin-1, as VHDL's is."""

import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PROGRAM = os.environ.get("GHDL", "ghdl")
DEFAULT_WORDS = ("--std=08", "-frelaxed", "-fsynopsys")


class RefusalError(Exception):
    """The sources, or the request, are at fault."""


@dataclass(frozen=True)
class Request:
    top: str
    words: list[str]
    sources: list[str]

    @classmethod
    def from_arguments(cls, arguments: list[str]) -> "Request":
        """TOP GHDL-WORD... -- SOURCE..."""
        end = arguments.index("--", 1)
        return cls(arguments[0], [*DEFAULT_WORDS, *arguments[1:end]], arguments[end + 1 :])

    @property
    def is_2008(self) -> bool:
        standards = [word for word in self.words if word.startswith("--std=")]
        return standards[-1] in ("--std=08", "--std=19")

    @property
    def generics(self) -> dict[str, str]:
        settings = (word[2:].partition("=") for word in self.words if word.startswith("-g"))
        return {name.lower(): value for name, _, value in settings}


def run_ghdl(*words: str, program: str = PROGRAM) -> subprocess.CompletedProcess[str]:
    return subprocess.run([program, *words], capture_output=True, check=False, encoding="latin-1")


@cache
def version() -> str:
    return run_ghdl("--version").stdout


def major_version() -> int:
    found = re.match(r"GHDL (\d+)", version())
    if not found:
        raise OSError(0, "it does not say which version of GHDL it is")
    return int(found[1])


def read_source(path: str) -> str:
    try:
        return Path(path).read_text("latin-1")
    except OSError as error:
        raise RefusalError(f"cannot read {as_printed(path)}: {error.strerror}") from error


def as_printed(path: str | Path) -> str:
    return os.fsencode(path).decode("latin-1")


def errors_in(said: str) -> str:
    """The errors that follow from a missing library would only hide it."""
    if missing := re.search(r'.*cannot find resource library "(\w+)"', said):
        return f"{missing[0]}\nIf the sources are that library, give --ghdl --work={missing[1]}"
    return re.sub(r"(?m)^.*:(note|warning): .*\n(.*\n *\^\n)?", "", said).strip()

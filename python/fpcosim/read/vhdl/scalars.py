"""The scalars that make up a signal, from what GHDL's simulator prints of an elaborated design.

They are laid out in bits as GHDL's synthesis lays them out: the first field of a record is lowest,
and the leftmost element of an array highest.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from fpcosim.read.vhdl.ghdl import RefusalError

DUMP_OPTIONS = ("--dump-rti", "--disp-signals-map")
UNIT = re.compile(r"ghdl_rtik_(\w+), .*: (\S+)")
TYPE = re.compile(r" ghdl_rtik_(?:sub)?type_\w+(?:, D=\d+)?: (\S+) is (.*)")
FIELD = re.compile(r"  ghdl_rtik_element: (\S+): (.*)")
SIGNAL = re.compile(r" ghdl_rtik_signal, [^;]*; (\w+): (.*?) :=.*")
MAPPED = re.compile(r"\.\w+\(\w+\)\.(\w+)(.*): \w+ net: .*")
SELECTOR = re.compile(r"\.\w+|\((?:'.'|[^)])*\)")
RANGE = re.compile(r"(-?\d+) (?:down)?to (-?\d+)$")


@dataclass(frozen=True)
class Scalar:
    path: tuple[str, ...]  # from the signal, such as (".op", "(3)")
    type: str  # an expanded name, or "" for std_ulogic
    width: int
    is_signed: bool = False


def bits_for(low: int, high: int) -> int:
    return high.bit_length() if low >= 0 else max(high, ~low).bit_length() + 1


class Dump:
    def __init__(self, printed: str) -> None:
        self.definitions: dict[str, str] = {}
        self.packages: dict[str, str] = {}
        self.fields: dict[str, dict[str, str]] = {}
        self.signals: dict[str, str] = {}
        self.paths: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        package = latest = ""
        for line in printed.split("\n"):
            if found := UNIT.fullmatch(line):
                package = found[2] if found[1] == "package" else ""
            elif package and (found := TYPE.fullmatch(line)):
                latest = found[1]
                self.definitions[latest], self.packages[latest] = found[2], package
                self.fields[latest] = {}
            elif package and (found := FIELD.fullmatch(line)):
                self.fields[latest][found[1]] = found[2]
            elif found := SIGNAL.fullmatch(line):
                self.signals[found[1]] = found[2]
            elif found := MAPPED.fullmatch(line):
                self.paths[found[1]].append(tuple(SELECTOR.findall(found[2])))

    def lineage(self, subtype: str) -> Iterator[tuple[str, str]]:
        """A subtype as it is printed, and then each that it comes from, with their type marks."""
        seen = set()
        while subtype not in seen:
            seen.add(subtype)
            mark = subtype.partition(" ")[0]
            yield mark, subtype
            subtype = self.definitions.get(mark, subtype)

    def part(self, subtype: str, selector: str) -> str:
        for mark, text in self.lineage(subtype):
            if selector[0] == "." and selector[1:] in self.fields.get(mark, {}):
                return self.fields[mark][selector[1:]]
            if selector[0] == "(" and ") of " in text:
                return text.partition(") of ")[2]
        # The dump leaves out packages that are instances, such as float_pkg.
        return "std_ulogic"

    def scalar(self, signal: str, path: tuple[str, ...]) -> Scalar:
        subtype = self.signals[signal]
        for selector in path:
            subtype = self.part(subtype, selector)
        marks, texts = zip(*self.lineage(subtype), strict=True)
        base = next((mark for mark in reversed(marks) if mark in self.definitions), "")
        if base == "std_ulogic":
            return Scalar(path, "", 1)
        package = self.packages.get(base)
        name = f"{'std' if package == 'standard' else 'work'}.{package}.{base}"
        if texts[-1].startswith("("):
            return Scalar(path, name, bits_for(0, texts[-1].count(", ")))
        bounds = next(filter(None, map(RANGE.search, texts)), None)
        if not bounds or base == "time":
            raise RefusalError("is not made of bits; wrap the design in an entity whose ports are")
        low, high = sorted(map(int, bounds.groups()))
        return Scalar(path, name, bits_for(low, high), low < 0)

    def scalars(self, signal: str) -> list[Scalar]:
        """The lowest first."""
        return [self.scalar(signal, path) for path in lowest_first(self.paths[signal], 0)]


def lowest_first(paths: list[tuple[str, ...]], depth: int) -> Iterator[tuple[str, ...]]:
    if not paths or len(paths[0]) == depth:
        yield from paths
        return
    parts = [list(part) for _, part in groupby(paths, lambda path: path[depth])]
    for part in parts if paths[0][depth][0] == "." else reversed(parts):
        yield from lowest_first(part, depth + 1)

"""Fail unless the includes and imports of these files point one way, with no circle."""

import ast
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A folder of sim may include only those that come after it. So signatures are in operation, as
# stimulus and vector need them, and suite is apart from lockstep, as report stands between them.
SIM_FOLDERS = (
    "sat z80 cli python explain locate vhdl formal mend board check software verilator wrapper "
    "binding history netlist sweep suite report lockstep dut link contract user vector apu "
    "coverage stimulus operation unit support"
)
LAYERS = [*(f"sim/{name}" for name in SIM_FOLDERS.split()), "c-model"]
# These use nothing outside themselves.
SELF_CONTAINED = ("c-model", "python")
INCLUDE_PATH = ("sim", "c-model/include", "c-model", "testbench")

Use = tuple[Path, Path]  # a file, and one that it includes or imports


def included_by(file: Path) -> Iterator[Path]:
    for name in re.findall(r'(?m)^\s*#\s*include\s*["<](.+?)[">]', file.read_text()):
        places = [Path(folder, name) for folder in (file.parent, *INCLUDE_PATH)]
        yield from [Path(os.path.normpath(place)) for place in places if place.is_file()][:1]


def imported_by(file: Path, files: list[Path]) -> Iterator[Path]:
    names = []
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    for name in set(names) - sys.stdlib_module_names:
        modules = [other for other in files if other.match(f"{name.replace('.', '/')}.py")]
        yield from [module for module in modules if module.parent == file.parent] or modules


def folder_of(file: Path) -> str:
    return "/".join(file.parent.parts[: 3 if file.is_relative_to("python") else 2])


def module_of(file: Path) -> str:
    """A source file and its header count as one."""
    return str(file.with_suffix(""))


def layer_of(file: Path) -> int:
    """Tests and tools stand above every layer."""
    return next((at for at, layer in enumerate(LAYERS) if file.is_relative_to(layer)), -1)


def wrong_ways(uses: list[Use]) -> Iterator[str]:
    for user, used in uses:
        escapes = user.parts[0] in SELF_CONTAINED and used.parts[0] != user.parts[0]
        if escapes or layer_of(used) < layer_of(user):
            yield f"{user} must not use {used}: {folder_of(used)} is not below {folder_of(user)}"


def circles(uses: list[Use], group_of: Callable[[Path], str]) -> Iterator[str]:
    users = defaultdict(set)
    for user, used in uses:
        if group_of(user) != group_of(used):
            users[group_of(used)].add(group_of(user))
    try:
        TopologicalSorter(users).prepare()
    except CycleError as circle:
        yield "a circle: " + " uses ".join(circle.args[1])


def main(files: list[Path]) -> str | None:
    uses = [
        (file, used)
        for file in files
        for used in (imported_by(file, files) if file.suffix == ".py" else included_by(file))
    ]
    unplaced = {folder_of(file) for file in files if file.parts[0] == "sim" and layer_of(file) < 0}
    faults = [f"{folder} has no place in SIM_FOLDERS, in {sys.argv[0]}" for folder in unplaced]
    faults += [*wrong_ways(uses), *circles(uses, folder_of), *circles(uses, module_of)]
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main([Path(word) for word in sys.argv[1:]]))

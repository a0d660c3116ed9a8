"""Finds static variables with a declared value. The standard gives it to them once, but Verilator
5.006 and synthesis do each time that their block or function runs."""

import re
from collections.abc import Iterator
from functools import cache

from fpcosim.read.elaborated.edits import Source, read_source
from fpcosim.read.elaborated.processes import REFERENCES, ROUTINES, Module
from fpcosim.read.elaborated.tree import Node
from fpcosim.read.elaborated.writes import Writes


@cache
def source_of(path: str) -> Source:
    try:
        return Source(read_source(path))
    except OSError:  # a `line directive may name any file
        return Source("")


def is_static_in_a_block(module: Module, variable: Node) -> bool:
    """The dump has no lifetimes, so this looks at the declaration. A loop's own is automatic."""
    path, _, line = module.design.place(variable).rpartition(":")
    source = source_of(path)
    words = [token.text for token in source.code]
    named = (at for at in source.on_line(int(line)) if words[at : at + 2] == [variable.name, "="])
    end = start = next(named, 0)
    while start and words[start] not in (";", "begin", "for", "module"):
        start -= 1
    header = words[:start][::-1].index("module") if "module" in words[:start] else 0
    is_automatic = {"automatic", "for"} & {*words[start:end], words[start - header]}
    return bool(end) and not is_automatic and not any(w[0] == "`" for w in words[start:end])


def declared_values(module: Module, block: Node) -> Iterator[tuple[Node, Node]]:
    """Each assignment that is part of a declaration, with its variable."""
    for part in (part for part in block.walk() if part.kind == "assign"):
        target = part.kids[1]
        variable = module.meaning.get(target)
        if variable and variable.kind == "var" and part.facts["loc"] == target.facts["loc"]:
            yield part, variable


def is_a_constant(module: Module, block: Node, declaration: Node, variable: Node) -> bool:
    writes = Writes(module)
    writes.run(block)
    return not any(part.kind in REFERENCES for part in declaration.kids[0].walk()) and all(
        write.where is declaration for write in writes.found if write.variable is variable
    )


def static_values(module: Module, node: Node, log: str) -> Iterator[tuple[Node, str]]:
    routines = set(re.findall(r"(?m)^%Warning-IMPLICITSTATIC: (.*:\d+):\d+: Function", log))
    for block in (part for part in node.walk() if part.kind in ("always", *ROUTINES)):
        for part, variable in declared_values(module, block):
            if block.kind == "always":
                is_static = is_static_in_a_block(module, variable)
            else:
                is_static = module.design.place(block) in routines and part in block.kids
            if is_static and not is_a_constant(module, block, part, variable):
                yield part, f"'{variable.name}' is static, so this sets it once; use automatic"

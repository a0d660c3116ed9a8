"""Finds the text of an entity's context clause, generics and ports. GHDL gives them meaning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fpcosim.read.vhdl.ghdl import RefusalError

# A tick after a name or a bracket starts an attribute or a qualified expression.
TOKEN = re.compile(
    r"""--[^\n]*|/\*.*?\*/|\w*"(?:[^"\n]|"")*"|\\[^\\\n]*\\|(?<![\w)])'.'|\w+(?:[.#]\w*)*|"""
    r"=>|:=|\*\*|[<>/]=|<>|\S",
    re.DOTALL,
)
MODES = ("in", "out", "inout", "buffer", "linkage")


@dataclass(frozen=True)
class Interface:
    """A generic or a port."""

    name: str
    mode: str
    subtype: str
    default: str


@dataclass(frozen=True)
class Entity:
    name: str
    context: str
    generics: list[Interface]
    ports: list[Interface]


def tokens_of(source: str) -> list[str]:
    return [token for token in TOKEN.findall(source) if not token.startswith(("--", "/*"))]


def split(tokens: list[str], separator: str) -> Iterator[list[str]]:
    """At each separator outside brackets, as far as a bracket that closes the list."""
    depth = start = 0
    for at, token in enumerate([*tokens, ")"]):
        depth += (token == "(") - (token == ")")
        if depth < 0 or (depth == 0 and token == separator):
            yield tokens[start:at]
            start = at + 1
        if depth < 0:
            return


def interfaces(clause: list[str]) -> Iterator[Interface]:
    for declaration in filter(None, split(clause[2:], ";")):
        names, *rest = split(declaration, ":")
        if len(rest) != 1 or not rest[0]:
            raise RefusalError(f"wrap the entity in one without `{' '.join(declaration)}`")
        subtype, *default = split(rest[0], ":=")
        mode = subtype.pop(0).lower() if subtype[0].lower() in MODES else "in"
        for name in names:
            if name.lower() not in (",", "signal", "constant"):
                yield Interface(name, mode, " ".join(subtype), " ".join(*default or [[]]))


def context_before(tokens: list[str]) -> str:
    clauses: list[str] = []
    for statement in reversed(list(split(tokens, ";"))[:-1]):
        if not statement or statement[0].lower() not in ("library", "use", "context"):
            break
        clauses.insert(0, " ".join(statement) + ";")
    return "\n".join(clauses)


def find_entity(sources: list[str], name: str) -> Entity:
    """A later entity of the same name replaces an earlier one."""
    heading = ["entity", name.lower(), "is"]
    for source in (each for each in reversed(sources) if name.lower() in each.lower()):
        tokens = tokens_of(source)
        words = [token.lower() for token in tokens]
        for at in (at for at in reversed(range(len(words))) if words[at : at + 3] == heading):
            clauses: dict[str, list[Interface]] = {"generic": [], "port": []}
            for clause in split(tokens[at + 3 :], ";"):
                if not clause or clause[0].lower() not in clauses:
                    break
                clauses[clause[0].lower()] = list(interfaces(clause))
            return Entity(tokens[at + 1], context_before(tokens[:at]), *clauses.values())
    raise RefusalError(f"the sources have no entity {name}")

"""Describes each port of a module, so that a wrapper can declare a variable of the same shape."""

import re

from fpcosim.read.elaborated.tree import Design, Node

INTEGERS = {"logic", "bit", "byte", "shortint", "int", "longint", "integer", "time"}


class UnfitPortError(Exception):
    pass


def identifier(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z_][\w$]*", name) else f"\\{name} "


def dimensions(design: Design, node: Node, kind: str) -> tuple[str, Node]:
    """The dimensions of this kind, and the node whose type is that of an element."""
    shape = design.type_of(node)
    if shape is None or shape.kind != kind:
        return "", node
    inner, element = dimensions(design, shape, kind)
    left, right = design.bounds(shape)
    return f"[{left}:{right}]{inner}", element


def packed_type(design: Design, node: Node) -> str:
    outer, element = dimensions(design, node, "packarraydtype")
    shape = design.type_of(element)
    if shape and shape.kind in ("structdtype", "uniondtype") and shape.facts.get("packed", True):
        members = (f"{packed_type(design, kid)} {identifier(kid.name)}; " for kid in shape.kids)
        return f"{shape.kind.removesuffix('dtype')} packed {{ {''.join(members)}}} {outer}".strip()
    if shape is None or shape.kind != "basicdtype" or shape.name not in INTEGERS:
        raise UnfitPortError
    sign = "signed " if shape.facts.get("signed") and not outer else ""
    own = "[{left}:{right}]".format_map(shape.facts) if "left" in shape.facts else ""
    return f"logic {sign}{outer}{own}".strip()


def members(design: Design, node: Node, prefix: str = "") -> list[str]:
    """Each member of a struct as .NAME:WIDTH, and after it any members of its own."""
    shape = design.type_of(node)
    kids = shape.kids if shape and shape.kind == "structdtype" else []
    own = [f"{prefix}:{design.width(node)}"] if prefix else []
    return own + [inner for kid in kids for inner in members(design, kid, f"{prefix}.{kid.name}")]


def describe(design: Design, port: Node) -> str:
    """The line that ports.c reads."""
    unpacked, element = dimensions(design, port, "unpackarraydtype")
    fields = (
        port.name,
        port.facts["dir"],
        str(design.width(element)),
        packed_type(design, element),
        unpacked,
        "" if unpacked else " ".join(members(design, element)),
    )
    return "\t".join(fields)

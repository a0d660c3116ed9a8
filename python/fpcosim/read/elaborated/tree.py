"""A design as Verilator has elaborated it, from its XML (before 5.046) or its JSON."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

# The names that differ between the two, as the XML has them or as we prefer.
KINDS = {"cell": "instance", "pin": "port", "assignw": "contassign", "genblock": "begin"}


class Node:
    """`facts` has Verilator's attributes, under the names that the XML gives them."""

    __slots__ = ("facts", "kids", "kind", "name")

    def __init__(self, kind: str, facts: dict[str, Any], kids: list["Node"]) -> None:
        self.kind = kind
        self.name: str = facts.get("name", "")
        self.facts = facts
        self.kids = kids

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.kids))


def loop_of(facts: dict[str, Any], parts: list[list[Node]]) -> Node:
    """The condition is the first part that has anything. Versions differ in the empty ones."""
    condition, *rest = [part for part in parts if part]
    test = Node("looptest", {}, condition)
    return Node("loop", facts, [test, *(node for part in rest for node in part)])


def from_xml(element: ElementTree.Element) -> Node:
    kids = [from_xml(child) for child in element]
    if element.tag == "while":
        return loop_of(element.attrib, [part.kids for part in kids])
    return Node(element.tag, element.attrib, kids)


def parse_xml(dump: Path) -> ElementTree.Element:
    """Verilator does not escape the paths in its list of module files, which we do not need."""
    text = re.sub(r"(?s)<module_files>.*</module_files>", "", dump.read_text("latin-1"), count=1)
    return ElementTree.fromstring(re.sub(r"[\0-\x08\x0b-\x1f]", "?", text))


def from_json(item: dict[str, Any]) -> Node:
    kind = item["type"].lower()
    parts = {
        key: [from_json(child) for child in value]
        for key, value in item.items()
        if isinstance(value, list)
    }
    facts = {key: value for key, value in item.items() if key not in parts}
    facts.update(id=item["addr"], dtype_id=item.get("dtypep"), sub_dtype_id=item.get("refDTypep"))
    if item.get("direction", "NONE") != "NONE":
        facts["dir"] = item["direction"].lower()
    if "range" in item:
        facts["left"], facts["right"] = item["range"].split(":")
    if kind in ("structdtype", "uniondtype"):
        facts.setdefault("packed", False)  # what is false is left out
    if kind == "basicdtype":
        facts["name"] = item["keyword"]
    if kind == "while":
        return loop_of(facts, [parts.get(key, []) for key in ("condp", "stmtsp", "incsp")])
    if kind == "if":
        arms = [Node("begin", {}, parts.get(key, [])) for key in ("thensp", "elsesp")]
        return Node(kind, facts, parts["condp"] + arms)
    kids = [kid for part in parts.values() for kid in part]
    if item.get("keyword") == "cont_assign":
        kind = "begin"
    return Node(KINDS.get(kind, kind), facts, kids)


def constant(node: Node) -> int | None:
    """The bits of a constant such as 32'sh5, or None if it is no plain number."""
    digits = node.name.partition("'")[2].removeprefix("s")
    try:
        return int(digits[1:], {"h": 16, "b": 2}[digits[:1]]) if node.kind == "const" else None
    except (KeyError, ValueError):
        return None


def signed(bits: int, width: int) -> int:
    return bits - (bits >> (width - 1) << width) if width else 0


class Design:
    def __init__(self, dump: Path) -> None:
        if dump.suffix == ".xml":
            root = from_xml(parse_xml(dump))
            listed = next(kid for kid in root.kids if kid.kind == "files")
            self.files = {file.facts["id"]: file.facts["filename"] for file in listed.kids}
            netlist = next(kid for kid in root.kids if kid.kind == "netlist")
        else:
            netlist = from_json(json.loads(dump.read_text("latin-1"), strict=False))
            files = json.loads(dump.with_suffix(".meta").read_text("latin-1"))["files"]
            self.files = {key: file["filename"] for key, file in files.items()}
        self.modules = {kid.name: kid for kid in netlist.kids if kid.kind == "module"}
        self.modules |= {kid.facts["id"]: kid for kid in self.modules.values() if "id" in kid.facts}
        self.interfaces = [kid.name for kid in netlist.kids if kid.kind == "iface"]
        table = next(kid for kid in netlist.kids if kid.kind == "typetable")
        self.types = {node.facts["id"]: node for node in table.walk() if "id" in node.facts}

    def module_of(self, instance: Node) -> Node | None:
        """None for an interface."""
        return self.modules.get(instance.facts.get("modp") or instance.facts["defName"])

    def place(self, node: Node) -> str:
        file, line = node.facts["loc"].replace(":", ",").split(",")[:2]
        return f"{self.files[file]}:{line}"

    def type_of(self, node: Node) -> Node | None:
        """Of a value, or of the elements of an array. Names and enums are seen through."""
        key = node.facts.get("sub_dtype_id") or node.facts.get("dtype_id")
        found = self.types.get(key)
        if found and found.kind in ("refdtype", "enumdtype", "constdtype", "paramtypedtype"):
            return self.type_of(found) if found is not node else None
        return found

    def bounds(self, array: Node) -> tuple[int, int]:
        left, right = (signed(constant(end) or 0, 32) for end in array.kids[0].kids)
        return left, right

    def width(self, node: Node) -> int:
        """The bits of a value, counting all the elements of an unpacked array."""
        shape = self.type_of(node)
        if shape is None:
            return 0
        if shape.kind in ("packarraydtype", "unpackarraydtype"):
            left, right = self.bounds(shape)
            return (abs(left - right) + 1) * self.width(shape)
        if shape.kind in ("structdtype", "uniondtype"):
            widths = [self.width(member) for member in shape.kids]
            return sum(widths) if shape.kind == "structdtype" else max(widths)
        return abs(int(shape.facts.get("left", 0)) - int(shape.facts.get("right", 0))) + 1

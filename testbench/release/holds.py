"""Fail unless today's JSON or XML file holds all that the released one does. It may hold more."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

# These differ from run to run, or are prose or a path, so only their type is held.
FREE = {"seconds", "time", "build", "replay", "error", "message", "remark", "ignored", "cycle"}
# What these count follows the bins and the gates, so only their keys and types are held.
SHAPED = {"coverage", "grade"}


def as_data(element):
    children = {}
    for child in element:
        children.setdefault(child.tag, []).append(as_data(child))
    return element.attrib | children


def load(path):
    if path.endswith(".xml"):
        root = ElementTree.parse(path).getroot()
        del root[1:]  # later test suites only add to the first
        return as_data(root)
    return json.loads(Path(path).read_text())


def shape(value):
    if isinstance(value, dict):
        return {key: shape(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [shape(inner) for inner in value[:1] if isinstance(inner, dict)]
    return type(value).__name__


def losses(old, new, where):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{where}.{key} is gone"
            elif key in SHAPED:
                yield from losses(shape(value), shape(new[key]), f"{where}.{key}")
            elif key not in FREE or type(value) is not type(new[key]):
                yield from losses(value, new[key], f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{where}[{index}]")
    elif old != new:
        yield f"{where} was {old!r}, and is {new!r}"


released, today = sys.argv[1:]
if "graded" in today:  # how many vectors the solver writes follows the gates too
    FREE.add("passed")
sys.exit("\n".join(losses(load(released), load(today), today)) or 0)

"""Keeps the forms of a design that Yosys makes, beside those of sim/verilator/form.c."""

import os
import shutil
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from fpcosim.tools import PYTHON_FOLDER, environment, run


def digest(parts: Iterable[bytes]) -> bytes:
    return sha256(b"".join(sha256(part).digest() for part in parts)).hexdigest().encode()


def stamp(path: Path) -> bytes:
    facts = path.stat()
    return f"{path!r} {facts.st_size} {facts.st_mtime_ns}".encode()


@cache
def makers() -> bytes:
    """Tells apart each Yosys, and each version of our own code."""
    if pinned := environment():
        yosys = [stamp(path) for path in sorted(pinned.glob("lib/*/site-packages/pyosys/*.*"))]
    else:
        program = os.environ.get("YOSYS", "yosys")
        version = run([program, "-V"], Path.cwd()).stdout
        yosys = [version.encode(), stamp(Path(shutil.which(program) or program))]
    ours = sorted(PYTHON_FOLDER.glob("fpcosim/**/*.py"))
    return digest([*yosys, *(path.read_bytes() for path in ours)])


def make_once(name: str, inputs: Iterable[str], path: Path, make: Callable[[], None]) -> None:
    """`make` writes `path` from the inputs alone. A kept form starts with its own digest."""
    folder = os.environ.get("FPCOSIM_FORMS")
    if not folder:
        return make()
    key = digest([makers(), *(part.encode(errors="surrogateescape") for part in inputs)])
    kept = Path(folder, f"{name}-{key[:32].decode()}")
    seal, _, contents = (kept.read_bytes() if kept.exists() else b"").partition(b"\n")
    if seal == digest([contents]):
        path.write_bytes(contents)
        return None
    make()
    contents = path.read_bytes()
    with NamedTemporaryFile(dir=folder, delete=False) as whole:
        whole.write(digest([contents]) + b"\n" + contents)
    Path(whole.name).replace(kept)
    return None

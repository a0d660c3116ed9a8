"""Reads a design as a simulator does, into one flat word-level module in Yosys's JSON.

In the result every register is a plain $dff on the one clock, there is no memory or latch, every
undefined value is a $anyseq, and each `src` attribute is the user's FILE:LINE. Nothing is
optimised, as Yosys would choose values for what is undefined.
"""

import json
import re
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fpcosim.forms import make_once
from fpcosim.read.yosys.provable import require_provable
from fpcosim.read.yosys.source_text import FILE_NAME, Text, read_text
from fpcosim.read.yosys.undefined import mark_undefined
from fpcosim.tools import ToolError, UsageError, environment, how_to_get_tools, run_yosys

SLANG = (
    "read_slang --threads 1 --no-proc --compat vcs --timescale 1ns/1ns --ignore-timing "
    "--allow-dup-initial-drivers --allow-multi-driven-locals --ignore-assertions "
    "--unroll-limit 1000000 --top {top} {file}"
)
OWN_FRONT_END = "read_verilog -sv -defer -noblackbox {file}; hierarchy -check -top {top}"

# The steps of `proc`, less those that optimise.
LOWER = (
    "read_rtlil elaborated.il; attrmap -remove always_comb -remove always_ff; proc_clean; {dead}"
    "proc_prune; proc_init; proc_arst; proc_mux; proc_dlatch; proc_dff; proc_memwr; proc_clean; "
    "flatten; hierarchy -top {top}; rename -top top; chformal -remove; simplemap t:$buf; "
    "opt_expr -keepdc t:$meminit* %ci*; memory_collect; write_json lowered.json"
)
# A loop between words need not be one between bits, so its cells are split into gates.
FINISH = (
    "read_json marked.json; memory_map; async2sync; dffunmap; setundef -undriven -anyseq; "
    "scc -set_attr looped 1; techmap a:looped t:* %i; setundef -anyseq; write_json design.json"
)
# Yosys would take such an item for a wildcard, and drop the arms after it.
X_IN_CASE_ITEM = re.compile(r"^\s*case .*\d'[01-]*[xz]", re.MULTILINE)
INDEXED_ARRAY = re.compile(r"\$mem(?:2reg_)?(?:rd|wr)\$\\(?:\S*\.)?(\w+)\$")


def require_flat_arrays(folder: Path) -> None:
    """Yosys's own front end joins two indices into one, and so hides one that is out of range."""
    code = (folder / FILE_NAME).read_text(errors="replace")
    elaborated = (folder / "elaborated.il").read_text(errors="replace")
    for name in sorted(set(INDEXED_ARRAY.findall(elaborated))):
        if found := re.search(
            rf"\b{name}\s*\[(?:[^][]|\[[^]]*\])*\]\s*\[[^\]:]*[a-zA-Z][^\]:]*\]", code
        ):
            line = code.count("\n", 0, found.start()) + 1
            raise UsageError(f"{FILE_NAME}:{line}: Yosys's own front end misreads a second index")


def elaborate(folder: Path, top: str) -> None:
    """Yosys runs in our own folder here, from which Verilator too opens a $readmemh file."""

    def read(front_end: str) -> None:
        with TemporaryDirectory(dir="/tmp") as plain:  # a script cannot quote a path
            script = front_end.format(top=top, file=shutil.copy(folder / FILE_NAME, plain))
            run_yosys(f"{script}; write_rtlil {plain}/elaborated.il", Path.cwd())
            shutil.copy(f"{plain}/elaborated.il", folder)
        if front_end == OWN_FRONT_END:
            require_flat_arrays(folder)

    if not environment():
        try:
            return read(OWN_FRONT_END)
        except UsageError as error:
            advice = f"The slang front end reads far more. To install it: {how_to_get_tools()}"
            raise UsageError(f"{error}\n{advice}") from error
    try:
        return read(SLANG)
    except (UsageError, ToolError) as refusal:
        try:
            return read(OWN_FRONT_END)  # it is laxer about some old Verilog
        except (UsageError, ToolError) as other:
            raise (refusal if FILE_NAME in str(refusal) else other) from None


def module_in(path: Path) -> Any:
    return json.loads(path.read_text(errors="replace"))["modules"]["top"]


def save(module: Any, path: Path) -> None:
    path.write_text(json.dumps({"modules": {"top": module}}))


def write_words(text: Text, folder: Path, top: str, clock: str) -> None:
    (folder / FILE_NAME).write_text(text.code, errors="surrogateescape")
    try:
        elaborate(folder, top)
        odd_items = X_IN_CASE_ITEM.search((folder / "elaborated.il").read_text(errors="replace"))
        run_yosys(LOWER.format(top=top, dead="" if odd_items else "proc_rmdead; "), folder)
        module = module_in(folder / "lowered.json")
        require_provable(module, clock)
        mark_undefined(module, text.code)
        save(module, folder / "marked.json")
        run_yosys(FINISH, folder)
    except UsageError as error:
        raise UsageError(text.located(str(error))) from error
    module = module_in(folder / "design.json")
    for part in (*module["cells"].values(), *module["netnames"].values()):
        if "src" in part["attributes"]:
            part["attributes"]["src"] = text.located(part["attributes"]["src"])
    save(module, folder / "design.json")


def read_module(text: Text, folder: Path, top: str = "fpcosim_top", clock: str = "clk") -> Any:
    """Also leaves the module, named `top`, in folder/design.json."""
    make = partial(write_words, text, folder, top, clock)
    if "$readmem" in text.code:  # only Yosys knows which files it opens
        make()
    else:
        make_once("words", [text.code, *text.places, top, clock], folder / "design.json", make)
    return module_in(folder / "design.json")


def read_design(preprocessed: Path, folder: Path) -> Any:
    """The wrapper and the user's sources, from what `verilator -E` wrote."""
    return read_module(read_text(preprocessed), folder)

"""Verilator's --pipe-filter: it gives Verilator each source with small edits, in the same lines.

Usage: source_filter.py [--old-names] [--translated] [--plain-comments]
                        [--mend FINDINGS [--keep-indices]]

--old-names escapes the names of a Verilog-95 file that SystemVerilog reserves. --translated obeys
translate_off. --plain-comments drops the comments that no tool obeys, which -E --pp-comments would
paste into macros. --mend makes an `x` of each undefined value that inspect_design.py listed; one
that it cannot find, as inside a macro, is named on standard error.
"""

import argparse
import re
import sys
from collections import defaultdict
from pathlib import Path

from fpcosim.read.elaborated.edits import Source, read_source
from fpcosim.read.elaborated.translate_off import SWITCH, blank_untranslated

OBEYED_COMMENT = re.compile(
    r"/[/*]\s*(synopsys|synthesis|verilator|pragma|cadence|ambit|rtl_)", re.I
)
SYSTEMVERILOG = re.compile(r"always_(?:ff|comb|latch)|typedef|endpackage|endinterface")
RESERVED = re.compile(
    r"""accept_on|alias|assert|assume|before|bind|bins|binsof|bit|break|byte|chandle|checker|class
    |clocking|const|constraint|context|continue|cover|covergroup|coverpoint|cross|dist|do|enum
    |eventually|expect|export|extends|extern|final|first_match|foreach|forkjoin|global|iff
    |implements|implies|import|inside|int|interconnect|interface|intersect|let|local|logic|longint
    |matches|modport|nettype|new|nexttime|null|package|packed|priority|program|property|protected
    |pure|rand|randc|randcase|ref|restrict|return|sequence|shortint|shortreal|soft|solve|static
    |string|strong|struct|super|tagged|this|throughout|timeprecision|timeunit|type|union|unique
    |until|untyped|var|virtual|void|wait_order|weak|wildcard|with|within
    |cell|config|design|incdir|instance|liblist|library|use|uwire""",
    re.VERBOSE,
)
INDICES = ("index", "range", "target")
UNMENDED = "fpcosim cannot mend "

Mend = tuple[str, int, int, str]  # its kind, line, column and name


def escape_old_names(source: Source) -> None:
    if any(SYSTEMVERILOG.fullmatch(token.text) for token in source.code):
        return
    for before, token in zip([None, *source.code], source.code, strict=False):
        names_a_macro = before and before.text in ("`define", "`undef", "`ifdef", "`ifndef")
        if RESERVED.fullmatch(token.text) and not names_a_macro:
            source.replace(token, f"\\{token.text} ")


def drop_comments(source: Source) -> None:
    for comment in source.comments:
        words = comment.text
        if not (OBEYED_COMMENT.match(words) or SWITCH.search(words)):
            goes_on = words.rstrip("\r").endswith("\\")
            source.replace(comment, " " + "".join(re.findall(r"\\?\r?\n", words)) + "\\" * goes_on)
        elif words.startswith("//"):
            source.replace(comment, f"/*{words[2:].rstrip().replace('*/', '')}*/")


def mend_z(source: Source, line: int) -> bool:
    """The statement starts on this line. A `z` before its `=` is the label of a casez."""
    found = False
    first = source.first_on(line)
    starts = [at for at in source.on_line(line) if source.code[at].text in ("=", "<=")]
    for start in starts or [first]:
        for at in range(start, source.end_of_statement(start)):
            token, before = source.code[at], source.code[at - 1].text
            if re.fullmatch(r"'.*[zZ].*", token.text) and before not in ("===", "!==", "==?"):
                source.replace(token, re.sub("[zZ?]", "x", token.text))
                found = True
    return found


def mend_delay(source: Source, line: int) -> bool:
    marks = [at for at in source.on_line(line) if source.code[at].text == "#"]
    for at in marks:
        end = source.closing(at + 1) if source.code[at + 1].text == "(" else at + 1
        for token in source.code[at : end + 1]:
            source.replace(token, " ")
    return bool(marks)


def tests_of_index(source: Source, name: int, bracket: int, mend: str) -> tuple[str, str]:
    """Whether the select starts out of range, and how many of its bits are then in range."""
    end = source.closing(bracket)
    colon = source.find_outside_brackets(bracket + 1, end, ("+:", "-:", ":", "?"))
    kind = source.code[colon].text
    if (kind == ":" and mend != "range") or (kind == "-:" and mend == "target"):
        return "", ""
    vector = source.text_of(name, bracket)
    first, last = {":": (colon + 1, end), "?": (bracket + 1, end)}.get(kind, (bracket + 1, colon))
    index = f"$unsigned({source.text_of(first, last)})"
    low, high = f"$low({vector})", f"$high({vector})"
    # Verilator drops the whole test if its constant part is false.
    is_wide = f"$bits({index}) >= $clog2({high} + 2)"
    outside = f"{low} > 0 && {index} < {low} || {low} >= 0 && {is_wide} && {index} > {high}"
    if kind not in ("+:", ":"):
        return outside, ""
    element = f"$bits({vector}) / $size({vector})"
    is_plain = f"{low} >= 0 && $left({vector}) >= $right({vector})"
    return outside, f"{is_plain} ? ({high} + 1 - {index}) * ({element}) : $bits({vector})"


def mend_select(source: Source, name: int, mend: str) -> bool:
    while source.code[name - 1].text in (".", "::") and source.code[name - 2].text[-1] != "]":
        name -= 2
    end, tests = name + 1, []
    while source.code[end].text in ("[", ".", "::"):
        if source.code[end].text == "[":
            tests.append(tests_of_index(source, name, end, mend))
        end = source.closing(end) + 1 if source.code[end].text == "[" else end + 2
    whole = source.text_of(name, end)
    outside = " || ".join(test for test, _ in tests if test)
    if source.code[name - 1].text == "." or re.search(r"\+\+|--|`if|`e", whole):
        return False
    if not outside:
        return mend != "index"
    if mend == "target":
        source.surround(name, source.end_of_statement(end), f" begin if (!({outside})) ", " end ")
        return True
    unknown, ones = (f"{{$bits({whole}){{1'b{digit}}}}}" for digit in "x1")
    inside = tests[-1][1] if source.code[end - 1].text == "]" else ""
    source.surround(
        name,
        end - 1,
        f"({outside} ? $signed({unknown}) : ",
        f" ^ {unknown} & {ones} << ({inside}))" if inside else ")",
    )
    return True


def mend_selects(source: Source, line: int, name: str, columns: set[int], mend: str) -> bool:
    """A macro or a comment earlier in the line moves Verilator's columns."""
    named = [at for at in source.on_line(line) if source.code[at].text.lstrip("\\") == name]
    exact = [at for at in named if source.code[at].column in columns]
    selected = [at for at in named if source.code[at + 1].text in ("[", ".")]
    if mend == "target":
        selected = [at for at in selected if starts_a_statement(source, at)]
    elif mend == "range":
        selected = [at for at in named if not starts_a_statement(source, at)]
    chosen = exact if len(exact) == len(columns) else selected[-len(columns) :]
    return sum(mend_select(source, at, mend) for at in chosen) == len(columns)


def starts_a_statement(source: Source, at: int) -> bool:
    return source.code[at - 1].text in (";", ")", "begin", "end", "else", "endcase", "assign")


def mend_unset(source: Source, line: int, name: str, column: int) -> bool:
    """The function's first statement is at this place, and starts after the last `;` before it."""
    here = [at for at in source.on_line(line) if source.code[at].column == column]
    if not here or source.code[here[0]].text[0] == "`":
        return False
    end = max(at for at in range(here[0]) if source.code[at].text == ";")
    source.surround(end, end, "", f" \\{name} = 'x; ")
    return True


def mend(source: Source, path: str, mends: list[Mend]) -> None:
    columns = defaultdict(set)
    for kind, line, column, name in mends:
        columns[kind, line, name].add(column)
    for (kind, line, name), found in columns.items():
        if kind in INDICES:
            is_mended = mend_selects(source, line, name, found, kind)
        elif kind == "unset":
            is_mended = all([mend_unset(source, line, name, column) for column in found])
        else:
            is_mended = (mend_z if kind == "z" else mend_delay)(source, line)
        if not is_mended:
            print(f"{UNMENDED}{path}:{line}", file=sys.stderr, flush=True)


def read_mends(findings: Path, keeps_indices: bool) -> dict[str, list[Mend]]:
    mends = defaultdict(list)
    for record in findings.read_text("latin-1").split("\n"):
        kind, *fields = record.split("\t", 4)
        if kind in ("z", "delay") or (kind in (*INDICES, "unset") and not keeps_indices):
            line, column, name, path = fields
            mends[path].append((kind, int(line), int(column), name))
    return mends


def filtered(path: str, options: argparse.Namespace, mends: list[Mend]) -> str:
    code = read_source(path)
    if options.old_names and path.endswith((".v", ".vh")):
        escape_old_names(source := Source(code))
        code = source.edited()
    if options.translated and not path.endswith(".vlt"):
        blank_untranslated(source := Source(code))
        code = source.edited()
    if options.plain_comments and not path.endswith(".vlt"):
        drop_comments(source := Source(code))
        code = source.edited()
    if mends:
        mend(source := Source(code), path, mends)
        code = source.edited()
    return code


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--mend", type=Path)
    for flag in ("--old-names", "--translated", "--plain-comments", "--keep-indices"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    mends = read_mends(options.mend, options.keep_indices) if options.mend else {}
    for request in sys.stdin.buffer:
        path = request.decode("latin-1").removeprefix('read "').removesuffix('"\n')
        answer = filtered(path, options, mends.get(path, [])).encode("latin-1")
        sys.stdout.buffer.write(b"Content-Length: %d\n%b" % (len(answer), answer))
        sys.stdout.buffer.flush()

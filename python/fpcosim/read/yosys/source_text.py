"""What Verilator's preprocessor wrote, without the words that only synthesis would obey.

This works on tokens alone, and keeps every line in its place.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fpcosim.read.elaborated.translate_off import SWITCH
from fpcosim.read.yosys.tokens import (
    CASES,
    NOT_CODE,
    QUALIFIERS,
    TOKEN,
    blank,
    code_after,
    conditions_of,
    end_of_call,
    next_code,
)

FILE_NAME = "fpcosim_design.sv"

LINE_MARK = re.compile(r'`line (\d+) "(.*)" \d')
PLACE = re.compile(rf"[^\s|`'\"]*{re.escape(FILE_NAME)}:(\d+)(?:[.:]\d+(?:-\d+\.\d+)?)?")
# These tasks change no signal.
REPORTS = re.compile(
    r"\$(error|warning|info|fatal|stop|finish|fflush|dump\w+|f?(display|write|strobe|monitor)[bho]?)"
)


@dataclass(frozen=True)
class Text:
    code: str
    places: list[str]  # the user's FILE:LINE for each line

    def located(self, message: str) -> str:
        """The message, with the user's files and lines for those of our copy."""
        last = len(self.places) - 1
        return PLACE.sub(lambda found: self.places[min(max(int(found[1]) - 1, 0), last)], message)


def places_of(marked: str) -> Iterator[str]:
    name, number = "", 1
    for line in marked.split("\n"):
        yield f"{name}:{number}"
        number += 1
        if mark := LINE_MARK.match(line):
            name, number = mark[2], int(mark[1])


def drop_reports(tokens: list[str]) -> None:
    for start, token in enumerate(tokens):
        name = next_code(tokens, start) if token in ("initial", "final") else start
        if REPORTS.fullmatch(tokens[name]):
            end = end_of_call(tokens, name) + 1
            tokens[start:end] = map(blank, tokens[start:end])


def undefine_tests_for_x(tokens: list[str]) -> None:
    """Verilator has no x to find, other simulators do, and slang refuses to look."""
    for start, token in enumerate(tokens):
        if token == "$isunknown":
            end = end_of_call(tokens, start) + 1
            tokens[start:end] = ["(1'bx)", *map(blank, tokens[start + 1 : end])]


def drop_untranslated(tokens: list[str]) -> None:
    off = False
    for at, token in enumerate(tokens):
        if token.startswith(("//", "/*")) and (switch := SWITCH.search(token)):
            off = switch[1].lower() == "off"
        elif off:
            tokens[at] = blank(token)


def guards_of_unique_ifs(tokens: list[str]) -> dict[int, str]:
    """Where two conditions of a `unique if` hold, the standard takes the first, and Verilator none.
    Gives what to put before each such `if`, so that it may do either."""
    guards = {}
    for at, token in enumerate(tokens):
        if token in ("unique", "unique0") and tokens[first := next_code(tokens, at)] == "if":
            truths = ", ".join(f"|{condition}" for condition in conditions_of(tokens, first))
            guards[first] = f"if (!$onehot0({{{truths}}}) && 1'bx) ; else"
    return guards


def take_case_hints(tokens: list[str]) -> dict[int, str]:
    """Removes `unique` and its like. Gives one for each `case` that had a hint in any spelling."""
    words: dict[int, str] = {}
    last_case = 0
    for at, token in enumerate(tokens):
        if token in CASES:
            last_case = at
        elif token in QUALIFIERS or token.startswith("(*"):
            ahead = (n for n in code_after(tokens, at) if tokens[n] not in QUALIFIERS)
            statement = next(ahead, at)
            if tokens[statement] in (*CASES, "if"):
                words[statement] = f"{words.get(statement, '')} {token} "
                tokens[at] = blank(token)
        elif re.match(r"/[/*]\s*(synopsys|synthesis|verilator|pragma)\s", token):
            words[last_case] = f"{words.get(last_case, '')} {token} "
    hints = {}
    for at, said in words.items():
        parallel = re.search(r"\b(unique0?|parallel_case)\b", said)
        full = re.search(r"\b(unique|priority|full_case)\b", said)
        if tokens[at] in CASES and (parallel or full):
            hints[at] = "unique" if parallel and full else "unique0" if parallel else "priority"
    return hints


def read_text(path: Path, *, hinted: bool = False, translated: bool = False) -> Text:
    """`hinted` keeps the hints on case statements, and `translated` obeys translate_off."""
    marked = path.read_text(errors="surrogateescape")
    places = list(places_of(marked))
    tokens = TOKEN.findall(marked)
    if translated:
        drop_untranslated(tokens)
    drop_reports(tokens)
    undefine_tests_for_x(tokens)
    guards, hints = guards_of_unique_ifs(tokens), take_case_hints(tokens)
    for at, words in (guards | hints if hinted else guards).items():
        tokens[at] = f"{words} {tokens[at]}"
    lines = "".join(blank(t) if t.startswith(NOT_CODE) else t for t in tokens).split("\n")
    # Verilator puts a package of its own first, which has no logic.
    kept = ["" if "/verilated_std" in p else line for line, p in zip(lines, places, strict=True)]
    return Text("\n".join(kept), places)

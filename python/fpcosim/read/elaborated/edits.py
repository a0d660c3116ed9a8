"""A Verilog file as tokens, and edits to them that keep every line in its place."""

import re
from bisect import bisect_left
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

TOKEN = re.compile(
    r"""
      //[^\n]* | /\*.*?\*/ | "(?:\\.|[^"\\\n])*"
    | '[sS]?[bBoOdDhH][ \t]*[\w?]+ | '[01xXzZ]\b
    | \d[\w.]* | [`$]?\w[\w$]* | \\\S+
    | [=!]=[=?]? | [<>]= | [-+:]: | \+\+ | -- | \S
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)


def read_source(path: str) -> str:
    """Text and paths are both taken as Latin-1, which keeps every byte."""
    name = path.encode("latin-1").decode(errors="surrogateescape")
    return Path(name).read_bytes().decode("latin-1")


class Token(NamedTuple):
    text: str
    start: int
    line: int
    column: int


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.code: list[Token] = []
        self.comments: list[Token] = []
        self.replaced: dict[int, tuple[int, str]] = {}  # by its start: an end, and the new text
        self.added: dict[int, str] = {}
        line, counted = 1, 0
        for found in TOKEN.finditer(text):
            start = found.start()
            line, counted = line + text.count("\n", counted, start), start
            token = Token(found[0], start, line, start - text.rfind("\n", 0, start))
            (self.comments if found[0].startswith(("//", "/*")) else self.code).append(token)
        self.code += [Token(";", len(text), line + 1, 0)] * 3  # so that a look ahead is safe

    def first_on(self, line: int) -> int:
        return bisect_left(self.code, line, key=lambda token: token.line)

    def on_line(self, line: int) -> range:
        return range(self.first_on(line), self.first_on(line + 1))

    def find_outside_brackets(self, start: int, end: int, wanted: tuple[str, ...]) -> int:
        """Gives `end` if there is none."""
        depth = 0
        for at in range(start, end):
            text = self.code[at].text
            if not depth and text in wanted:
                return at
            depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
        return end

    def closing(self, bracket: int) -> int:
        return self.find_outside_brackets(bracket + 1, len(self.code) - 3, (")", "]", "}"))

    def end_of_statement(self, start: int) -> int:
        ends = (at for at in range(start, len(self.code)) if self.code[at].text == ";")
        return next(ends, start)

    def text_of(self, start: int, end: int) -> str:
        """On one line. The last blank ends an escaped name."""
        tokens = self.code[start:end]
        gaps = (one.start + len(one.text) < other.start for one, other in pairwise(tokens))
        return "".join(t.text + " " * gap for t, gap in zip(tokens, [*gaps, True], strict=False))

    def replace(self, token: Token, text: str) -> None:
        self.replaced[token.start] = token.start + len(token.text), text

    def surround(self, first: int, last: int, before: str, after: str) -> None:
        start, end = self.code[first].start, self.code[last].start + len(self.code[last].text)
        self.added[start] = self.added.get(start, "") + before
        self.added[end] = after + self.added.get(end, "")

    def edited(self) -> str:
        parts, done = [], 0
        for start in sorted({*self.added, *self.replaced}):
            end, text = self.replaced.get(start, (start, ""))
            parts += [self.text[done:start], self.added.get(start, ""), text]
            done = end
        return "".join([*parts, self.text[done:]])

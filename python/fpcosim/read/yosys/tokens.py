"""Preprocessed SystemVerilog as a list of tokens, and where a call or a statement ends in it."""

import re
from collections.abc import Iterator

TOKEN = re.compile(
    r"""
      `line[^\n]*
    | `verilator_config\b .*? (?: `verilog\b | (?=`line\ \d+\ "[^\n]*"\ 2) | \Z )
    | "(?:\\.|[^"\\])*"
    | //[^\n]* | /\*.*?\*/
    | \(\*(?!\s*\)) .*? \*\)
    | \\\S+ | [\w$]+ | \s+ | .
    """,
    re.VERBOSE | re.DOTALL,
)
NOT_CODE = ("`line", "`verilator_config", "//", "/*", "(*")
CASES = ("case", "casez", "casex")
QUALIFIERS = ("unique", "unique0", "priority")
OPENERS, CLOSERS = ("begin", *CASES), ("end", "endcase")
CHOICES = ("if", "assert", "assume")
LOOPS = ("for", "foreach", "while", "repeat")


def blank(token: str) -> str:
    return "\n" * token.count("\n") or " "


def code_after(tokens: list[str], start: int) -> Iterator[int]:
    for at in range(start + 1, len(tokens)):
        if not tokens[at].isspace() and not tokens[at].startswith(NOT_CODE):
            yield at


def end_of_call(tokens: list[str], name: int) -> int:
    depth = 0
    for at in code_after(tokens, name):
        depth += (tokens[at] == "(") - (tokens[at] == ")")
        if depth <= 0:
            return at if tokens[at] == ")" else name
    return name


def next_code(tokens: list[str], start: int) -> int:
    return next(code_after(tokens, start), start)


def end_of_block(tokens: list[str], opener: int) -> int:
    depth = 1
    for at in code_after(tokens, opener):
        depth += (tokens[at] in OPENERS) - (tokens[at] in CLOSERS)
        if not depth:
            colon = next_code(tokens, at)
            return next_code(tokens, colon) if tokens[colon] == ":" else at
    return opener


def end_of_statement(tokens: list[str], before: int) -> int:
    """Of the one that follows the token at `before`."""
    for at in code_after(tokens, before):
        if tokens[at] == ";":
            return at
        if tokens[at] in OPENERS:
            return end_of_block(tokens, at)
        if tokens[at] == "do":
            return end_of_statement(tokens, end_of_statement(tokens, at))
        if tokens[at] in LOOPS:
            return end_of_statement(tokens, end_of_call(tokens, at))
        if tokens[at] in CHOICES:
            end = end_of_call(tokens, at)
            if tokens[next_code(tokens, end)] != "else":
                end = end_of_statement(tokens, end)
            after = next_code(tokens, end)
            return end_of_statement(tokens, after) if tokens[after] == "else" else end
    return before


def conditions_of(tokens: list[str], at: int) -> Iterator[str]:
    """Of an `if` and of each `else if` that follows it, each on one line and in its brackets."""
    while tokens[at] == "if":
        end = end_of_call(tokens, at)
        words = (
            " " if t.isspace() or t.startswith(NOT_CODE) else t for t in tokens[at + 1 : end + 1]
        )
        yield "".join(words)
        after = next_code(tokens, end_of_statement(tokens, end))
        if tokens[after] != "else":
            return
        at = next_code(tokens, after)

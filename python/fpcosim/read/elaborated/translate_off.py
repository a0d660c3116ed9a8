"""Obeys translate_off in a file that has not been preprocessed, and moves nothing.

Macros are still defined there, as in Yosys. Past the `ifdef branch of a translate_off, only the
preprocessor knows whether it holds, so that code stays for read/yosys/untranslated.py to find.
"""

import re

from fpcosim.read.elaborated.edits import Source

SWITCH = re.compile(r"\b(?:translate|synthesis)[_ ](off|on)\b", re.I)
DIRECTIVE = re.compile(
    r"`define\b(?:\\\r?\n|[^\n])* | `(?:ifn?def|elsif|undef)\s+\w+ | `(?:else|endif)\b", re.VERBOSE
)


def blank_untranslated(source: Source) -> None:
    comments = set(source.comments)
    depth, kept_until = 0, 0
    off_at: int | None = None  # the depth of `ifdefs
    for token in sorted([*source.code, *comments], key=lambda token: token.start):
        if token.start < kept_until:
            continue
        if directive := DIRECTIVE.match(source.text, token.start):
            kept_until = directive.end()
            if token.text in ("`elsif", "`else", "`endif") and off_at == depth:
                off_at = None
            depth += (token.text in ("`ifdef", "`ifndef")) - (token.text == "`endif")
        elif token in comments and (switch := SWITCH.search(token.text)):
            off_at = None if switch[1].lower() == "on" else depth if off_at is None else off_at
        elif off_at is not None:
            source.replace(token, re.sub(r"[^\n]", " ", token.text))

"""untranslated.py FILE: refuse preprocessed text that still has code under translate_off.

Yosys would leave that code out, and Verilator would run it.
"""

import sys
from pathlib import Path

from fpcosim.read.yosys.source_text import read_text
from fpcosim.tools import UsageError, exit_status


def main() -> int:
    whole, rest = (read_text(Path(sys.argv[1]), translated=obeys) for obeys in (False, True))
    lines = zip(whole.places, whole.code.split("\n"), rest.code.split("\n"), strict=True)
    for place, line, left in lines:
        if line.split() != left.split():
            return exit_status(
                UsageError(
                    f"{place} is under a translate_off from a macro, or from another file or "
                    "`ifdef branch. Put it and its translate_on round the code itself."
                )
            )
    return 0

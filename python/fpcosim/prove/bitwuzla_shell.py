"""Bitwuzla comes as a library. This answers SMT-LIB commands line by line, as `z3 -in` does."""

import sys
from importlib import import_module


def main() -> None:
    bitwuzla = import_module("bitwuzla")
    options = bitwuzla.Options()
    options.set(bitwuzla.Option.PRODUCE_MODELS, True)
    parser = bitwuzla.Parser(bitwuzla.TermManager(), options)
    for line in sys.stdin:
        parser.parse(line, parse_only=False, parse_file=False)

"""Reads a user's design. Nothing here imports from PyPI, or from fpcosim.prove."""

"""Proves a design against fpcosim.spec, with a solver and a model checker."""

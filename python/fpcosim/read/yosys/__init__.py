"""Yosys's reading of a design, as words and as gates."""

"""A design in VHDL, as GHDL simulates it and as it synthesises it."""

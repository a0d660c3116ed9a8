.PHONY: bench-gates
bench-gates: all ## Time a sweep, a grade and proofs of designs like a user's; it takes minutes
	@$(PYTHON) -B testbench/netlist/figures.py $(FPCOSIM)

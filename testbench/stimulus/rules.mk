.PHONY: lint lint-crossed
lint: lint-crossed
lint-crossed:
	$(call step,LINT,testbench/stimulus)
	$(VERILATOR) --lint-only -Wall -y testbench/designs testbench/stimulus/float_crossed.sv

.PHONY: lint lint-harness
lint: lint-harness
lint-harness:
	$(call step,LINT,sim/wrapper)
	$(VERILATOR) --lint-only -Wall sim/wrapper/harness.sv
	$(VERILATOR) --lint-only -Wall sim/wrapper/accept.sv

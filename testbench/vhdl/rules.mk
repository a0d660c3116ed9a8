VHDL_SEED ?= 1
VHDL_DESIGNS ?= 16

.PHONY: test-vhdl
test-vhdl: $(FPCOSIM) ## Hold verdicts on 2,000 random VHDL constructs to those of GHDL's simulator
	@mkdir -p $(BUILD)/testbench/vhdl
	cd $(BUILD)/testbench/vhdl && FPCOSIM_CACHE=cache python3 -B \
	    $(CURDIR)/testbench/vhdl/random_vhdl.py $(abspath $(FPCOSIM)) \
	    --seed $(VHDL_SEED) --designs $(VHDL_DESIGNS)

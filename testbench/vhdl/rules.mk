VHDL_SEED ?= 1
VHDL_SEEDS ?= 16

.PHONY: test-vhdl
test-vhdl: $(FPCOSIM) ## Hold verdicts on 2,000 random VHDL constructs to those of GHDL's simulator
	@mkdir -p $(BUILD)/testbench/vhdl
	cd $(BUILD)/testbench/vhdl && FPCOSIM_CACHE=cache \
	    CXX=$(CURDIR)/testbench/vhdl/quick_cxx.sh python3 -B \
	    $(CURDIR)/testbench/vhdl/random_vhdl.py $(abspath $(FPCOSIM)) \
	    --seed $(VHDL_SEED) --seeds $(VHDL_SEEDS)

GATES := $(BUILD)/gates

# Code that includes dut/slices.h is compiled once for each of these.
SIMD_WIDTHS := portable $(if $(filter x86_64%,$(shell $(CC) -dumpmachine)),avx2 avx512)
portable_simd_flags := -DSIMD=portable -DLANES=2
avx2_simd_flags := -DSIMD=avx2 -DLANES=4 -mavx2
avx512_simd_flags := -DSIMD=avx512 -DLANES=8 -mavx512f

# A multiplier stays one cell, as it does on a chip with DSP blocks: as gates, it would take minutes
# to compile.
GATES_PASSES = read_verilog -sv $(filter %.sv,$^); prep -flatten -top fp_$*; \
    delete -port fp_$*/rst_i fp_$*/in_valid_i fp_$*/out_ready_i; \
    connect -set rst_i 0; connect -set in_valid_i 1; connect -set out_ready_i 1; \
    read_verilog sim/dut/gates/multiplier.v; chtype -map $$mul multiplier; \
    synth -noabc -nofsm; dffunmap; techmap -map sim/dut/gates/wire.v; opt -full; techmap; \
    abc -g AND,OR,XOR,ANDNOT,MUX; delete t:$$scopeinfo; opt_clean; check -assert; write_json $@

$(GATES)/compare.json: $(RTL_COMPARE)
$(GATES)/convert.json: $(RTL_CONVERT)
$(GATES)/arithmetic.json: $(RTL_ARITHMETIC)
$(GATES)/%.json: sim/dut/gates/wire.v sim/dut/gates/multiplier.v
	@mkdir -p $(@D)
	$(call step,YOSYS)
	echo '$(GATES_PASSES)' | $(YOSYS) -q -s -

$(GATES)/gates.inc: scripts/gates_to_c.py $(patsubst %,$(GATES)/%.json,compare convert arithmetic)
	$(call step,GENERATE)
	$(PYTHON) $^ > $@

# Past -O1, thousands of gates compile slowly and run no faster.
$(GATES)/%.o: sim/dut/gates/kernel.c $(GATES)/gates.inc sim/dut/gates/kernel.h sim/dut/slices.h \
    sim/operation/batch.h
	$(call step,CC)
	$(CC) $(PROJECT_CFLAGS) $(SIM_CFLAGS) -I$(GATES) $(CPPFLAGS) $(CFLAGS) -O1 -g0 \
	    $($*_simd_flags) -c $< -o $@

$(SIM_LIBRARY): $(SIMD_WIDTHS:%=$(GATES)/%.o)

lint-c: $(GATES)/gates.inc
TIDY_FLAGS += -I$(GATES)

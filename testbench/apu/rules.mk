APU_TESTS := $(BUILD)/testbench/apu
APU_TEST_PROGRAMS := $(addprefix $(APU_TESTS)/,bus_timing accuracy model_speed)
SOAK_COMMANDS ?= 10000000

.PHONY: soak-apu accuracy-apu bench-apu
test-programs: $(APU_TEST_PROGRAMS)
BENCHES += bench-apu

soak-apu: $(FPCOSIM) ## Run ten million random Am9511A commands on the RTL, in lockstep
	testbench/apu/soak.sh $(FPCOSIM) $(SOAK_COMMANDS)

accuracy-apu: $(APU_TESTS)/accuracy ## Measure the Am9511A's functions against MPFR
	$<

bench-apu: $(FPCOSIM) $(APU_TESTS)/model_speed $(APU_TESTS)/am9511a.sdf
	PYTHONPATH=python $(PYTHON) -B testbench/apu/bench.py $(FPCOSIM) $(APU_TESTS)

$(APU_TESTS)/accuracy $(APU_TESTS)/model_speed: %: %.o $(MODEL_LIBRARY)
	$(call step,LINK)
	$(CC) $(LDFLAGS) $^ $(if $(filter %accuracy,$@),-lmpfr -lgmp -lm) -o $@

$(APU_TESTS)/bus_timing: $(addprefix $(APU_TESTS)/,bus_timing.o board.o bus_limits.o chip.o) \
    $(VERILATED)/runtime.o $(MODEL_LIBRARY)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

$(APU_TESTS)/chip.o: $(RTL_APU) testbench/apu/chip.cpp testbench/apu/chip.h
	@rm -rf $(@D)/chip && mkdir -p $(@D)/chip
	$(call step,VERILATE)
	$(VERILATOR) --cc -O3 -Wno-fatal $(WITH_ASSERTIONS) --top-module am9511a --Mdir $(@D)/chip $(RTL_APU)
	cd $(@D)/chip && printf '#include "%s"\n' Vam9511a*.cpp chip.cpp > whole.cpp
	$(CXX) -O1 -Itestbench/apu -I$(@D)/chip -c $(@D)/chip/whole.cpp -o $@ \
	    -isystem $$($(VERILATOR) --getenv VERILATOR_ROOT)/include

$(APU_TESTS)/am9511a.json: $(RTL_APU)
	@mkdir -p $(@D)
	$(call step,YOSYS)
	echo 'read_verilog -sv $^; synth_ice40 -dsp -top am9511a; check -assert; delete t:$$scopeinfo; write_json $@' | $(YOSYS) -q -s -

$(APU_TESTS)/am9511a.sdf: $(APU_TESTS)/am9511a.json
	$(call step,PLACE)
	nextpnr-ice40 --up5k --package sg48 --freq 24 --timing-allow-fail --seed 1 --json $< \
	    --sdf $@ --report $(@D)/nextpnr.json 2> $(@D)/nextpnr.log || { tail $(@D)/nextpnr.log; false; }

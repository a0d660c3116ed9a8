MUTANTS ?= 120
MUTATION_SEED ?= 1
EQUIVALENCE_SECONDS ?= 60
MUTATION := $(BUILD)/mutation/$(MUTANTS)-seed$(MUTATION_SEED)
MUTATED := $(VERILATED)/mutated-$(MUTANTS)-seed$(MUTATION_SEED)
MUTATED_UNITS ?= apu

.PHONY: mutate mutate-planted
mutate: ## Score the stimulus: on every stuck-at fault of the pipelines, and on MUTANTS in the APU
	@$(MAKE) -j1 grade-compare grade-convert
	@$(MAKE) mutate-planted

mutate-planted: $(MUTATION)/fpcosim
	@YOSYS='$(YOSYS)' $(PYTHON) -B testbench/mutation/score.py $(MUTATION) $(MUTATED_UNITS) \
	    --seconds $(EQUIVALENCE_SECONDS)

$(MUTATION)/compare/mutated.v: $(RTL_COMPARE) sim/dut/compare_pins.sv
$(MUTATION)/convert/mutated.v: $(RTL_CONVERT) sim/dut/convert_pins.sv
$(MUTATION)/apu/mutated.v: $(RTL_APU) sim/dut/apu_pins.sv
$(MUTATION)/%/mutated.v: testbench/mutation/plant.py
	YOSYS='$(YOSYS)' $(PYTHON) -B $< $(@D) $(MUTANTS) $(MUTATION_SEED) $(filter %.sv,$^)

$(foreach unit,$(MUTATED_UNITS),$(eval $(MUTATED)/$(unit)_bench/verilated: \
    $(MUTATION)/$(unit)/mutated.v testbench/mutation/mutant_pins.sv $(BENCH_SV)))
$(MUTATED)/%/verilated: VERILATOR_FLAGS += -DUNIT=mutant_pins -Wno-lint -Wno-style -Wno-UNOPTFLAT
$(MUTATED)/%/verilated: BENCH_FLAGS =

# These benches come before the library's, and so take their place.
$(MUTATION)/fpcosim: $(MUTATED_UNITS:%=$(MUTATED)/%_bench.o) $(COMMAND_SOURCES:%.c=$(BUILD)/%.o) \
    $(SIM_LIBRARY)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

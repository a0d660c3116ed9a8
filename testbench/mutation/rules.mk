MUTANTS ?= 120
MUTATION_SEED ?= 1
EQUIVALENCE_SECONDS ?= 60
MUTATION := $(BUILD)/mutation/$(MUTANTS)-seed$(MUTATION_SEED)
MUTATED := $(VERILATED)/mutated-$(MUTANTS)-seed$(MUTATION_SEED)
MUTATED_UNITS ?= apu
GRADED := $(BUILD)/mutation/graded

.PHONY: mutate mutate-graded mutate-planted
mutate: ## Score the stimulus: on every stuck-at fault of the pipelines, and on MUTANTS in the APU
	@$(MAKE) mutate-graded
	@$(MAKE) mutate-planted

mutate-graded: $(GRADED)/grade_unit $(GRADED)/compare/gates.aag $(GRADED)/convert/gates.aag
	@for unit in compare convert; do $< $$unit $(GRADED)/$$unit/gates.aag || exit; done

$(GRADED)/compare/gates.aag: $(RTL_COMPARE) sim/dut/compare_pins.sv
$(GRADED)/convert/gates.aag: $(RTL_CONVERT) sim/dut/convert_pins.sv
$(GRADED)/%/gates.aag: testbench/mutation/fpcosim_top.sv $(wildcard python/fpcosim/read/yosys/*.py)
	@mkdir -p $(@D)
	$(call step,YOSYS)
	$(VERILATOR) -E -DUNIT=$*_pins $(filter-out $<,$(filter %.sv,$^)) $< > $(@D)/preprocessed.sv
	YOSYS='$(YOSYS)' $(PYTHON) -B python/launch.py read.yosys.netlist_export $(@D) $< $(@D)/preprocessed.sv

$(GRADED)/grade_unit: $(BUILD)/testbench/mutation/grade_unit.o $(SIM_LIBRARY)
	@mkdir -p $(@D)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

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

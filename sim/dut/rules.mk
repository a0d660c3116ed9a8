# Verilates bench.sv once for each unit. Each bench, and Verilator's runtime, becomes one object.
VERILATED := $(BUILD)/verilated
VERILATOR_FLAGS := --cc -O3 --x-assign fast --x-initial fast --trace-fst -Wno-fatal
BENCH_SV := sim/dut/bench.sv sim/dut/pipeline_view.sv sim/dut/apu_view.sv

compare_bench_flags := -DUNIT=compare_pins -DHIDE_APU_VIEW
convert_bench_flags := -DUNIT=convert_pins -DHIDE_APU_VIEW
arithmetic_bench_flags := -DUNIT=arithmetic_pins -DHIDE_APU_VIEW
apu_bench_flags := -DUNIT=apu_pins -DHIDE_PIPELINE_VIEW

$(VERILATED)/compare_bench/verilated: $(RTL_COMPARE) sim/dut/compare_pins.sv $(BENCH_SV)
$(VERILATED)/convert_bench/verilated: $(RTL_CONVERT) sim/dut/convert_pins.sv $(BENCH_SV)
$(VERILATED)/arithmetic_bench/verilated: $(RTL_ARITHMETIC) sim/dut/arithmetic_pins.sv $(BENCH_SV)
$(VERILATED)/apu_bench/verilated: $(RTL_APU) sim/dut/apu_pins.sv $(BENCH_SV)
$(VERILATED)/empty_bench/verilated: $(BENCH_SV)

# A variant of a bench, such as a mutated one, has the same name in a subfolder.
BENCH_FLAGS = $($(notdir $*)_flags)
$(VERILATED)/%/verilated:
	@rm -rf $(@D) && mkdir -p $(@D)
	$(call step,VERILATE,$(@D))
	$(VERILATOR) $(VERILATOR_FLAGS) $(BENCH_FLAGS) --top-module bench --prefix V$(*F) --Mdir $(@D) $^
	@touch $@

# verilated.mk adds our two targets to Verilator's own makefile, which knows its files and flags.
# The link and CURDIR keep a space in the project's path away from it.
VERILATED_MAKE = ln -sfn "$$PWD" $(<D)/source && $(MAKE) $(SILENTLY) -C $(<D) -f V$(notdir $(<D)).mk \
    -f source/sim/dut/verilated.mk CXX='$(CXX)' OPTIMISE='$(CXXFLAGS)' SOURCE_ROOT=source CURDIR=.

$(VERILATED)/%_bench.o: $(VERILATED)/%_bench/verilated sim/dut/verilated_bench.cpp sim/dut/bench.h \
    sim/dut/bench_ports.h sim/unit/pins.h sim/unit/words.h
	$(call step,CXX)
	+$(VERILATED_MAKE) bench.o && cp $(<D)/bench.o $@

$(VERILATED)/runtime.o: $(VERILATED)/empty_bench/verilated
	$(call step,CXX)
	+$(VERILATED_MAKE) runtime.o && cp $(<D)/runtime.o $@

$(SIM_LIBRARY): $(patsubst %,$(VERILATED)/%_bench.o,compare convert arithmetic apu empty) $(VERILATED)/runtime.o

.PHONY: lint lint-bench
lint: lint-bench
lint-bench: $(RTL_APU)
	$(call step,LINT,sim/dut)
	$(VERILATOR) --lint-only -Wall --top-module bench $(compare_bench_flags) $(RTL_COMPARE) sim/dut/compare_pins.sv $(BENCH_SV)
	$(VERILATOR) --lint-only -Wall --top-module bench $(convert_bench_flags) $(RTL_CONVERT) sim/dut/convert_pins.sv $(BENCH_SV)
	$(VERILATOR) --lint-only -Wall --top-module bench $(arithmetic_bench_flags) $(RTL_ARITHMETIC) sim/dut/arithmetic_pins.sv $(BENCH_SV)
	$(VERILATOR) --lint-only -Wall --top-module bench $(apu_bench_flags) $(RTL_APU) sim/dut/apu_pins.sv $(BENCH_SV)

include sim/dut/gates/rules.mk

.PHONY: lint lint-designs
lint: lint-designs
lint-designs:
	$(call step,LINT,examples testbench/check)
	for design in examples/[fi]32_*.sv testbench/check/*.sv; do \
	    $(VERILATOR) --lint-only -Wall -DWIDTH=32 -Itestbench/check/include -Iexamples $$design || exit; done
	$(VERILATOR) --lint-only -Wall $(addprefix examples/half_fpu/half_,pkg.sv multiplier.sv fpu.sv)
	$(VERILATOR) --lint-only -Wall -y testbench/designs testbench/mend/quirky.sv
	$(VERILATOR) --lint-only -Wall examples/divider/*.sv
	$(VERILATOR) --lint-only -Wall -y examples/divider testbench/formal/dividers.sv
	$(VERILATOR) --lint-only -Wall examples/fused_unit/*.sv
	$(VERILATOR) --lint-only -Wall examples/dot_unit/*.sv
	$(VERILATOR) --lint-only -Wall c-model/dpi/fpmodel_dpi_pkg.sv examples/dpi_bench.sv

# It finds our data files in ../share.
test-programs: $(BUILD)/testbench/two_designs
$(BUILD)/testbench/two_designs: $(BUILD)/testbench/check/two_designs.o $(SIM_LIBRARY)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

# The pipelines as iCE40 netlists, with every profile live.
AREA := $(BUILD)/area
AREA_REPORTS := $(AREA)/fp_compare.txt $(AREA)/fp_convert.txt
BENCHES += bench-area
test-programs: $(AREA_REPORTS)

$(AREA)/fp_compare.txt: $(RTL_COMPARE)
$(AREA)/fp_convert.txt: $(RTL_CONVERT)
$(AREA)/fp_arithmetic.txt: $(RTL_ARITHMETIC)
$(AREA)/%.txt:
	@mkdir -p $(@D)
	$(call step,YOSYS)
	echo 'read_verilog -sv $^; synth_ice40 -top $*; check -assert; tee -q -o $@ stat' | $(YOSYS) -q -s -

.PHONY: bench-area
# The arithmetic unit takes a minute to synthesize, so `make test` leaves it out.
bench-area: $(AREA_REPORTS) $(AREA)/fp_arithmetic.txt
	testbench/area/luts.sh $^

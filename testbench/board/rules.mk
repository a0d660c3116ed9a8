.PHONY: test-boards users-board
test-programs: icebreaker/bench/simulator/rtl
long-test-programs: ulx3s/bench/simulator/rtl icebreaker/bench/simulator/bitstream \
    icebreaker/socket/simulator/bitstream users-board
icebreaker/socket/simulator/bitstream hx8k/socket/simulator/bitstream: $(APU_TESTS)/bus_timing

$(BUILD)/fpga/half_fused.sv: $(wildcard testbench/board/half_fused.* examples/fused_unit/*.sv) $(FPCOSIM)
	@mkdir -p $(@D)
	FPCOSIM_CACHE=$(BUILD)/board-cache $(FPCOSIM) bitstream --binding testbench/board/half_fused.binding \
	    --board icebreaker --output $(@:.sv=.bin) --simulation $@ > $(@:.sv=.txt)
ifeq ($(origin FPCOSIM_PROVER_ENV),undefined)
$(BUILD)/fpga/half_fused.sv: | $(PROVER_ENV)/installed
endif
users-board: $(BUILD)/fpga/half_fused.sv
	$(MAKE) IN_FLOW=1 BOARD=icebreaker FROM=$< simulator

OTHER_SIMULATORS := hx8k/bench/simulator/bitstream hx8k/socket/simulator/bitstream \
    $(addsuffix /bench/simulator/netlist,$(filter-out icebreaker hx8k,$(BOARDS)))
test-boards: bitstreams $(OTHER_SIMULATORS) ## Build every bitstream, and simulate the boards that test-long does not
	BUILD="$$(realpath $(BUILD))" $(PYTHON) scripts/run_tests.py testbench/board/yowasp/netlists.bats

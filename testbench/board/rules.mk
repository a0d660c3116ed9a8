.PHONY: test-boards
test-programs: icebreaker/bench/simulator/rtl
long-test-programs: icebreaker/bench/simulator/bitstream icebreaker/socket/simulator/bitstream
icebreaker/socket/simulator/bitstream hx8k/socket/simulator/bitstream: $(APU_TESTS)/bus_timing

OTHER_SIMULATORS := hx8k/bench/simulator/bitstream hx8k/socket/simulator/bitstream \
    $(addsuffix /bench/simulator/netlist,$(filter-out icebreaker hx8k,$(BOARDS)))
test-boards: bitstreams $(OTHER_SIMULATORS) ## Build every bitstream, and simulate the boards that test-long does not
	BUILD="$$(realpath $(BUILD))" $(PYTHON) scripts/run_tests.py testbench/board/yowasp/netlists.bats

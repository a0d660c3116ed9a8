# `make test` runs every cmocka program (testbench/unit/test_*.c) and every testbench/*/*.bats, but
# for the tests tagged `long`. A folder whose bats files need something built adds it to
# test-programs, or to long-test-programs.
.PHONY: test test-quick test-long test-programs long-test-programs
test-programs: all
long-test-programs: test-programs

# These choose what this make runs. A test that calls make chooses for itself.
unexport ONLY QUICK TURN

BATS_FILES := $(wildcard testbench/*/*.bats)
# The largest start first, so that no core is left idle at the end.
LARGE_TESTS := $(foreach part,formal/* check/* vhdl/* netlist/* docs/* cli/planted_bugs programs/* package/* board/*,\
    $(wildcard testbench/$(part).bats))
RUN_TESTS = BUILD="$$(realpath $(BUILD))" $(PYTHON) scripts/run_tests.py --only '$(ONLY)'

test: test-programs ## Run the tests; ONLY=WORD picks the test files whose path has WORD
	$(RUN_TESTS) --tag '!long' $(LARGE_TESTS) $(UNIT_TESTS) $(BATS_FILES)

test-quick: all icebreaker/bench/simulator/rtl ## Run the quickest tests, in under a minute
	$(RUN_TESTS) --tag quick $(BATS_FILES)

test-long: long-test-programs ## Run the tests that `make test` leaves out, such as those of the bitstreams
	$(RUN_TESTS) --tag long $(LARGE_TESTS) $(BATS_FILES)

$(BUILD)/testbench/%.o: testbench/%.c
	@mkdir -p $(@D)
	$(call step,CC)
	$(CC) $(PROJECT_CFLAGS) $(SIM_CFLAGS) -Itestbench $(CPPFLAGS) $(CFLAGS) -c $< -o $@

TIDY_FLAGS += -Itestbench
-include $(wildcard $(BUILD)/testbench/*/*.d)

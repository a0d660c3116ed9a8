test-programs: $(BUILD)/with_function

# It stands beside fpcosim, from where both find the files that they compile with a design.
$(BUILD)/with_function: $(BUILD)/testbench/signature/with_function.o \
    $(BUILD)/sim/cli/check.o $(BUILD)/sim/cli/eval.o $(SIM_LIBRARY)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

AGREE := $(BUILD)/testbench/contract/agree
test-programs long-test-programs: $(AGREE)

$(AGREE): $(patsubst %.c,$(BUILD)/%.o,$(wildcard testbench/contract/*.c)) $(SIM_LIBRARY)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

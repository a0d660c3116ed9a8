CHECKSUM_RATE := $(BUILD)/testbench/checksum/checksum_rate
BENCHES += bench-checksum

.PHONY: bench-checksum
bench-checksum: $(CHECKSUM_RATE)
	@$<

$(CHECKSUM_RATE): $(CHECKSUM_RATE).o $(SIM_LIBRARY)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

AGREE := $(BUILD)/testbench/contract/agree
test-programs: $(AGREE)

$(AGREE): $(patsubst %.c,$(BUILD)/%.o,$(wildcard testbench/contract/*.c)) $(SIM_LIBRARY)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

FAULTS ?= 300
FAULT_SEED ?= 1
.PHONY: test-faults
test-faults: all ## Hold every engine to the others on FAULTS (300) random one-line faults; FAULT_SEED=N picks them
	FPCOSIM_CACHE="$$(realpath $(BUILD))/check-cache" $(PYTHON) -B testbench/contract/plant.py $(FPCOSIM) \
	    --right --faults $(FAULTS) --seed $(FAULT_SEED)

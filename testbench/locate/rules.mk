LOCATE_SEED ?= 2
.PHONY: test-locate
test-locate: all ## Count how often --locate finds 100 random one-line faults; LOCATE_SEED=N picks them
	FPCOSIM_CACHE="$$(realpath $(BUILD))/check-cache" $(PYTHON) -B testbench/locate/plant.py $(FPCOSIM) \
	    --seed $(LOCATE_SEED)

PROVE_TIMEOUT ?= 600
DESCRIBE := $(BUILD)/testbench/formal/describe

test-programs: $(DESCRIBE)

$(DESCRIBE): $(DESCRIBE).o $(SIM_LIBRARY)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

.PHONY: prove
prove: $(RTL_APU) $(DESCRIBE) ## Prove the RTL; QUICK=1 skips the slow proofs, TURN=N runs one, ONLY=WORDS picks some
	@$(WITH_PROVER_ENV) PYTHONPATH=python DESCRIBE='$(DESCRIBE)' YOSYS='$(YOSYS)' VERILATOR='$(VERILATOR)' \
	    $(PYTHON) -B testbench/formal/prove.py --only '$(ONLY)' $(if $(QUICK),--quick) \
	    $(if $(TURN),--turn '$(TURN)') --timeout $(PROVE_TIMEOUT) --output $(BUILD)/prove \
	    --compare $(RTL_COMPARE) --convert $(RTL_CONVERT) --arithmetic $(RTL_ARITHMETIC) --apu $(RTL_APU)

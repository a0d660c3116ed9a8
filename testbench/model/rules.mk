MPFR_SWEEP := $(BUILD)/testbench/model/mpfr_sweep
MPFR_SWEEPS := $(foreach format,f16 bf16,$(addprefix exhaustive-model-$(format)_,add mul div)) \
    $(patsubst %,exhaustive-model-%_mulAdd,e5m2 e4m3 e4m3inf)
SLICE ?= 1/1
test-programs: $(MPFR_SWEEP)

.PHONY: exhaustive-model $(MPFR_SWEEPS)
exhaustive-model: $(MPFR_SWEEPS) ## Hold the model to MPFR on all 16-bit pairs and FP8 triples; SLICE=K/N runs a part

$(MPFR_SWEEPS): exhaustive-model-%: $(MPFR_SWEEP)
	@$< $(subst _, ,$*) '$(SLICE)'

$(MPFR_SWEEP): $(MPFR_SWEEP).o $(addprefix $(BUILD)/testbench/unit/,oracle.o oracle_format.o) $(MODEL_LIBRARY)
	$(call step,LINK)
	$(CC) $(LDFLAGS) $^ -lmpfr -lgmp -o $@

.PHONY: lint lint-planted
lint: lint-planted
lint-planted:
	$(call step,LINT,testbench/model)
	$(VERILATOR) --lint-only -Wall -y testbench/designs testbench/model/planted.sv
	$(VERILATOR) --lint-only -Wall -y testbench/designs testbench/model/small_operations.sv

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

SPEC_BINARY := eq lt le lt_quiet le_quiet eq_signaling min max
SPEC_OPERATIONS := $(foreach format,f16 bf16 f32 f64,$(addprefix $(format)_,$(SPEC_BINARY))) \
    $(foreach format,f16 f32 f64,$(addprefix $(format)_,neg abs class) $(addsuffix _to_$(format),i32 ui32 i64 ui64)) \
    $(foreach format,f16 f32,$(addprefix $(format)_,roundToInt roundToIntExact to_i32 to_ui32)) \
    f16_to_f32 f16_to_f64 f32_to_f64 f32_to_f16 f64_to_f16 f64_to_f32 f32_to_bf16 \
    e4m4_sub e3m6_add f16_add e4m4_mul e3m3_mulAdd e3m4_div e4m5_div f16_sqrt

.PHONY: prove-spec
prove-spec: $(DESCRIBE) ## Prove the prover's specification equal to SMT-LIB's floating-point theory
	@PYTHONPATH=python $(PYTHON) -B testbench/formal/prove_spec.py $(DESCRIBE) \
	    $(SPEC_OPERATIONS:%='riscv %') 'arm f64_to_f32' 'arm e4m4_mul' \
	    'arm e3m3_negMulSub' 'x86 e2m2_mulAdd_e3m3'

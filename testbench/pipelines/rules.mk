# Our own pipelines are proved and graded through their bindings, as anyone's design is.
PIPELINES := compare convert arithmetic
CHECK_PIPELINE = $(FPCOSIM) check --binding rtl/$*/fp_$*.binding $(if $(ONLY),--only '$(ONLY)') \
    --wave $(BUILD)/$*.fst

.PHONY: $(PIPELINES:%=prove-%) $(PIPELINES:%=grade-%)
prove-compare: ## Prove the comparator through its binding; ONLY='arm f32_*' picks some operations
prove-convert: ## The same for the converter
prove-arithmetic: ## The same for the arithmetic unit
$(PIPELINES:%=prove-%): prove-%: $(FPCOSIM)
	$(CHECK_PIPELINE) --count 1000000 --prove --timeout 3600

grade-compare: ## Grade the stimulus on the comparator's gates
grade-convert: ## The same for the converter
grade-arithmetic: ## The same for the arithmetic unit
$(PIPELINES:%=grade-%): grade-%: $(FPCOSIM)
	$(CHECK_PIPELINE) --count 5000000 --grade

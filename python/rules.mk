# The prover finds these tools in the build folder, unless FPCOSIM_PROVER_ENV names another.
PROVER_ENV := $(BUILD)/prover-env
# For the prover's files in the source tree, which cannot tell where the build folder is.
WITH_PROVER_ENV = FPCOSIM_PROVER_ENV="$${FPCOSIM_PROVER_ENV-$(PROVER_ENV)}"

.PHONY: setup-prover
setup-prover: $(PROVER_ENV)/installed ## Install the pinned Yosys and Bitwuzla under build/, for faster proofs
ifeq ($(origin FPCOSIM_PROVER_ENV),undefined)
test-programs prove bench-gates $(foreach unit,compare convert arithmetic,prove-$(unit) grade-$(unit)): setup-prover
endif

$(PROVER_ENV)/installed: python/requirements.txt
	$(call step,PIP,$(@D))
	$(PYTHON) -B python/get_tools.py $(@D)

# The manual gives users this path.
$(BUILD)/share/fpcosim/prover/get_tools.py: python/get_tools.py
	@install -D -m 644 $< $@

# The programs never write bytecode, and compiling the prover would take longer than a small proof.
PYTHON_DATA := $(addprefix $(BUILD)/share/fpcosim/,$(shell find python/fpcosim -name '*.py'))
all: $(BUILD)/python-compiled
$(BUILD)/python-compiled: $(PYTHON_DATA)
	$(call step,PYC,$(BUILD)/share/fpcosim/python)
	$(PYTHON) -m compileall -q -f $(BUILD)/share/fpcosim/python/fpcosim
	@touch $@

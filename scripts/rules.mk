# The linters that span folders. Each RTL folder adds its own Verilator run to `lint`.
sources_named = $(sort $(shell find * -path '$(BUILD)' -prune -o -path build -prune -o -name '$(1)' -print))
FILES = $(call sources_named,*.[ch]) $(call sources_named,*.cpp)
LINT_ENV := $(BUILD)/lint-env

# clang-tidy reads the C that the host compiles. A folder adds what it needs to find its headers.
TIDY_FILES = $(filter-out z80/% testbench/programs/%,$(filter %.c,$(FILES)))
TIDY_FLAGS += -std=c11 -Ic-model/include $(SIM_CFLAGS)

# How far the analyser follows each function. Its own default, 225000, takes three times as long.
TIDY_NODES ?= 75000

# A file that has passed leaves a stamp in here, and is not read again until it changes.
LINTED := $(BUILD)/linted

.PHONY: lint lint-c lint-tidy lint-python lint-shell lint-dependencies lint-draws lint-workflows format
lint: lint-c lint-python lint-shell lint-dependencies lint-draws lint-workflows ## Run every linter; a warning fails

# A folder makes its generated headers prerequisites of lint-c. The second make waits for them all.
lint-c: $(APU_BUILD)/am9511a_steps.inc
	$(call step,LINT,the layout of C)
	clang-format --dry-run --Werror $(FILES)
	$(MAKE) lint-tidy

ifneq ($(filter lint-tidy,$(MAKECMDGOALS)),)
lint-tidy: $(TIDY_FILES:%=$(LINTED)/%.tidy)
-include $(TIDY_FILES:%=$(LINTED)/%.d)
endif

$(LINTED)/%.tidy: % .clang-tidy
	@mkdir -p $(@D)
	$(call step,TIDY,$<)
	$(CC) $(TIDY_FLAGS) -MM -MP -MT $@ -MF $(@:.tidy=.d) $<
	clang-tidy --quiet $< -- $(TIDY_FLAGS) -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_NODES)
	@touch $@

lint-python: $(LINT_ENV)/installed
	$(call step,LINT,Python)
	$(LINT_ENV)/bin/ruff check .
	$(LINT_ENV)/bin/ruff format --check .
	$(LINT_ENV)/bin/mypy $(filter-out testbench/%,$(call sources_named,*.py))

lint-shell:
	$(call step,LINT,shell scripts)
	shellcheck .ci/run $(foreach kind,sh bash bats,$(call sources_named,*.$(kind)))

lint-dependencies:
	$(call step,LINT,includes and imports)
	$(PYTHON) -B scripts/check_dependencies.py $(FILES) $(call sources_named,*.py)

# clang-query succeeds whatever it finds, so its count decides.
DRAWING_FILES = $(shell grep -rlE --include='*.c' 'random|dice' sim)
lint-draws: $(APU_BUILD)/am9511a_steps.inc
	$(call step,LINT,the order of random draws)
	found=$$(clang-query -f scripts/unordered_draws.query $(DRAWING_FILES) -- $(TIDY_FLAGS) 2>&1); \
	    [ "$$found" = '0 matches.' ] || { echo "$$found"; false; }

# Debian has no actionlint, so it comes from conda-forge.
ifneq ($(shell command -v micromamba),)
lint-workflows: $(BUILD)/actionlint/bin/actionlint
	$(call step,LINT,workflows)
	$< $(wildcard .github/workflows/*.yml examples/*.yml)

$(BUILD)/actionlint/bin/actionlint:
	$(call step,CONDA,actionlint)
	micromamba create --quiet --yes --prefix $(abspath $(BUILD)/actionlint) --channel conda-forge actionlint=1.7
else
lint-workflows:
	@echo "The workflows were not linted: actionlint needs micromamba."
endif

format: $(LINT_ENV)/installed ## Reformat the C and Python sources
	@clang-format -i $(FILES)
	$(LINT_ENV)/bin/ruff format .

define make_python_environment
$(call step,PIP,$(@D))
$(PYTHON) -m venv $(@D)
$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
@touch $@
endef

$(LINT_ENV)/installed: scripts/lint-requirements.txt
	$(make_python_environment)

# Each folder keeps its rules in a rules.mk. A target with a `##` comment shows in `make help`.
VERSION := 0.2.0
BUILD ?= build
# One spelling for the folder, or the headers that objects depend on would be recorded under two.
override BUILD := $(patsubst $(CURDIR)/%,%,$(BUILD))
CFLAGS ?= -O3 -g
CXXFLAGS ?= -O3
PYTHON ?= python3
VERILATOR ?= verilator
# Yosys 0.47 to 0.54 split the argument of -p at commas, so recipes pipe their commands to `-s -`.
YOSYS ?= yosys

# Warnings fail CI, which sets WERROR=-Werror, but not a user's build.
PROJECT_CFLAGS = -std=c11 -Wall -Wextra -Wshadow $(WERROR) -MMD -MP -Ic-model/include

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
.DELETE_ON_ERROR:
.SECONDARY:

# A recipe names its step with $(call step,VERB), or $(call step,VERB,WHAT) if that is not its target.
# Make prints that line alone. With V=1 it prints the commands instead, and with -s neither.
ifneq ($(V),1)
.SILENT:
SILENTLY := -s
step = $(if $(findstring s,$(firstword -$(MAKEFLAGS))),,$(info $(1) $(or $(2),$@)))
endif

ifneq ($(filter setup,$(MAKECMDGOALS)),)
# The other goals wait for a second make, which can see the tools that setup installed.
LATER_GOALS := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup $(LATER_GOALS)
setup: ## Install missing packages (Debian, Ubuntu); `make setup run` installs only what run needs
	@scripts/setup.sh $(LATER_GOALS)
	$(if $(LATER_GOALS),@for goal in $(if $(filter bitstream flash,$(LATER_GOALS)),setup-board) \
	    $(LATER_GOALS); do $(MAKE) $$goal || exit; done)
$(LATER_GOALS): setup ; @:
else

.PHONY: all help clean
all: ## Build the programs and libfpmodel

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | sort | expand -t 18

clean: ## Remove everything that was built
	$(call step,REMOVE,$(BUILD))
	rm -rf $(BUILD)

include $(wildcard $(foreach top,c-model rtl python sim z80 fpga testbench scripts,$(top)/rules.mk $(top)/*/rules.mk))
endif

# From RTL to a loaded board, for one BOARD and DESIGN.
DESIGN ?= bench
SEED ?= 1
comma := ,

# $(call choose,VARIABLE,CHOICES) stops unless the variable is one of the choices.
choose = $(if $(and $(filter 1,$(words $($(1)))),$(filter $(2),$($(1)))),,\
    $(error $(1) is '$($(1))': give one of $(strip $(2))))

$(call choose,BOARD,$(BOARDS))
$(call choose,DESIGN,bench socket)
include fpga/boards/$(BOARD)/board.mk
include fpga/families/$(FAMILY).mk
TO ?= $(firstword $(MEMORIES))
$(call choose,TO,$(MEMORIES))
$(call choose,BAUD,$(shell sed -n 's/^#define LINK_BAUD_RATES//p' sim/link/port.h | tr -d ,))
$(if $(shell test $(BAUD) -le $(or $(BRIDGE_BAUD),$(BAUD)) || echo fast),\
    $(error BAUD=$(BAUD) is too fast for $(BOARD)'s USB bridge, which stops at $(BRIDGE_BAUD)))
$(if $(shell test $(CLOCK_HZ) -ge $$((3 * $(BAUD))) || echo slow),\
    $(error BAUD=$(BAUD) is over a third of $(BOARD)'s clock))

# A board that has room for the arithmetic unit too says so in its board.mk.
UNITS ?= compare convert apu
UNIT_LIST := $(sort $(subst $(comma), ,$(UNITS)))
$(if $(filter-out compare convert apu arithmetic,$(or $(UNIT_LIST),none)),\
    $(error UNITS is '$(UNITS)': give some of compare convert apu arithmetic))
UNIT_BITS := $(shell compare=1 convert=2 apu=4 arithmetic=8; echo $$(($(UNIT_LIST:%=% +) 0)))

OUT := $(BUILD)/fpga/$(BOARD)
STEM := $(OUT)/$(DESIGN)
BITSTREAM := $(STEM).$(PACKED_SUFFIX)
PINS := fpga/boards/$(BOARD)/$(DESIGN).$(PINS_SUFFIX)
TOP := $(DESIGN)_top

ifeq ($(DESIGN),bench)
SOURCES := $(RTL_BENCH)
DESIGN_HZ := $(CLOCK_HZ)
PARAMETERS := ClockHz=$(CLOCK_HZ) Baud=$(BAUD) Units=$(UNIT_BITS) Blocks=$(or $(BLOCKS),0) Build=$(BENCH_BUILD) \
    LedsActiveLow=$(LEDS_ACTIVE_LOW)
else
SOURCES := $(RTL_SOCKET) fpga/clocks/$(SOCKET_CLOCK)/core_clock.sv
DESIGN_HZ := $(SOCKET_HZ)
PARAMETERS :=
endif

SYNTHESIS_SCRIPT = read_verilog -sv $(SOURCES); \
    $(if $(PARAMETERS),chparam $(foreach one,$(PARAMETERS),-set $(subst =, ,$(one))) $(TOP);) \
    $(foreach pin,$(TIED_HIGH),proc $(TOP); cd $(TOP); add -output $(pin) 1; connect -set $(pin) 1; cd;) \
    $(SYNTHESISE) -top $(TOP); check -assert; delete t:$$scopeinfo; write_json $(STEM).json
PLACEMENT = $(PLACE) --freq $(DESIGN_HZ)e-6 --seed $(SEED)

# A *.settings file changes only when its settings do, so a new variable rebuilds what it affects.
# Under .SECONDARY, a rule for it would make a simulator's first build synthesise again.
keep_settings = $(shell mkdir -p $(OUT); echo '$(2)' | cmp -s - $(1) || echo '$(2)' > $(1))
$(call keep_settings,$(STEM).synthesis.settings,$(SYNTHESIS_SCRIPT))
$(call keep_settings,$(STEM).placement.settings,$(PLACEMENT))

$(YOWASP)/installed:
	$(error $(BOARD) needs YoWASP's tools: run `make setup-yowasp` first)

$(STEM).json: $(SOURCES) $(STEM).synthesis.settings | $(FAMILY_TOOLS)
	$(call step,SYNTHESISE,$(DESIGN) for $(BOARD); see $(STEM).synthesis.log)
	@rm -f $(BITSTREAM)
	echo '$(SYNTHESIS_SCRIPT)' | $(FAMILY_YOSYS) -qq -l $(STEM).synthesis.log -s -

$(STEM).report.json: $(STEM).json $(PINS) $(STEM).placement.settings
	$(call step,PLACE,$(DESIGN) for $(BOARD); see $(STEM).placement.log)
	@rm -f $(BITSTREAM)
	$(PLACEMENT) --json $< --timing-allow-fail --report $@ > $(STEM).placement.log 2>&1 || \
	    { tail -n 5 $(STEM).placement.log >&2; exit 1; }

REPORT = $(PYTHON) -B fpga/tools/report.py $(STEM).json $(STEM).report.json --hz $(DESIGN_HZ) \
    --name '$(BOARD) $(DESIGN)' $(REPORT_FLAGS)

$(BITSTREAM): $(STEM).report.json
	$(REPORT) > /dev/null
	$(call step,PACK)
	$(PACK)

bitstream: $(BITSTREAM)
	$(REPORT)

flash: bitstream $(if $(PORT),$(FPCOSIM))
	$(if $(and $(PORT),$(filter socket,$(DESIGN))),$(error the socket design has no PORT to check))
	$(PYTHON) -B fpga/tools/load.py $(BITSTREAM) --name $(BOARD) --loader-board $(LOADER_BOARD) \
	    --usb-id $(USB_ID) --to $(TO)
	$(if $(PORT),@$(MAKE) check-board,$(if $(filter bench,$(DESIGN)),\
	    @echo 'Now check it: make check-board PORT=/dev/ttyUSB1 (or whichever port it has)'))

include fpga/virtual/simulate.mk

# The targets that users name. flow.mk does the work, in a make of its own for each board and design.
BOARDS := $(notdir $(wildcard fpga/boards/*))
YOWASP ?= $(BUILD)/yowasp-env
RTL_UNITS := $(RTL_COMPARE) $(filter-out $(RTL_COMMON),$(RTL_CONVERT) $(RTL_ARITHMETIC)) $(RTL_APU)
RTL_BENCH := $(RTL_UNITS) fpga/rtl/link_pkg.sv sim/wrapper/harness.sv \
    $(filter-out %_pkg.sv %socket_top.sv,$(sort $(wildcard fpga/rtl/*.sv)))
RTL_SOCKET := $(RTL_APU) fpga/rtl/socket_top.sv

# The handshake's build number. fpcosim refuses a board that was made from other sources.
BENCH_SOURCES := $(filter-out $(APU_MEMORIES),$(RTL_BENCH)) $(APU_MICROCODE)
BENCH_BUILD := $(firstword $(shell cat $(BENCH_SOURCES) | cksum))
$(BUILD)/sim/dut/serial.o: $(BENCH_SOURCES)
$(BUILD)/sim/dut/serial.o: SIM_CFLAGS += -DBENCH_BUILD=$(BENCH_BUILD)U
TIDY_FLAGS += -DBENCH_BUILD=0 -DCLOCK_HZ=12000000 -DBAUD=4000000

# What `fpcosim bitstream` and `flash` read at run time.
FLOW_DATA := $(addprefix $(DATA)/,$(wildcard fpga/boards/*/* fpga/clocks/*.sv fpga/clocks/*/* fpga/virtual/cells/*) \
    fpga/yowasp-requirements.txt sim/link/port.h)
DATA_FILES += $(FLOW_DATA)
all: $(FLOW_DATA)
$(FPCOSIM): | $(FLOW_DATA)

.PHONY: bitstream bitstreams flash check-board virtual-board setup-yowasp setup-board
ifdef IN_FLOW
include fpga/flow.mk
else
bitstream: $(RTL_APU) ## Build BOARD=NAME, a folder of fpga/boards, with DESIGN=bench|socket
flash: $(RTL_APU) ## Build it and load it; TO=flash to keep it, PORT=... to check it
bitstream flash:
	$(MAKE) IN_FLOW=1 $@

# The ULX3S has every unit, but past its RTL it needs YoWASP's tools.
VIRTUAL_BOARD = $(or $(BOARD),$(if $(filter-out rtl,$(LEVEL)),icebreaker,ulx3s))
virtual-board: $(FPCOSIM) ## Run the bench design behind a pseudo-terminal, for --dut serial:
	$(MAKE) IN_FLOW=1 BOARD=$(VIRTUAL_BOARD) $@

bitstreams: $(foreach board,$(BOARDS),$(board)/bench/bitstream $(board)/socket/bitstream) ## Build both designs for every board

# BOARD/DESIGN/bitstream, and BOARD/DESIGN/simulator/LEVEL, are goals of flow.mk.
flow_goals = $(foreach board,$(BOARDS),$(foreach design,bench socket,$(addprefix $(board)/$(design)/,$(1))))
flow_word = $(word $(1),$(subst /, ,$@))
SIMULATORS := $(call flow_goals,simulator/rtl simulator/netlist simulator/bitstream)
$(SIMULATORS): $(FPCOSIM)
$(call flow_goals,bitstream) $(SIMULATORS): $(RTL_APU)
	$(MAKE) IN_FLOW=1 BOARD=$(call flow_word,1) DESIGN=$(call flow_word,2) $(call flow_word,3) \
	    $(addprefix LEVEL=,$(call flow_word,4))
.PHONY: $(call flow_goals,bitstream) $(SIMULATORS)
endif

check-board: $(FPCOSIM) ## Check the board at PORT: corners and random vectors on each unit it has
	$(if $(PORT),,$(error give the board's serial port, as in PORT=/dev/ttyUSB1))
	$(FPCOSIM) run --count $(COUNT) --dut "serial:$$PORT"
COUNT ?= 200000

.PHONY: lint lint-fpga
lint: lint-fpga
lint-fpga: $(RTL_APU)
	$(call step,LINT,fpga)
	$(VERILATOR) --lint-only -Wall $(WITH_ASSERTIONS) --top-module clocked_bench $(RTL_BENCH) \
	    fpga/clocks/clocked_bench.sv fpga/clocks/divider/core_clock.sv
	$(VERILATOR) --lint-only -Wall $(WITH_ASSERTIONS) --top-module socket_top $(RTL_SOCKET) fpga/clocks/direct/core_clock.sv

setup-yowasp: $(YOWASP)/installed ## Install the pinned ECP5 and Gowin tools under build/
$(YOWASP)/installed: fpga/yowasp-requirements.txt
	$(call step,PIP,$(@D))
	$(PYTHON) -B python/get_tools.py --yowasp $(@D)

# For `make setup bitstream`.
setup-board: $(if $(shell grep -sE '^family.*(ecp5|gowin)' '$(BOARD)/board.toml' 'fpga/boards/$(BOARD)/board.toml'),setup-yowasp)

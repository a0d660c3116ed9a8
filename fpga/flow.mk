# Hands one BOARD and DESIGN of our own to the flow in python/fpcosim/board.
DESIGN ?= bench
STEM := $(BUILD)/fpga/$(notdir $(BOARD:%/=%))/$(DESIGN)
SOURCES := $(if $(filter socket,$(DESIGN)),$(RTL_SOCKET),$(RTL_BENCH))

FLOW = FPCOSIM_YOWASP='$(YOWASP)' YOSYS='$(YOSYS)' $(PYTHON) -B python/launch.py
BUILD_DESIGN = $(FLOW) board.own_design --board='$(BOARD)' --design='$(DESIGN)' --chip='$(CHIP)' \
    --units='$(UNITS)' --blocks='$(BLOCKS)' --baud='$(BAUD)' --clock='$(CLOCK)' \
    --seed='$(SEED)' --build=$(BENCH_BUILD) --folder='$(STEM)' $(SOURCES)
LOAD = $(FLOW) board.flash --board='$(BOARD)' --to='$(TO)' --cable='$(CABLE)' '$(STEM)/bitstream'

bitstream: $(SOURCES)
	$(BUILD_DESIGN)

flash: $(SOURCES) $(if $(PORT),$(FPCOSIM))
	$(if $(and $(PORT),$(filter socket,$(DESIGN))),$(error the socket design has no PORT to check))
	$(LOAD) --dry
	$(BUILD_DESIGN)
	$(LOAD)
	$(if $(PORT),@$(MAKE) check-board,$(if $(filter bench,$(DESIGN)),\
	    @echo 'Now check it: make check-board PORT=/dev/ttyUSB1 (or whichever port it has)'))

include fpga/virtual/simulate.mk

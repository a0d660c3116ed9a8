# The design in Verilator, at one LEVEL: its RTL, its netlist, or its bitstream unpacked again.
LEVEL ?= rtl
$(call choose,LEVEL,rtl netlist $(if $(filter ice40,$(FAMILY)),bitstream))
SIMULATION := $(STEM).$(LEVEL)

# Ours come first, and so replace any of Yosys's that has the same name.
CELL_MODELS := fpga/virtual/cells/$(FAMILY).v $(OUT)/cells/copied.v
rtl_sources = $(SOURCES)
netlist_sources = $(STEM).netlist.v $(CELL_MODELS)
bitstream_sources = $(STEM).unpacked.v $(CELL_MODELS)
LEVEL_FLAGS = $(if $(filter rtl,$(LEVEL)),$(PARAMETERS:%=-G%) $(WITH_ASSERTIONS),\
    -DNO_ICE40_DEFAULT_ASSIGNMENTS --timescale 1ps/1ps -Wno-lint -Wno-style -Wno-UNOPTFLAT -Wno-MODDUP \
    -I$(OUT)/cells)

$(STEM).netlist.v: $(STEM).json fpga/tools/gather_ports.py
	$(call step,YOSYS)
	$(PYTHON) -B fpga/tools/gather_ports.py $< $(TOP) > $@.json
	echo 'read_json $@.json; hierarchy -top $(TOP); splitnets; opt_clean -purge; write_verilog -noattr $@' | $(FAMILY_YOSYS) -qq -s -

$(STEM).unpacked.v: $(BITSTREAM) fpga/tools/unpack_ice40.py
	$(call step,UNPACK)
	$(PYTHON) -B fpga/tools/unpack_ice40.py $< $(PINS) $(PACKAGE) $(TOP) > $@

# Yosys's own models of the family's cells: the first file of YOSYS_CELLS includes the others.
$(OUT)/cells/copied.v: fpga/families/$(FAMILY).mk | $(FAMILY_TOOLS)
	@mkdir -p $(@D)
	$(call step,COPY)
	echo '$(foreach file,$(YOSYS_CELLS),write_file $(@D)/$(notdir $(file)) +/$(file);)' | $(FAMILY_YOSYS) -qq -s -
	cp $(@D)/$(notdir $(firstword $(YOSYS_CELLS))) $@

# $(call verilate,TOP,CLASS,SHIM) compiles the Verilog prerequisites and a C++ shim to one object.
define verilate
@rm -rf $(basename $@) && mkdir -p $(basename $@)
$(call step,VERILATE)
$(VERILATOR) --cc -O3 -Wno-fatal --no-timing $(LEVEL_FLAGS) --top-module $(1) --prefix $(2) --Mdir $(basename $@) \
    $(filter %.v %.sv,$^) > $(basename $@)/log 2>&1 || { grep -A 3 %Error $(basename $@)/log >&2; exit 1; }
cd $(basename $@) && printf '#include "%s"\n' $(2)*.cpp $(3) > whole.cpp
$(CXX) -O1 -I. -I$(basename $@) -isystem $$($(VERILATOR) --getenv VERILATOR_ROOT)/include \
    -c $(basename $@)/whole.cpp -o $@
endef

ifeq ($(DESIGN),bench)
$(SIMULATION)/design.o: $($(LEVEL)_sources) fpga/virtual/pins.cpp $(STEM).synthesis.settings
	$(call verilate,$(TOP),Vtop,fpga/virtual/pins.cpp)

$(SIMULATION)/virtual-board: fpga/virtual/virtual_board.c $(SIMULATION)/design.o $(SIM_LIBRARY)
	$(call step,LINK)
	$(CC) -std=c11 $(SIM_CFLAGS) -Ic-model/include $(CFLAGS) -DCLOCK_HZ=$(CLOCK_HZ) -DBAUD=$(BAUD) \
	    -r $(filter %.c,$^) -o $@.o
	$(SIM_LINK) $@.o $(filter %.o %.a,$^) $(SIM_LIBS) -lutil -o $@

.PHONY: simulator
simulator: $(SIMULATION)/virtual-board
virtual-board: $(SIMULATION)/virtual-board
	$< $(FAULTS)
else
virtual-board:
	$(error the socket design has no serial port)

include testbench/board/socket.mk
endif

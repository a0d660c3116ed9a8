# The design in Verilator, at one LEVEL: its RTL, its netlist, or its bitstream unpacked again.
# Or else FROM, a file that `fpcosim bitstream --simulation` wrote.
LEVEL ?= $(if $(FROM),file,rtl)
SIMULATION := $(STEM).$(LEVEL)
LEVEL_FLAGS = $(if $(filter rtl,$(LEVEL)),$(WITH_ASSERTIONS),\
    -DNO_ICE40_DEFAULT_ASSIGNMENTS -Wno-lint -Wno-style -Wno-UNOPTFLAT --output-split-cfuncs 500)

# The flow knows what is out of date, and leaves these two alone if nothing is.
.PHONY: always
$(SIMULATION)/verilator.f $(SIMULATION)/board.flags &: always $(SOURCES)
ifeq ($(LEVEL),file)
	mkdir -p $(SIMULATION) && cmp -s "$$FROM" $(SIMULATION)/board.sv || { \
	    cp "$$FROM" $(SIMULATION)/board.sv && cd $(SIMULATION) && echo $(SIMULATION)/board.sv > verilator.f && \
	    sed -n '1s/.* clock=\(.*\),baud=/-DCLOCK_HZ=\1 -DBAUD=/p' board.sv > board.flags; }
else
	$(BUILD_DESIGN) --level='$(LEVEL)'
endif

# $(call verilate,TOP,CLASS,SHIM) compiles the design, any Verilog prerequisites and a C++ shim to one object.
define verilate
@rm -rf $(basename $@) && mkdir -p $(basename $@)
$(call step,VERILATE)
$(VERILATOR) --cc -O3 -Wno-fatal --no-timing $(LEVEL_FLAGS) --top-module $(1) --prefix $(2) --Mdir $(basename $@) \
    -f $(SIMULATION)/verilator.f $(filter %.sv,$^) > $(basename $@)/log 2>&1 || { grep -A 3 %Error $(basename $@)/log >&2; exit 1; }
cd $(basename $@) && printf '#include "%s"\n' $(2)*.cpp $(3) > whole.cpp
$(CXX) -O1 -I. -I$(basename $@) -isystem $$($(VERILATOR) --getenv VERILATOR_ROOT)/include \
    -c $(basename $@)/whole.cpp -o $@
endef

ifeq ($(DESIGN),bench)
$(SIMULATION)/design.o: $(SIMULATION)/verilator.f fpga/virtual/pins.cpp
	$(call verilate,bench_top,Vtop,fpga/virtual/pins.cpp)

$(SIMULATION)/virtual-board: fpga/virtual/virtual_board.c $(SIMULATION)/board.flags $(SIMULATION)/design.o \
    $(SIM_LIBRARY)
	$(call step,LINK)
	$(CC) -std=c11 $(SIM_CFLAGS) -Ic-model/include $(CFLAGS) @$(SIMULATION)/board.flags \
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

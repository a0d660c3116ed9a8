# The pin wrapper's bus test, run on the pins of a socket bitstream. fpga/virtual/simulate.mk reads this.
$(SIMULATION)/design.o: testbench/board/socket_pins.sv $(SIMULATION)/verilator.f testbench/apu/chip.cpp
	$(call verilate,socket_pins,Vam9511a,testbench/apu/chip.cpp)

$(SIMULATION)/bus_timing: $(addprefix $(BUILD)/testbench/apu/,bus_timing.o board.o bus_limits.o) \
    $(SIMULATION)/design.o $(SIM_LIBRARY)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

.PHONY: simulator
simulator: $(SIMULATION)/bus_timing

# What `fpcosim check` reads at run time. The program finds it in share/fpcosim, beside itself.
DATA := $(BUILD)/share/fpcosim
DATA_FILES := $(addprefix $(DATA)/,$(addprefix sim/verilator/shim,.h .mk _hooks.h _print.h _undefined.h) \
    sim/verilator/verilated_shim.cpp \
    $(addprefix sim/dut/,bench.h bench_ports.h bench.sv pipeline_view.sv) $(addprefix sim/unit/,pins.h words.h) \
    $(wildcard c-model/include/*/*.h sim/wrapper/*.sv fpga/rtl/*.sv fpga/virtual/*.cpp) \
    sim/link/board_pins.h python/launch.py python/requirements.txt \
    $(shell find python/fpcosim -name '*.py') prover/get_tools.py)

# The module that stands for a VHDL entity calls back into the program.
$(FPCOSIM): SIM_LIBS += -Wl,--export-dynamic-symbol=fpcosim_ghdl_exchange

all: $(DATA_FILES)
$(FPCOSIM): | $(DATA_FILES)

$(DATA)/%: %
	@mkdir -p $(@D)
	@cp $< $@

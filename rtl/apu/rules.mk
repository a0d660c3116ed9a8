APU_BUILD := $(BUILD)/rtl/apu
APU_PACKAGE := rtl/apu/am9511a_pkg.sv
APU_MICROCODE := $(addprefix rtl/apu/am9511a_,tables.micro basic.micro derived.micro)
APU_MEMORIES := $(addprefix $(APU_BUILD)/am9511a_,program_rom.sv command_rom.sv number_ram.sv)

# Every source of am9511a_core and of the pin wrapper am9511a, in an order that tools accept.
RTL_APU := $(APU_PACKAGE) $(APU_MEMORIES) \
    $(filter-out $(APU_PACKAGE),$(sort $(wildcard rtl/apu/*.sv)))

$(APU_MEMORIES) $(APU_BUILD)/am9511a_steps.inc &: $(APU_PACKAGE) $(APU_MICROCODE) \
    $(wildcard scripts/am9511a_*.py)
	$(call step,ASSEMBLE,$(APU_BUILD))
	$(PYTHON) -B scripts/am9511a_assemble.py --output $(APU_BUILD) $(APU_PACKAGE) $(APU_MICROCODE)

.PHONY: lint lint-apu
lint: lint-apu
lint-apu: $(RTL_APU)
	$(call step,LINT,rtl/apu)
	$(VERILATOR) --lint-only -Wall --top-module am9511a $(RTL_APU)
	echo 'read_verilog -sv $(RTL_APU); prep -top am9511a; check -assert' | $(YOSYS) -q -s -

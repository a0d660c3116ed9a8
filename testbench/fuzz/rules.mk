FUZZ := $(BUILD)/fuzz
FUZZ_CC ?= clang
FUZZ_SECONDS ?= 180
FUZZED := $(patsubst testbench/fuzz/fuzz_%.c,%,$(wildcard testbench/fuzz/fuzz_*.c))
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_OBJECTS := $(patsubst %.c,$(FUZZ)/%.o,$(MODEL_SOURCES) $(wildcard $(patsubst %,sim/%/*.c,support unit operation vector)) sim/user/declaration.c \
    sim/apu/parse.c sim/apu/print.c sim/z80/intel_hex.c sim/link/frame.c testbench/fuzz/few_names.c)
$(FUZZ)/sim/vector/unknown_operation.o: FUZZ_FLAGS += -Dlist_operation_names=list_few_names
# A binding is followed as far as its wrapper.
BINDING_OBJECTS := $(patsubst %,$(FUZZ)/sim/%.o,contract/contract contract/protocol contract/scoreboard \
    contract/tolerance stimulus/skip \
    $(addprefix cli/,binding design_choice design_options source_options contract_options software_options) \
    $(addprefix verilator/,build sources form from_vhdl inspect tool_errors verilate) \
    $(patsubst sim/%.c,%,$(wildcard sim/binding/*.c sim/wrapper/*.c)))
$(FUZZ)/fuzz_binding: $(BINDING_OBJECTS)

.PHONY: fuzz $(FUZZED:%=fuzz-%)
fuzz: $(FUZZED:%=fuzz-%) ## Fuzz each parser with libFuzzer for FUZZ_SECONDS
long-test-programs: $(FUZZED:%=$(FUZZ)/fuzz_%)

$(FUZZED:%=fuzz-%): fuzz-%: $(FUZZ)/fuzz_%
	@testbench/fuzz/fuzz.sh $(FUZZ) $* -max_total_time=$(FUZZ_SECONDS)

$(FUZZ)/%.o: %.c
	@mkdir -p $(@D)
	$(call step,CC)
	$(FUZZ_CC) $(PROJECT_CFLAGS) $(SIM_CFLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -c $< -o $@

$(FUZZED:%=$(FUZZ)/fuzz_%): $(FUZZ)/%: $(FUZZ)/testbench/fuzz/%.o $(FUZZ_OBJECTS)
	$(call step,LINK)
	$(FUZZ_CC) $(FUZZ_FLAGS) -fsanitize=fuzzer $^ -ljansson -lmpfr -lgmp -lz -lm -o $@

-include $(FUZZ_OBJECTS:.o=.d) $(BINDING_OBJECTS:.o=.d) $(FUZZED:%=$(FUZZ)/testbench/fuzz/fuzz_%.d)

# sim/z80 and sim/sat have their own programs and rules. What sim/cli shares goes into the library.
COMMAND_SOURCES := $(filter-out %options.c %/binding.c %/design_choice.c,$(wildcard sim/cli/*.c))
SIM_SOURCES := $(filter-out sim/z80/% sim/sat/%,$(wildcard sim/*/*.c))
SIM_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(COMMAND_SOURCES),$(SIM_SOURCES)))
SIM_CFLAGS = -D_GNU_SOURCE -Isim -Ic-model -I$(APU_BUILD)

# To link a program: $(SIM_LINK) OBJECTS $(SIM_LIBRARY) $(SIM_LIBS)
SIM_LIBRARY := $(BUILD)/libfpcosim.a
SIM_LINK = $(CXX) $(LDFLAGS)
SIM_LIBS = -ljansson -lmd -lmpfr -lgmp -lserialport -lz -lm -ldl -latomic -pthread $(LZ4)
# Newer Verilators write FST with the system's LZ4.
LZ4 = $(if $(wildcard $(shell $(VERILATOR) --getenv VERILATOR_ROOT)/include/fstcpp),-llz4)

FPCOSIM := $(BUILD)/fpcosim
all: $(FPCOSIM)

$(BUILD)/sim/%.o: sim/%.c
	@mkdir -p $(@D)
	$(call step,CC)
	$(CC) $(PROJECT_CFLAGS) $(SIM_CFLAGS) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/sim/report/wave_view.o: $(APU_BUILD)/am9511a_steps.inc

# --version ends in a digest of what the programs are made from, so it needs no git. The folders
# are prerequisites too, to notice a deleted file. An editor's backups have odd names.
VERSIONED := Makefile c-model python rtl scripts sim
find_versioned = find $(VERSIONED) \( -name '.*' -o -name __pycache__ -o -name '*[!-_.[:alnum:]]*' \) -prune -o
SOURCES_DIGEST = $(shell $(find_versioned) -type f -print | LC_ALL=C sort | xargs sha256sum | sha256sum | cut -c-12)
$(BUILD)/sim/support/version.o: $(shell $(find_versioned) -print)
%/sim/support/version.o: SIM_CFLAGS += -DFPCOSIM_VERSION='"$(VERSION)+$(SOURCES_DIGEST)"'
TIDY_FLAGS += -DFPCOSIM_VERSION='"$(VERSION)"'

# Other folders add their objects as prerequisites.
$(SIM_LIBRARY): $(SIM_OBJECTS) $(MODEL_OBJECTS)
	rm -f $@
	$(call step,AR)
	$(AR) rcs $@ $^

$(FPCOSIM): $(COMMAND_SOURCES:%.c=$(BUILD)/%.o) $(SIM_LIBRARY)
	$(call step,LINK)
	$(SIM_LINK) $^ $(SIM_LIBS) -o $@

.PHONY: run
run: $(FPCOSIM) ## Check the shipped vectors and fifteen million generated ones on the RTL
	$(FPCOSIM) diff $(sort $(wildcard testbench/vectors/*.vec* testbench/vectors/*/*.vec*))
	$(FPCOSIM) run

-include $(SIM_SOURCES:%.c=$(BUILD)/%.d)

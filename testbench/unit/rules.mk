# The C tests, and all the code under them, are built with ASan and UBSan.
SANITIZED := $(BUILD)/sanitized
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
UNIT_TESTS := $(patsubst %.c,$(SANITIZED)/%,$(wildcard testbench/unit/test_*.c))
UNIT_SUPPORT := $(filter-out testbench/unit/test_%,$(wildcard testbench/unit/*.c))
# The parts of sim that need no device.
SIM_UNDER_TEST := $(wildcard $(patsubst %,sim/%/*.c,support unit operation stimulus coverage apu vector)) \
    $(patsubst %,sim/%.c,sweep/sweep sweep/range sweep/product sweep/progression link/checksum link/judging \
    contract/tolerance) \
    $(patsubst %,sim/netlist/%.c,cover decide fanout faults find_vector formula graph input_list kernel \
    netlist program variants)
UNDER_TEST := $(patsubst %.c,$(SANITIZED)/%.o,$(MODEL_SOURCES) $(SIM_UNDER_TEST) $(UNIT_SUPPORT))

test-programs: $(UNIT_TESTS)

$(SANITIZED)/%.o: %.c
	@mkdir -p $(@D)
	$(call step,CC)
	$(CC) $(PROJECT_CFLAGS) $(SIM_CFLAGS) $(CPPFLAGS) $(SANITIZE) -c $< -o $@

$(SANITIZED)/libtested.a: $(UNDER_TEST) $(NETLIST_KERNELS)
	rm -f $@
	$(call step,AR)
	$(AR) rcs $@ $^

$(UNIT_TESTS): %: %.o $(SANITIZED)/libtested.a
	$(call step,LINK)
	$(CC) $(SANITIZE) $(LDFLAGS) $^ -lcmocka -lcadical -lstdc++ -lmpfr -lgmp -lz -lm -pthread -o $@

-include $(UNDER_TEST:.o=.d) $(UNIT_TESTS:=.d)

# Read after the makefile that Verilator wrote for a bench.
BENCH_NAME := $(VM_PREFIX:V%=%)
override OPT_GLOBAL := -O1

# One translation unit: the headers are read once, and eval() is inlined into the clock loop.
# The vectorizer only makes it slower, by packing one-bit stores.
bench.o: $(addprefix $(SOURCE_ROOT)/sim/dut/,verilated_bench.cpp bench.h bench_ports.h) \
    $(addprefix $(SOURCE_ROOT)/sim/unit/,pins.h words.h)
	printf '#include "%s.cpp"\n' $(VM_FAST) $(VM_SLOW) dut/verilated_bench > whole.cpp
	$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(OPTIMISE) -fno-tree-vectorize -DBENCH=$(BENCH_NAME) \
	    -I$(SOURCE_ROOT)/sim -I$(SOURCE_ROOT)/c-model/include -c whole.cpp -o $@

runtime.o: $(VK_GLOBAL_OBJS)
	$(LD) -r $^ -o $@

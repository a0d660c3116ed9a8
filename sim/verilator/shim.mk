# Builds design.so in a design's cache folder, after the makefile that Verilator wrote there.
# `data` links to our installed files, and `common` to what all designs share.
VERILATOR ?= verilator
COMPILE = $(CXX) $(CXXFLAGS) $(CPPFLAGS) -w -fPIC -fvisibility=hidden \
    $(addprefix -DVL_USER_,FATAL FINISH STOP STOP_MAYBE WARN) \
    -fno-tree-vectorize -fno-tree-slp-vectorize -Icommon -Icommon/view -Idata/sim -Idata/c-model/include -c
WITH_PRINT = -include data/sim/verilator/shim_print.h

# fpcosim has loaded the system's C++ library, which may be older than this compiler needs, as with
# conda's. So the design takes its own copy, unless the compiler has none to give.
STATIC_LIBRARY = $(filter /%,$(shell $(CXX) -print-file-name=libstdc++.a))
OWN_LIBRARY = -static-libstdc++ -Wl,--exclude-libs,ALL
FOREIGN_OBJECTS = $(addsuffix .o,$(wildcard foreign-*.c foreign-*.cpp))

design.so: whole.o $(FOREIGN_OBJECTS) $(addprefix common/,$(VK_GLOBAL_OBJS) view.o)
	$(CXX) -shared -Wl,-Bsymbolic,--wrap=fopen $(if $(STATIC_LIBRARY),$(OWN_LIBRARY)) \
	    $(LDFLAGS) $^ $(LDLIBS) -lz -pthread -o $@

# One translation unit: the headers are read once, and eval() is inlined into the clock loop.
DESIGN_SOURCES = $(addsuffix .cpp,$(VM_FAST) $(VM_SLOW))
UNDEFINED_VALUES = $(shell grep -lE 'Vxrand|VL_(MOD)?DIVS?_|^"' $(DESIGN_SOURCES) Vdesign_undriven.h)
whole.o: common/view/Vview.h common/headers$(OPTIMISE).h.gch
	printf '#include "%s"\n' headers$(OPTIMISE).h verilator/shim_undefined.h $(DESIGN_SOURCES) \
	    verilator/verilated_shim.cpp > whole.cpp
	$(COMPILE) $(OPTIMISE) -DHAS_UNDEFINED_VALUES=$(if $(UNDEFINED_VALUES),true,false) \
	    whole.cpp -o $@

# The C and C++ behind the design's DPI imports. Each of these files includes one of the user's.
COMPILE_C = $(CXX) -x c -I. -I$(VERILATOR_ROOT)/include/vltstd $(VM_USER_CFLAGS) -w -fPIC -c
foreign-%.c.o: foreign-%.c
	$(COMPILE_C) -O2 $< -o $@
foreign-%.cpp.o: foreign-%.cpp
	$(COMPILE) $(WITH_PRINT) -O2 $< -o $@

# All that they and their libraries hold, so that the cache can tell when it changes.
foreign.i:
	{ $(foreach file,$(wildcard foreign-*.c),$(COMPILE_C) -E -P $(file) &&) \
	    $(foreach file,$(wildcard foreign-*.cpp),$(COMPILE) $(WITH_PRINT) -E -P $(file) &&) \
	    cat /dev/null $(wildcard $(VM_USER_LDLIBS)); } > $@

# Reading Verilator's headers takes longer than compiling a small design, so it is done once.
# GCC can crash on a header that was precompiled at another level of optimisation.
common/headers%.h.gch:
	{ cat data/sim/verilator/shim_print.h && \
	    printf '#include "%s"\n' verilated.h verilated_syms.h verilated_fst_c.h; } > $(@:.gch=)
	$(COMPILE) $* -x c++-header $(@:.gch=) -o $@

common/view.o: common/view/Vview.h
	cd common/view && printf '#include "%s"\n' Vview*.cpp > whole.cpp
	$(COMPILE) $(WITH_PRINT) -O0 common/view/whole.cpp -o $@

common/view/Vview.h:
	$(VERILATOR) --cc --trace-fst --timescale 1ns/1ns -Wno-fatal -DHIDE_APU_VIEW --top-module bench \
	    --prefix Vview --Mdir $(@D) data/sim/dut/bench.sv data/sim/dut/pipeline_view.sv

common/%.o: $(VERILATOR_ROOT)/include/%.cpp
	$(COMPILE) $(WITH_PRINT) -O1 $< -o $@

.DELETE_ON_ERROR:

# Builds a design's library in its folder, after the makefile that Verilator wrote there.
# `data` links to our installed files, and `common` to what all designs share.
VERILATOR ?= verilator
COMPILE = $(CXX) $(CXXFLAGS) $(CPPFLAGS) -w -fPIC -fvisibility=hidden \
    $(addprefix -DVL_USER_,FATAL FINISH STOP STOP_MAYBE WARN) \
    -ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize \
    -Icommon -Icommon/view -Idata/sim -Idata/c-model/include -c
WITH_PRINT = -include data/sim/verilator/shim_print.h

# fpcosim has loaded the system's C++ library, which may be older than this compiler needs, as with
# conda's. So the design takes its own copy, unless the compiler has none to give.
STATIC_LIBRARY = $(filter /%,$(shell $(CXX) -print-file-name=libstdc++.a))
OWN_LIBRARY = -static-libstdc++ -Wl,--exclude-libs,ALL
FOREIGN_OBJECTS = $(addsuffix .o,$(wildcard foreign-*.c foreign-*.cpp))
RUNTIME = $(addprefix common/,$(VK_GLOBAL_OBJS) view.o)
OBJECTS = $(addsuffix /unit.o,$(UNITS))

library/design.so: $(OBJECTS) $(FOREIGN_OBJECTS) $(RUNTIME)
	$(CXX) -shared -Wl,-Bsymbolic,--wrap=fopen $(if $(STATIC_LIBRARY),$(OWN_LIBRARY)) \
	    $(LDFLAGS) $^ $(LDLIBS) -lz -pthread -o $@

# Each of the UNITS is a folder whose name ends in its level of optimisation.
$(OBJECTS):
	$(COMPILE) -$(lastword $(subst -, ,$(@D))) $(@D)/unit.cpp -o $@
	-$(if $(TERMINAL),printf '\r%d of %d parts' $$(ls $(OBJECTS) 2>/dev/null | wc -l) \
	    $(words $(OBJECTS)) > $(TERMINAL))

compiler.txt:
	$(file >options.txt,$(COMPILE) $(LDFLAGS))
	$(CXX) --version > $@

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

.PHONY: runtime
runtime: $(RUNTIME)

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

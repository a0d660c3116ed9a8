# python/fpcosim/prove/sat.py finds this program from where it lies itself.
SAT_PROGRAM := $(BUILD)/libexec/fpcosim/sat
all: $(SAT_PROGRAM)

$(SAT_PROGRAM): $(BUILD)/sim/sat/main.o
	@mkdir -p $(@D)
	$(call step,LINK)
	$(SIM_LINK) $^ -lcadical -o $@

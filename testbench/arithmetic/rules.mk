test-programs: ulx3s/bench/simulator/rtl

.PHONY: soak-arithmetic
soak-arithmetic: $(FPCOSIM) ## Check 100 million generated vectors on the arithmetic unit's RTL
	$(FPCOSIM) run arithmetic --dut rtl --count 100000000

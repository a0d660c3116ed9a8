DISTROS ?= trixie noble
DISTRO_ROOTS ?= $(BUILD)/distros-cache
DISTRO_TESTS ?= test-quick

.PHONY: test-distros
test-distros: dist ## As root: build and test on Debian 13 and Ubuntu 24.04, in roots from debootstrap
	testbench/distros/run.sh $(BUILD)/$(DIST).tar.gz '$(DISTRO_ROOTS)' '$(DISTRO_TESTS)' $(DISTROS)

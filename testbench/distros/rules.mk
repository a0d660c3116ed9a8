# Each root gets the source tarball, and runs `make setup run`, the tests, the README's example, a VHDL
# check and proofs. Roots are kept, so the next run builds only what has changed. DISTRO_TESTS=test is
# the whole suite, and DEBIAN_MIRROR and UBUNTU_MIRROR say where packages come from.
DISTROS ?= trixie noble
DISTRO_ROOTS ?= $(BUILD)/distros-cache
DISTRO_TESTS ?= test-quick

.PHONY: test-distros
test-distros: dist ## As root: build and test on Debian 13 and Ubuntu 24.04, in roots from debootstrap
	testbench/distros/run.sh $(BUILD)/$(DIST).tar.gz '$(DISTRO_ROOTS)' '$(DISTRO_TESTS)' $(DISTROS)

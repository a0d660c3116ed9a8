PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
PACKAGE_BUILD := $(BUILD)/package
MAN_PAGES := $(PACKAGE_BUILD)/fpcosim.1 $(PACKAGE_BUILD)/fpcosim-z80.1
DIST := fpcosim-$(VERSION)

# Through the environment, so that any character in a folder's name stays text.
install install-model install-z80: export INSTALL_ROOT = $(DESTDIR)$(PREFIX)
install install-model: export TO_LIB = $(DESTDIR)$(LIBDIR)
install-model: export PC_PREFIX = $(PREFIX)
install-model: export PC_LIBDIR = $(LIBDIR)
# The loader searches only the system's folders, and even /usr/local/lib only after ldconfig.
PC_RPATH = $(if $(filter /lib% /usr/lib%,$(firstword $(LIBDIR))),,-Wl,-rpath,$${libdir} )

.PHONY: install install-model install-z80 dist
install-model: model ## Install only libfpmodel, its headers and its DPI-C package
	$(call step,INSTALL,libfpmodel in $(INSTALL_ROOT))
	install -D -m 644 -t "$$INSTALL_ROOT/include/fpmodel" c-model/include/fpmodel/*.h
	install -D -m 644 -t "$$INSTALL_ROOT/share/fpcosim/dpi" c-model/dpi/*
	install -D -m 644 -t "$$INSTALL_ROOT/share/fpcosim/examples" examples/pi.c examples/dpi_bench.sv
	install -D -m 644 -t "$$TO_LIB" $(MODEL_LIBRARY) $(MODEL_SHARED)
	ln -sf $(notdir $(MODEL_SHARED)) "$$TO_LIB/$(MODEL_SONAME)"
	ln -sf $(MODEL_SONAME) "$$TO_LIB/libfpmodel.so"
	install -d "$$TO_LIB/pkgconfig"
	{ printf 'prefix=%s\nlibdir=%s\n' "$$PC_PREFIX" "$$PC_LIBDIR" | sed 's/[^[:alnum:]/=._+-]/\\&/g'; \
	    sed 's/@VERSION@/$(VERSION)/; s/@RPATH@/$(PC_RPATH)/' c-model/fpmodel.pc.in; } > "$$TO_LIB/pkgconfig/fpmodel.pc"
	chmod 644 "$$TO_LIB/pkgconfig/fpmodel.pc"

# $(call file_list,NAME,SOURCES) writes a list for -F, with the generated sources beside the others.
file_list = printf '%s\n' $(patsubst rtl/%,%,$(2:$(BUILD)/%=%)) > "$$INSTALL_ROOT/share/fpcosim/rtl/$(1).f"

install-z80: z80-library ## Install only the Z80 libraries, their header and start-up code, and aputest.com
	$(call step,INSTALL,the Z80 libraries in $(INSTALL_ROOT))
	install -D -m 644 -t "$$INSTALL_ROOT/share/fpcosim/z80" $(Z80_PRODUCTS) z80/cpm.s z80/include/apu.h

# The programs must still install where there is no compiler for the Z80.
HAS_SDCC := $(shell command -v $(SDCC))
install: $(if $(HAS_SDCC),install-z80) am9511-files
install: all install-model $(MAN_PAGES) ## Install under PREFIX (default /usr/local) and DESTDIR
	$(call step,INSTALL,fpcosim in $(INSTALL_ROOT))
	install -D -t "$$INSTALL_ROOT/bin" $(FPCOSIM) $(FPCOSIM_Z80)
	install -D -t "$$INSTALL_ROOT/libexec/fpcosim" $(SAT_PROGRAM)
	install -D -m 644 -t "$$INSTALL_ROOT/share/man/man1" $(MAN_PAGES)
	install -D -m 644 scripts/package/completion.bash "$$INSTALL_ROOT/share/bash-completion/completions/fpcosim"
	ln -sf fpcosim "$$INSTALL_ROOT/share/bash-completion/completions/fpcosim-z80"
	for file in $(DATA_FILES:$(DATA)/%=%); do \
	    install -D -m 644 $(DATA)/$$file "$$INSTALL_ROOT/share/fpcosim/$$file" || exit; done
	for file in $(filter-out %.mk,$(wildcard rtl/*/*)) scripts/am9511a_*.py environment.yml \
	    $$(find examples -type f); do install -D -m 644 $$file "$$INSTALL_ROOT/share/fpcosim/$$file" || exit; done
	install -D -m 644 -t "$$INSTALL_ROOT/share/fpcosim/am9511" $(AM9511_FILES)
	$(if $(HAS_SDCC),,echo "There is no $(SDCC), so the Z80 libraries are left out; 'make setup install' adds it." >&2)
	install -D -m 644 -t "$$INSTALL_ROOT/share/fpcosim/vectors" testbench/vectors/*.vec*
	install -D -m 644 -t "$$INSTALL_ROOT/share/fpcosim/vectors/arithmetic" testbench/vectors/arithmetic/*
	install -m 644 -t "$$INSTALL_ROOT/share/fpcosim/rtl/apu" $(APU_MEMORIES)
	$(call file_list,compare,$(RTL_COMPARE))
	$(call file_list,convert,$(RTL_CONVERT))
	$(call file_list,arithmetic,$(RTL_ARITHMETIC))
	$(call file_list,apu,$(RTL_APU))
	install -D -m 644 -t "$$INSTALL_ROOT/share/doc/fpcosim" $(wildcard *.md) LICENSE
	for file in $$(find docs -type f); do install -D -m 644 $$file "$$INSTALL_ROOT/share/doc/fpcosim/$$file" || exit; done
	find "$$INSTALL_ROOT/share/doc/fpcosim/docs" -name '*.md' -exec sed -E -i -f scripts/package/installed_links.sed {} +

$(PACKAGE_BUILD)/%.1: $(BUILD)/% scripts/package/man_page.py
	@mkdir -p $(@D)
	$(call step,MAN)
	$(PYTHON) -B scripts/package/man_page.py $< > $@

AM9511_FILES := $(BUILD)/am9511/am9511.c $(BUILD)/am9511/am9511.h

.PHONY: am9511-files
am9511-files: $(AM9511_FILES) ## Write the Am9511A model as one C file and one header

$(AM9511_FILES) &: scripts/join_am9511.py LICENSE \
    $(wildcard c-model/include/fpmodel/am9511*.h c-model/src/am9511/*.[ch])
	$(call step,GEN,$(AM9511_FILES))
	$(PYTHON) -B $< $(VERSION) $(@D)

DIST_FILES := .ci .github .clang-format .clang-tidy .gitignore LICENSE Makefile MANIFEST.in setup.py $(wildcard *.md *.toml *.yml) \
    c-model docs examples fpga python rtl scripts sim testbench z80
dist: ## Make a source tarball in the build folder
	@mkdir -p $(BUILD)
	$(call step,TAR,$(BUILD)/$(DIST).tar.gz)
	tar -czf $(BUILD)/$(DIST).tar.gz --sort=name --owner=0 --group=0 --exclude=__pycache__ \
	    --transform 's,^,$(DIST)/,' $(DIST_FILES)

long-test-programs: $(BUILD)/fusesoc-env/installed
$(BUILD)/fusesoc-env/installed: scripts/package/fusesoc-requirements.txt
	$(make_python_environment)

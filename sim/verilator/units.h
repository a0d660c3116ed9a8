/* Gathers a design's C++ files into translation units. A small design is one unit, so that the
 * headers are read once and eval() is inlined into the clock loop. A large one is many, which
 * compile in parallel and are cached one by one. */
#ifndef VERILATOR_UNITS_H
#define VERILATOR_UNITS_H

#include "support/long_text.h"
#include "verilator/build.h"

typedef struct {
    long_text includes; /* its C++ */
    digest contents;    /* of the generated files that those lines reach */
    size_t bytes;
    bool is_cold;  /* it runs only at power-on, or for a waveform */
    bool is_outer; /* it holds Verilator's top level, where the wrapper is */
} translation_unit;

typedef struct {
    translation_unit *at; /* the first has the shim */
    size_t count;
    bool has_undefined_values;
} unit_list;

/* Of the files that Verilator wrote, which are in `folder`. */
unit_list gather_units(design_build *build, const char *folder);
void free_units(unit_list *units);

#endif

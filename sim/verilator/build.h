/* One run's place in the cache, where a user's design is Verilated and compiled. */
#ifndef VERILATOR_BUILD_H
#define VERILATOR_BUILD_H

#include "support/cache.h"
#include "wrapper/wrapper.h"

typedef struct {
    const design_request *asked;
    word_vector paths;  /* owns the strings below */
    const char *data;   /* our installed files */
    const char *common; /* the kept forms of all designs, under this Verilator */
    const char *folder; /* this run's own */
    int lock;           /* on `folder`, or 0 */
    bool verilator_has_json;
    bool verilator_keeps_dead_code; /* under -O0 */
    unsigned jobs;                  /* the most compilers to run at once */

    const char *from_vhdl;      /* the Verilog that stands for the entity, or NULL */
    const char *why_no_netlist; /* NULL unless that has no logic, and only calls GHDL's simulator */
    word_vector passed_on;      /* the parameters that a list or --verilator sets with -G */
    bool has_old_names;         /* its .v files use names that SystemVerilog reserves */
    bool has_races;
    bool has_interfaces;
    const char *mends;         /* the file that lists the edits for the simulation, or NULL */
    bool keeps_indices;        /* Verilator could not read the edits to them */
    word_vector undriven;      /* MODULE, a tab and NAME, for each signal with an undriven bit */
    word_vector kept_outputs;  /* of a large design, which is kept apart from its wrapper */
    const char *settings_path; /* the .vlt file that names both of those */
    word_vector foreign;       /* the sources and libraries behind its DPI imports */
    wrapper wrapper;
    const char *wrapper_path;
    word_vector sources;    /* the files that Verilator read to elaborate it */
    word_vector files_read; /* by the tools, and by the design */
} design_build;

/* `build` starts as all zeros. */
bool open_build(const design_request *asked, design_build *build, problem *why);
void close_build(design_build *build);

/* The first step of open_build(), and all that python_command() needs. */
bool find_data(design_build *build, problem *why);

/* A path that lasts as long as the build. */
const char *path_in(design_build *build, const char *folder, const char *name);

/* The files that match a glob with braces, which is relative to `folder`. */
word_vector list_matches(const char *folder, const char *pattern);
void digest_matches(digest *sum, const char *folder, const char *pattern);

const char *verilator_program(void);

/* The start of a command that runs a module of python/fpcosim, such as "read.yosys.netlist_export".
 */
word_vector python_command(const design_build *build, const char *module);

#endif

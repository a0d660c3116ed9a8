/* A user's design, from what was said of it to a device that is ready to be checked. */
#ifndef CHECK_DESIGN_H
#define CHECK_DESIGN_H

#include "binding/bound_contract.h"
#include "report/verdict.h"
#include "verilator/build.h"

/* Starts as all zeros. */
typedef struct {
    design_build build;
    wiring wires;
    bound_contract bound;
    struct simulated_design *simulated;
    struct software *software;          /* in place of that and of the build, or NULL */
    unsigned latencies[MAX_DESIGN_OPS]; /* of each operation when it runs alone */
    unsigned slots; /* for operations in flight, that its harness is known to need */
    word_vector traced_ports;
    word_vector assumptions; /* sentences, which every claim lists in `assumes` */
} user_design;

/* Reads the design as far as its ports. One that `is_checked` may be refused for what it holds. */
bool read_design(const design_request *asked, bool is_checked, user_design *design, problem *why);

/* Wires it, and writes its wrapper. */
bool wrap_design(user_design *design, problem *why);

/* Compiles it, and makes it the verdict's device. The build then lists every file that it reads. */
bool start_design(verdict *result, user_design *design);

/* The same from the start, for C functions or a command. The files that it reads join `inputs`. */
struct software_request;
bool start_software(verdict *result, const design_request *asked,
                    const struct software_request *code, user_design *design, word_vector *inputs);

void free_design(user_design *design);

#endif

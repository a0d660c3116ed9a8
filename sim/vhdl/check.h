/* A VHDL design is its source. GHDL's netlist is far faster, so it stands in for as long as the two
 * give the same answers. For a design in Verilog, these functions do nothing. */
#ifndef VHDL_CHECK_H
#define VHDL_CHECK_H

#include "check/design.h"
#include "vhdl/difference.h"

typedef struct {
    const char *netlist_use; /* "prove", "sweep" or "grade"; or NULL */
    bool generates;          /* else only the user's own vectors are to be judged */
    uint64_t seed;
} vhdl_plan;

/* Starts as all zeros. */
typedef struct {
    verdict *result; /* NULL for Verilog */
    user_design *design;
    vhdl_plan plan;
    device_choice netlist, source;

    bool is_on_source;
    long_text cause;       /* why it is */
    uint64_t source_count; /* the default there */
    comparison found;      /* its `failing` steps are yet to be reported */
    bool is_past_suites, has_noted_undefined;

    double clocks_per_vector;
    uint64_t most_compared;
    step_list from_files;
    batch_listener grader; /* which the files would have had */
} vhdl_check;

/* After start_design(). Compares the two, and leaves one of them as the verdict's device. From now
 * on each failure of the netlist is run on the source too. */
bool begin_vhdl_check(vhdl_check *work, verdict *result, user_design *design, vhdl_plan plan);

/* Round the vector files, whose first lines are compared as well. */
void begin_vhdl_files(vhdl_check *work);
bool end_vhdl_files(vhdl_check *work);

/* The default count of generated vectors, or 0 for the usual one. */
uint64_t vhdl_count(const vhdl_check *work);

/* Reports a failure of the source that only the comparison met. False if nothing may follow, as
 * when the plan needs a netlist that is not the design. */
bool end_vhdl_suites(vhdl_check *work);

void free_vhdl_check(vhdl_check *work);

#endif

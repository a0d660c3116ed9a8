/* No file that `check` writes may cost one that the design reads. */
#ifndef VERILATOR_OUTPUTS_H
#define VERILATOR_OUTPUTS_H

#include "report/verdict.h"
#include "verilator/build.h"

/* verdict_begin(), except that a report is not yet written over a file that holds anything but a
 * report: the design may turn out to read it. */
bool begin_design_verdict(verdict *result, const settings *asked);

/* Call once the build lists the files read. It adds them to `inputs`, which become the verdict's.
 */
bool claim_outputs(verdict *result, const settings *asked, const design_build *build,
                   word_vector *inputs);

/* It replaces no file but an earlier wrapper. */
bool save_wrapper(const settings *asked, const design_build *build, const char *path, problem *why);

#endif

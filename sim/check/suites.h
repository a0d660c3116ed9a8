/* The vector files and the generated vectors that are run on a user's design. */
#ifndef CHECK_SUITES_H
#define CHECK_SUITES_H

#include "report/verdict.h"
#include "sweep/sweep.h"

/* From here on, the vectors that are checked count towards the verdict's coverage. */
void start_coverage(verdict *result);

/* Both are false after a problem or an interrupt. A `count` of 0 asks for the default. */
bool check_design_files(verdict *result, const word_vector *files);
bool check_generated(verdict *result, const unsigned *latencies, uint64_t count, uint64_t seed);

/* A bench has little room, so its traffic fills no deep queue, and its registers start at zero. The
 * usual vectors therefore run in simulation too, or `most` of them. They count only if one fails.
 */
bool check_beside_board(verdict *result, const unsigned *latencies, uint64_t most, uint64_t seed);

/* A sweep meets little traffic, or none. So some of its vectors are simulated again in the usual
 * traffic, and count only if one fails. There is a job for each operation. */
bool check_beside_sweeps(verdict *result, const unsigned *latencies, const sweep *jobs,
                         uint64_t seed);

/* The generated vectors on which two forms of a design must agree. NULL on failure. */
source *open_sample(const checked_operation *ops, size_t op_count, problem *why);

/* For a design whose races are ignored: a sample of vectors, on the build that has not run. */
void check_other_build(verdict *result);

#endif

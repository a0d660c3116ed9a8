/* What the host and a bitstream must agree on about a design and its binding. */
#ifndef BOARD_IDENTITY_H
#define BOARD_IDENTITY_H

#include "check/design.h"
#include "stimulus/block.h"

/* All but its result_bits, which only the compiled design can tell. */
bench_shape shape_of_bench(const design_contract *contract);

/* Those of harness.sv that follow from the contract, as in ".HOLD(1), ". */
text harness_parameters(const design_contract *contract);

/* A digest of the text that synthesis reads, the files that it opens, the wrapper and the contract.
 * It leaves out paths, and the tolerances, which the host sets for each run. `preprocessed` is the
 * path of that text. */
uint64_t identify_design(const design_build *build, const char *preprocessed, const wrapper *made,
                         const design_contract *contract);

#endif

/* Writes the sources of a bitstream: a user's design, and the bench round it. */
#ifndef BOARD_BENCH_H
#define BOARD_BENCH_H

#include "board/top.h"

/* For a design that has been started and probed. Writes two files in `folder`:
 *
 *   design.sv   the sources and the wrapper, as `verilator -E` gives them for synthesis
 *   bench.sv    bench_top, and all that it needs but fpcosim_top */
bool write_bench(user_design *design, bench_board board, const char *folder, uint64_t *identity,
                 problem *why);

/* The first of those alone. */
bool write_design_text(user_design *design, const char *path, problem *why);

#endif

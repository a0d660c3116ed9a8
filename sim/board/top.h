/* The module bench_top, which joins the bench of fpga/rtl to a design's wrapper. */
#ifndef BOARD_TOP_H
#define BOARD_TOP_H

#include "board/bench.h"
#include "stimulus/block.h"

void write_top(FILE *out, const user_design *design, bench_board board, const bench_shape *shape,
               uint64_t identity);

#endif

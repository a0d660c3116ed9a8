/* The module bench_top, which joins the bench of fpga/rtl to a design's wrapper. */
#ifndef BOARD_TOP_H
#define BOARD_TOP_H

#include "check/design.h"
#include "stimulus/block.h"

/* The defaults of bench_top's parameters. The identity depends on none of them. */
typedef struct {
    unsigned clock_hz, baud, leds_active_low;
} bench_board;

void write_top(FILE *out, const user_design *design, bench_board board, const bench_shape *shape,
               uint64_t identity);

#endif

/* --dut virtual-board: the logic of a design's bitstream in Verilator, behind its UART pins. */
#ifndef BOARD_VIRTUAL_H
#define BOARD_VIRTUAL_H

#include <limits.h>

#include "check/design.h"
#include "link/port.h"

typedef struct {
    bool is_synthesised;
    char file[PATH_MAX]; /* a whole bench_top to run in place of ours, or empty */
    uint64_t clock_hz, baud, latency_us, unplug_after;
    uint64_t fault_every[FAULT_KINDS];
} virtual_choice;

/* `options` are what follows the colon, or NULL. */
bool parse_virtual_choice(const char *options, virtual_choice *chosen, problem *why);

/* For the caller to free. NULL on failure. */
virtual_board *build_virtual_board(user_design *design, const virtual_choice *chosen, problem *why);

#endif

/* A board, real or virtual, as the device on which `check` runs a user's design. */
#ifndef BOARD_BOARD_H
#define BOARD_BOARD_H

#include "board/virtual.h"
#include "link/runs.h"

/* Starts as all zeros. */
typedef struct {
    const char *name; /* as --dut has it; NULL if there is no board */
    const char *port; /* NULL for the virtual one */
    virtual_choice simulated;

    virtual_board *running;
    bench_link link;
    uint16_t codes[MAX_DESIGN_OPS];
    text contents; /* which tells its stored sweeps from another board's */
    device_choice simulation;
    text design_name;
    bool (*confirm)(void *context, const step_list *sequence, const failure_kind *wanted);
} user_board;

bool names_a_board(const char *name);

/* `name` must outlive the board. */
bool choose_board(const char *name, user_board *board, problem *why);

/* Of generated vectors, or 0 for the usual count of a real board. */
uint64_t usual_count_on(const user_board *board);

/* Makes it the verdict's device, if it has this design and binding. Then call leave_board(),
 * whatever this gives. */
bool take_board(verdict *result, user_design *design, user_board *board);
void leave_board(verdict *result, user_board *board);

#endif

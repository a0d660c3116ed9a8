/* A user's design on a board, whose bench sim/board has opened. */
#include "dut/device.h"
#include "link/runs.h"
#include "support/digest.h"

static void *open_board(const device_choice *choice, unit which, problem *why) {
    (void)which, (void)why;
    return choice->board;
}

static void close_board(void *board) {
    (void)board;
}

static bool answer_on_board(void *board, const batch *steps, answers *given, problem *why) {
    return answer_over_line(board, steps, given, why);
}

static bench_link *link_of(void *board) {
    return board;
}

/* What passed in simulation, or on another board, says nothing of this one. */
static text identify(const device_choice *choice) {
    digest sum = {0};
    digest_string(&sum, choice->argument);
    digest_string(&sum, choice->simulation->type->fingerprint(choice->simulation).chars);
    return digest_text(sum);
}

const device_type board_device = {.name = "board",
                                  .single_threaded = true,
                                  .slowness = BOARD_SLOWNESS,
                                  .fingerprint = identify,
                                  .open = open_board,
                                  .close = close_board,
                                  .answer = answer_on_board,
                                  .link = link_of};

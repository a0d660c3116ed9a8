/* Runs vectors and blocks on a bench, through the settings of fpga/rtl/bench_runner.sv. */
#ifndef LINK_RUNS_H
#define LINK_RUNS_H

#include "link/checksum.h"
#include "link/session.h"
#include "stimulus/block.h"

/* How the design broke its protocol in a run. */
typedef enum { RUN_SOUND, RUN_UNDUE, RUN_WITHDRAWN, RUN_CHANGED, RUN_MOVED, RUN_HUNG } run_fault;

typedef struct bench_link {
    session *talk;
    board_identity identity;
    bench_shape shape;
    const design_contract *contract; /* NULL for our own units */
    const uint16_t *codes;           /* for each of its operations, the bench's number */
    uint8_t faults[BATCH_CAPACITY];  /* a run_fault for each step of the last batch */
} bench_link;

/* Sends each vector over the line, and fills in the answers and `faults`. */
bool answer_over_line(bench_link *board, const batch *steps, answers *given, problem *why);

typedef struct {
    uint8_t bytes[1 + sizeof(uint64_t)];
} block_reply;

/* Starts a block with the keys of `fresh`. `reply` is filled once the session has answered all that
 * has been submitted by now. */
bool send_block(bench_link *board, const block *made, const checksum *fresh, block_reply *reply,
                problem *why);

run_fault fault_in(const block_reply *reply);
uint64_t sum_in(const block_reply *reply);

/* The most vectors for one block: enough to hide its settings, and done within seconds. */
uint32_t longest_block(const bench_link *board);

#endif

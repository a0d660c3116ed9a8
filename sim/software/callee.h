/* The processes in which a user's functions run. A keeper forks one fresh callee after another, and
 * tells how each has ended. */
#ifndef SOFTWARE_CALLEE_H
#define SOFTWARE_CALLEE_H

#include <sys/types.h>

#include "software/software.h"

/* Vectors of one operation that follow one another. */
typedef struct {
    uint32_t op, count;
    uint64_t first; /* its step's number since power-on */
    size_t place;   /* of its columns, in `room` */
} call_run;

/* A request takes another batch while it has less than this, and the widest then still fits. */
enum { USUAL_ROOM = 1 << 15, MOST_RUNS = 2 * BATCH_CAPACITY };
enum { CALL_ROOM = USUAL_ROOM + BATCH_CAPACITY * (MAX_INPUT_WORDS + MAX_OUTPUT_WORDS + 1) };

/* Mapped in all of them. */
typedef struct {
    volatile size_t run, at; /* the vector in hand */
    text deed;               /* what the function has done wrong, if the callee could tell */
    size_t run_count;
    call_run runs[MOST_RUNS];
    wide room[CALL_ROOM];
} call_memory;

/* Finds the run's columns, and gives the place after them. */
size_t lay_out_run(call_memory *shared, const call_run *run, fpm_column *in, output_columns *out);

/* A request is one byte, and its reply an int: ANSWERED, or else the status with which the callee
 * has ended. */
enum { ANSWER_RUNS, END_CALLEE, ANSWERED = -1 };

/* For a child that has just been forked from `parent`. */
_Noreturn void keep_callees(const software *code, call_memory *shared, int channel, pid_t parent);

#endif

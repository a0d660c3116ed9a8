/* Stimulus that starts from the result. A family of cases chooses an aim, which is the exact result
 * before it is rounded, and the operation's solver finds operands that give it.
 *
 * Not every aim can be hit. A solver then comes near, and its operands are still valid ones. */
#ifndef STIMULUS_AIM_H
#define STIMULUS_AIM_H

#include <limits.h>

#include "stimulus/patterns.h"
#include "stimulus/whole.h"

enum { ANY_GAP = INT_MIN, BELOW_ALL_DIGITS = -(1 << 20), LONGEST_PATTERN = 120 };

/* A position is a power of two: the digit at position k is worth 2^k. The sign is left to chance.
 *
 *     power                 upper_end               lower_end
 *       1 . . . upper . . . . .  0 0 0 . . . lower . . .            */
typedef struct {
    int power;
    wide upper, lower;
    int upper_end, lower_end;

    int exact_below; /* where not all digits can be hit, those below here come first */
    int gap; /* how far below `power` a sum's lesser term starts; negative if terms cancel */
    bool from_subnormal; /* an operand should be subnormal */
} aim;

typedef struct task task;
typedef void solver(const task *work, const aim *wanted, random_state *random, wide operands[]);

enum { POWER_RANGES = 16 };
typedef struct {
    int least, most;
} power_range;

/* Two odd significands. Their product is 1 or -1, modulo 2^(precision + excess). */
enum { LONG_RUNS = 16 };
typedef struct {
    wide a, b;
    int excess;
} long_run;

struct task {
    const operation_formats *formats;
    layout grid; /* see grid_of() */
    int precision, operand_precision;
    int lowest, highest;              /* the powers that results usually have */
    power_range powers[POWER_RANGES]; /* for random_power() */
    long_run long_runs[2][LONG_RUNS]; /* for 1 and for -1, if the operation multiplies */
    solver *solve;                    /* NULL if the operation rounds nothing */
};

/* Mostly any usual power. Often one where the result is subnormal, or near an end. */
int random_power(const task *work, random_state *random);

/* Mostly the power of a subnormal number, or of one at the least or the greatest exponent. */
int telling_power(const layout *format, random_state *random);

/* The same for a result, which may also lie just outside the range. */
int telling_result_power(const task *work, random_state *random);

/* An exact result, which is a pattern with as many digits as the grid keeps at that power. */
aim random_aim(const task *work, int power, random_state *random);

/* Adds a digit to the upper part. */
static inline void append_digit(aim *wanted, bool digit) {
    wanted->upper = wanted->upper << 1 | digit;
    wanted->upper_end--;
}

/* Sets the lower part: `count` digits, of which all but the last 128 are zeros. */
static inline void append_tail(aim *wanted, wide digits, int count) {
    wanted->lower = digits;
    wanted->lower_end = wanted->upper_end - count;
}

/* How many digits the operation's exact result can have after the upper part. */
int tail_room(const task *work, const aim *wanted, random_state *random);

/* The digits from a position up, modulo 2^128. */
static inline wide digits_at(const aim *wanted, int position) {
    return shifted(wanted->upper, wanted->upper_end - position) |
           shifted(wanted->lower, wanted->lower_end - position);
}

/* The position of the lowest one. */
static inline int last_position(const aim *wanted) {
    return wanted->lower ? wanted->lower_end + trailing_zeros(wanted->lower)
                         : wanted->upper_end + trailing_zeros(wanted->upper);
}

#endif

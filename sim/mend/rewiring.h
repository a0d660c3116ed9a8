/* Another wiring of a compiled design, tried at its pins so that nothing is compiled again. */
#ifndef MEND_REWIRING_H
#define MEND_REWIRING_H

#include "check/design.h"
#include "operation/names.h"

enum { MOST_DELAY = 4, SWAPPED_OPERANDS = 3, ORDER_COUNT = 6 };

typedef enum { OF_VALID, OF_RESULT, OF_FLAGS, DELAY_COUNT } delayed_output;

/* Where the binding says operand i, it should say operand_orders[...][i]. The first is no change.
 */
extern const uint8_t operand_orders[ORDER_COUNT][SWAPPED_OPERANDS];

typedef struct {
    uint8_t delay[DELAY_COUNT];       /* more clocks of $past; with no out_valid, of latency */
    uint8_t flag_at[EXCEPTION_COUNT]; /* the bit that each flag now comes on */
    uint8_t code[FPM_ROUND_COUNT];    /* that `round` should have for each mode */
    uint8_t order[MAX_DESIGN_OPS];    /* by checked operation: a row of operand_orders */
} rewiring;

void start_rewiring(rewiring *none);

/* Flags as they would be read. */
uint8_t moved_flags(const uint8_t *flag_at, uint8_t given);

typedef struct {
    device_type type;
    const device_type *real;
    user_design *design;
    design_contract contract;
    checked_operation ops[MAX_DESIGN_OPS];
    rewiring now;
} rewired_design;

/* A device like `real`, but wired as rewire() last said. */
device_choice stand_between(rewired_design *between, user_design *design, device_choice real);

/* Takes effect at the next power-on. It overwrites the table of modes in the design's wrapper. */
void rewire(rewired_design *between, const rewiring *wanted);

#endif

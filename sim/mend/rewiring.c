#include "mend/rewiring.h"

#include <stdlib.h>

#include "contract/protocol.h"

const uint8_t operand_orders[ORDER_COUNT][SWAPPED_OPERANDS] = {{0, 1, 2}, {1, 0, 2}, {2, 0, 1},
                                                               {0, 2, 1}, {1, 2, 0}, {2, 1, 0}};

void start_rewiring(rewiring *none) {
    *none = (rewiring){.flag_at = {0, 1, 2, 3, 4}, .code = {0, 1, 2, 3, 4}};
}

uint8_t moved_flags(const uint8_t *flag_at, uint8_t given) {
    unsigned moved = 0;
    for (unsigned flag = 0; flag < EXCEPTION_COUNT; flag++)
        moved |= (given >> flag_at[flag] & 1U) << flag;
    return (uint8_t)moved;
}

typedef struct {
    const rewired_design *between;
    void *real;
    pins_out past[MOST_DELAY + 1]; /* by the clocks since */
} device;

static void *open_between(const device_choice *choice, unit which, problem *why) {
    const rewired_design *between = (const rewired_design *)choice->type;
    device_choice inner = *choice;
    inner.type = between->real;
    void *real = between->real->open(&inner, which, why);
    if (!real)
        return NULL;
    device *opened = allocate(sizeof *opened);
    *opened = (device){.between = between, .real = real};
    return opened;
}

static void close_between(void *handle) {
    device *running = handle;
    running->between->real->close(running->real);
    free(running);
}

static bool power_on(void *handle, uint32_t state, problem *why) {
    device *running = handle;
    memset(running->past, 0, sizeof running->past);
    return running->between->real->power_on(running->real, state, why);
}

/* As the wrapper's $past does. */
static void delay_outputs(device *running, uint32_t control, pins_out *out) {
    const rewiring *now = &running->between->now;
    pins_out *past = running->past;
    past[0] = *out;
    const pins_out *valid = &past[now->delay[OF_VALID]], *result = &past[now->delay[OF_RESULT]];
    out->result = result->result;
    out->result_high = result->result_high;
    out->tag = valid->tag;
    out->status = (out->status & PIN_IN_READY) | (valid->status & PIN_OUT_VALID) |
                  moved_flags(now->flag_at, (uint8_t)past[now->delay[OF_FLAGS]].status);
    if (!(control & PIN_STALL))
        memmove(past + 1, past, MOST_DELAY * sizeof *past);
    for (unsigned i = 0; control & (PIN_RESET | PIN_FLUSH) && i <= MOST_DELAY; i++)
        past[i].status &= ~(uint32_t)PIN_OUT_VALID;
}

static size_t clock_between(void *handle, const pins_in *in, pins_out *out, size_t cycles) {
    device *running = handle;
    const rewired_design *between = running->between;
    pins_in *swapped = allocate((cycles + 1) * sizeof *swapped);
    for (size_t i = 0; i < cycles; i++) {
        swapped[i] = in[i];
        const unsigned order = between->now.order[(in[i].control & PIN_CODE) % MAX_DESIGN_OPS];
        for (unsigned word = 0; order && word < SWAPPED_OPERANDS; word++)
            set_operand_word(&swapped[i], word, operand_word(&in[i], operand_orders[order][word]));
    }
    const size_t ran = between->real->clock(running->real, swapped, out, cycles);
    for (size_t i = 0; i < ran; i++)
        delay_outputs(running, in[i].control, &out[i]);
    free(swapped);
    return ran;
}

device_choice stand_between(rewired_design *between, user_design *design, device_choice real) {
    between->type = (device_type){.name = real.type->name,
                                  .open = open_between,
                                  .close = close_between,
                                  .power_on = power_on,
                                  .clock = clock_between};
    between->real = real.type;
    between->design = design;
    between->contract = design->bound.contract;
    between->contract.ops = memcpy(between->ops, design->bound.ops, sizeof between->ops);
    real.type = &between->type;
    real.contract = &between->contract;
    real.netlist_path = NULL;
    real.tries_opposites = false;
    return real;
}

void rewire(rewired_design *between, const rewiring *wanted) {
    between->now = *wanted;
    for (size_t i = 0; i < between->contract.op_count; i++) {
        const uint32_t op = between->ops[i].op;
        between->ops[i].latency = between->design->bound.ops[i].latency + wanted->delay[OF_VALID];
        if (takes_a_mode(op) && operation_of(op)->spec.round < FPM_ROUND_COUNT)
            set_round_code(&between->design->build.wrapper, i,
                           wanted->code[operation_of(op)->spec.round]);
    }
}

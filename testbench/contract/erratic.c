#include "contract/erratic.h"

#include <assert.h>
#include <stdlib.h>

#include "contract/protocol.h"
#include "operation/model.h"

typedef struct {
    answer right;
    const checked_operation *checked_op;
    uint16_t tag;
    uint64_t due;
} job;

typedef struct {
    const design_contract *contract;
    job jobs[ERRATIC_CAPACITY + 1];
    size_t count;
    uint64_t now;
    uint8_t accrued;
    bool must_stay;
} machine;

erratic_controls erratic;

static bool sometimes(unsigned chances) {
    return one_in(&erratic.random, chances);
}

static job job_of(const machine *self, const pins_in *in) {
    const checked_operation *one = &self->contract->ops[in->control & PIN_CODE];
    step line = {.op = one->op};
    for (unsigned i = 0; i < operands_of(one->op); i++)
        line.operand[i] = in->operand[i] & low_ones(operand_bits_of(one->op, i));
    return (job){model_answer(line), one, in->tag, self->now + one->latency};
}

/* Near the edges of what each tolerance lets pass. */
static uint64_t spoilt(uint64_t value, unsigned bits) {
    switch (random_below(&erratic.random, 16)) {
    case 0:
    case 1:
    case 2:
        return value + random_below(&erratic.random, 7) - 3;
    case 3:
        return value ^ 1ULL << random_below(&erratic.random, bits);
    case 4:
        return (value ^ 1ULL << (bits - 1)) + random_below(&erratic.random, 3);
    case 5:
        return random_bits(&erratic.random);
    default:
        return value;
    }
}

static pins_out answer_to(const machine *self, const job *one) {
    const unsigned bits = result_bits_of(one->checked_op->op);
    const uint64_t own = (uint64_t)low_ones(bits);
    assert(bits);
    const uint64_t value = spoilt((uint64_t)one->right.value, bits) & own;
    const upper_rule upper = one->checked_op->upper;
    const uint64_t above = upper == UPPER_ANY || sometimes(8) ? random_bits(&erratic.random)
                           : upper == UPPER_ONES || (upper == UPPER_SIGN && value >> (bits - 1))
                               ? UINT64_MAX
                               : 0;
    const unsigned flags = (one->right.status | self->accrued) ^
                           (sometimes(8) ? 1U << random_below(&erratic.random, 5) : 0);
    const unsigned tag = one->tag ^ (sometimes(16) ? 1U << random_below(&erratic.random, 4) : 0);
    return (pins_out){(value | (above & ~own)) & (uint64_t)low_ones(one->checked_op->result_bits),
                      0,
                      flags & FPM_STATUS_FLAGS,
                      (uint16_t)tag,
                      0,
                      NULL};
}

/* jobs[count] is what is offered. */
static pins_out choose_outputs(const machine *self, bool is_offered) {
    const design_contract *contract = self->contract;
    const bool is_ready = self->count < ERRATIC_CAPACITY && !sometimes(4);
    const size_t known = self->count + (is_offered && is_ready);
    pins_out out =
        answer_to(self, &self->jobs[contract->tag_bits ? random_below(&erratic.random, known) : 0]);
    if (known ? sometimes(2) : erratic.idles_valid || sometimes(8))
        out.status |= PIN_OUT_VALID;
    out.status |= is_ready ? PIN_IN_READY : 0;
    return out;
}

static void remove_job(machine *self, size_t index) {
    if (self->contract->accrues)
        self->accrued |= self->jobs[index].right.status;
    memmove(self->jobs + index, self->jobs + index + 1, (--self->count - index) * sizeof(job));
}

static void move(machine *self, const pins_in *in, pins_out out) {
    const design_contract *contract = self->contract;
    const bool is_timed = !contract->protocol->reads_valid;
    const size_t before = self->count;
    self->count += in->control & PIN_IN_VALID && (is_timed || out.status & PIN_IN_READY);
    const bool gives = is_timed ? self->jobs[0].due == self->now
                                : out.status & PIN_OUT_VALID && in->control & PIN_OUT_READY;
    for (size_t i = 0;
         gives && i < (contract->protocol == protocol_named("hold") ? before : self->count); i++)
        if (!contract->tag_bits || self->jobs[i].tag == out.tag) {
            remove_job(self, i);
            break;
        }
    self->now++;
}

static size_t clock_once(void *device, const pins_in *in, pins_out *out, size_t cycles) {
    (void)cycles;
    machine *self = device;
    self->jobs[self->count] = job_of(self, in);
    if (!self->must_stay || sometimes(8))
        erratic.shown = choose_outputs(self, in->control & PIN_IN_VALID);
    if (erratic.is_dead)
        erratic.shown = (pins_out){0};
    if (self->count == ERRATIC_CAPACITY)
        erratic.shown.status &= ~(uint32_t)PIN_IN_READY;
    *out = erratic.shown;
    self->must_stay =
        in->control & PIN_STALL || (out->status & PIN_OUT_VALID && !(in->control & PIN_OUT_READY));
    if (in->control & PIN_FLUSH && self->count && sometimes(2))
        remove_job(self, 0);
    if (in->control & (PIN_RESET | PIN_WAKING))
        self->accrued = 0;
    if (in->control & (PIN_RESET | PIN_WAKING | PIN_FLUSH))
        self->count = 0;
    else if (!(in->control & PIN_STALL))
        move(self, in, *out);
    return 1;
}

static void *open_machine(const device_choice *choice, unit which, problem *why) {
    (void)which, (void)why;
    machine *self = allocate(sizeof *self);
    self->contract = choice->contract;
    return self;
}

const device_type erratic_device = {
    .name = "erratic", .open = open_machine, .close = free, .clock = clock_once};

#include "lockstep/results.h"

#include "contract/protocol.h"
#include "contract/tolerance.h"
#include "lockstep/failure_kind.h"

enum { HANDSHAKE = PIN_OUT_VALID | PIN_IN_READY };

/* Leaves what it finds in `both->judged`. */
static bool accepts(pair *both, const checked_operation *checked_op, size_t index,
                    const answer *model, const pins_out *out, answer *given) {
    step line;
    if (operation_of(checked_op->op)->lanes)
        read_step(both->steps, index, &line);
    read_pins(out, given);
    accept_answer(checked_op, &line, model, given, &both->judged);
    return both->judged.right && both->judged.right_above;
}

static void note_largest_error(outcome *result, size_t index, const acceptance *found,
                               const answer *given, unsigned bits) {
    answer *kept = &result->largest_error_answer;
    result->largest_error = found->error;
    result->largest_error_step = index;
    start_answer(kept, 0, result->model.status[index]);
    kept->more_words = found->given.more_words;
    for (unsigned word = 0; word <= kept->more_words; word++)
        kept->words[word] = word_of(given, word) & ones_in_word(bits, word);
}

typedef struct {
    step_fate fate;
    bool used[MAX_WAIVERS]; /* only if the operation has waivers */
} ruling;

/* A wrong value would hide wrong bits above it, so those are judged beside the value as given. */
static step_fate fate_under_waivers(const pair *both, const checked_operation *checked_op,
                                    const answer *model, const answer *given, bool *used) {
    const acceptance *found = &both->judged;
    if (!found->right && !is_all_waived(checked_op, STEP_WRONG, model, &found->given, used))
        return STEP_WRONG;
    return is_right_above(checked_op, given) ||
                   is_all_waived(checked_op, STEP_WRONG_UPPER, model, given, used)
               ? STEP_WAIVED
               : STEP_WRONG_UPPER;
}

static void rule_on(pair *both, const checked_operation *checked_op, size_t index,
                    const answer *model, const pins_out *out, answer *given, ruling *made) {
    if (accepts(both, checked_op, index, model, out, given))
        return;
    if (checked_op->waived && made->fate == STEP_PASSED)
        memset(made->used, false, sizeof made->used);
    made->fate = checked_op->waived ? fate_under_waivers(both, checked_op, model, given, made->used)
                 : both->judged.right ? STEP_WRONG_UPPER
                                      : STEP_WRONG;
}

/* A step that has failed stays failed, and one that runs twice counts once. */
static void note_waived(outcome *result, size_t index, const bool *used) {
    const bool is_new = result->fate[index] == STEP_PASSED;
    if (has_failed(result, index))
        return;
    result->fate[index] = STEP_WAIVED;
    result->waived += is_new;
    for (size_t i = 0; i < MAX_WAIVERS; i++)
        result->by_waiver[i] += used[i] & (is_new | !result->by_waiver[i]);
}

/* A result with undefined bits is right only if it is so with them as 0 and as 1. */
pins_out take_design_result(pair *both, size_t index, uint64_t cycle, pins_out *out) {
    outcome *result = &both->result;
    const checked_operation *checked_op =
        find_checked_op(both->choice.contract, both->steps->op[index]);
    const uint32_t handshake = out->status & HANDSHAKE;
    const bool is_undefined = out->status & PIN_UNDEFINED;
    acceptance *found = &both->judged;
    answer model, given;
    ruling made;
    made.fate = STEP_PASSED;
    read_answer(&result->model, index, &model);
    rule_on(both, checked_op, index, &model, out, &given, &made);
    if (made.fate < STEP_WRONG && is_undefined) {
        *out = both->choice.type->with_ones(both->device);
        rule_on(both, checked_op, index, &model, out, &given, &made);
    }
    const bool passes = made.fate < STEP_WRONG;
    if (made.fate == STEP_WAIVED)
        note_waived(result, index, made.used);
    set_answer(&result->device, index, &found->given);
    if (both->contract->measures_errors)
        set_answer(&result->as_given, index, &given);
    out->status = found->given.status | handshake | (is_undefined && !passes ? PIN_UNDEFINED : 0);
    found->port.status = model.status;
    pins_out wanted = answer_pins(&found->port, handshake);
    wanted.tag = out->tag;
    if (!passes)
        note_difference(result, cycle, index, made.fate, wanted, *out);
    if (found->error > result->largest_error)
        note_largest_error(result, index, found, &given, result_bits_of(checked_op->op));
    return wanted;
}

uint8_t strictest_flags(const design_contract *contract) {
    uint8_t flags = contract->protocol->predicts_pins ? FPM_STATUS_FLAGS | FPM_STATUS_TRAP : 0;
    for (size_t i = 0; i < contract->op_count; i++)
        flags |= judged_flags(&contract->ops[i]);
    return flags;
}

bool zeros_above_pass(const design_contract *contract) {
    for (size_t i = 0; i < contract->op_count; i++) {
        const checked_operation *one = &contract->ops[i];
        if (one->upper > UPPER_ZERO && one->result_bits > result_bits_of(one->op))
            return false;
    }
    return true;
}

static void examine_result(pair *both, size_t index) {
    outcome *result = &both->result;
    const uint64_t cycle = both->steps_before + index;
    answer right, given;
    read_answer(&result->model, index, &right);
    read_answer(&result->device, index, &given);
    pins_out model = answer_pins(&right, HANDSHAKE), device = answer_pins(&given, HANDSHAKE);
    if (!both->contract->protocol->predicts_pins)
        model = take_design_result(both, index, cycle, &device);
    else if (!same_pins(model, device))
        note_difference(result, cycle, index, STEP_WRONG, model, device);
    if (both->watch && both->unit != UNIT_APU) {
        wide room[MAX_INPUT_WORDS];
        pins_in in = {.more = room};
        load_pins(both, index, 1, PIN_IN_VALID | PIN_OUT_READY, &in);
        show_cycle(both, (watched_cycle){.cycle = cycle,
                                         .in = in,
                                         .model = model,
                                         .device = device,
                                         .offered = index,
                                         .shown = index});
    }
}

/* Flags that no operation checks become the model's. */
static void fill_in_open_flags(outcome *result, uint8_t checked) {
    for (size_t i = 0, count = result->steps_run; i < count; i++)
        result->device.status[i] =
            (result->device.status[i] & checked) | (result->model.status[i] & ~checked);
}

static inline bool are_the_same(const outcome *result, size_t at, size_t count) {
    const answers *model = &result->model, *device = &result->device;
    for (unsigned i = 0; i < model->more_words; i++)
        if (memcmp(model->more[i] + at, device->more[i] + at, count * sizeof(wide)) != 0)
            return false;
    return !memcmp(model->low + at, device->low + at, count * sizeof *model->low) &&
           !memcmp(model->status + at, device->status + at, count) &&
           (!model->has_high ||
            !memcmp(model->high + at, device->high + at, count * sizeof *model->high));
}

step_fate fate_of_fault(run_fault fault) {
    static const step_fate fates[] = {STEP_PASSED, STEP_UNDUE, STEP_WITHDRAWN, STEP_CHANGED,
                                      STEP_MOVED};
    return fault < COUNT_OF(fates) ? fates[fault] : STEP_UNANSWERED;
}

/* What such a vector answered means nothing. A skipped one need not answer at all. */
static void note_board_faults(pair *both, const uint8_t *faults) {
    outcome *result = &both->result;
    for (size_t i = 0; i < result->steps_run; i++) {
        if (!faults[i] || !is_vector(both->steps->op[i]) || result->fate[i] == STEP_SKIPPED)
            continue;
        answer right;
        read_answer(&result->model, i, &right);
        set_answer(&result->device, i, &right);
        const uint32_t shown =
            faults[i] == RUN_UNDUE || faults[i] == RUN_CHANGED || faults[i] == RUN_MOVED
                ? HANDSHAKE
                : PIN_IN_READY;
        note_difference(result, both->steps_before + i, i, fate_of_fault(faults[i]),
                        answer_pins(&right, faults[i] == RUN_UNDUE ? PIN_IN_READY : HANDSHAKE),
                        answer_pins(&right, shown));
    }
}

bool check_results(pair *both, problem *why) {
    enum { STRIDE = 128 };
    outcome *result = &both->result;
    start_answers(&result->device);
    if (!both->choice.type->answer(both->device, both->steps, &result->device, why))
        return false;
    if (result->model.has_high || result->device.has_high) {
        use_high_answers(&result->model);
        use_high_answers(&result->device);
    }
    use_more_answers(&result->model, result->device.more_words, both->steps->count);
    use_more_answers(&result->device, result->model.more_words, both->steps->count);
    if (!both->contract->protocol->predicts_pins)
        fill_in_open_flags(result, strictest_flags(both->contract));
    if (both->choice.type->link)
        note_board_faults(both, both->choice.type->link(both->device)->faults);
    const bool may_hurry = !both->watch && zeros_above_pass(both->contract);
    for (size_t at = 0; at < result->steps_run; at += STRIDE) {
        const size_t count = result->steps_run - at < STRIDE ? result->steps_run - at : STRIDE;
        if (may_hurry && are_the_same(result, at, count))
            continue;
        for (size_t i = at; i < at + count; i++)
            if (!(may_hurry && are_the_same(result, i, 1)) &&
                !is_pipe_directive(both->steps->op[i]) && result->fate[i] != STEP_SKIPPED)
                examine_result(both, i);
    }
    return true;
}

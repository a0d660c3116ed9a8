#include "lockstep/monitor.h"

#include "contract/tolerance.h"
#include "lockstep/results.h"

enum { HANDSHAKE = PIN_OUT_VALID | PIN_IN_READY, ABANDONING = PIN_RESET | PIN_WAKING | PIN_FLUSH };

enum { STATUS = FPM_STATUS_FLAGS | FPM_STATUS_TRAP };

/* A result too many is put down to a reset or a flush that came this few clocks before. */
enum { SOON = 64 };

void start_monitor(monitor *pins, pair *both) {
    const design_contract *contract = both->contract;
    pins->both = both;
    pins->protocol = protocol_of(contract);
    pins->past = (history){.last_answered = NO_STEP};
    pins->state = (protocol_state){.contract = contract,
                                   .latency = contract->op_count ? contract->ops[0].latency
                                                                 : contract->latency,
                                   .board = &pins->board};
    start_scoreboard(&pins->board, contract->tag_bits);
    pins->may_stream = zeros_above_pass(contract) && !contract->accrues;
    const bool shows_handshake = pins->protocol->reads_valid || pins->protocol->predicts_pins;
    pins->compared_status =
        strictest_flags(contract) | (shows_handshake ? HANDSHAKE : 0) | PIN_UNDEFINED;
}

static const checked_operation *terms_of(const monitor *pins, size_t index) {
    return find_checked_op(pins->state.contract, pins->both->steps->op[index]);
}

bool leaves_stall_open(const monitor *pins, size_t index) {
    return terms_of(pins, index)->open_stall;
}

static void fail(monitor *pins, size_t index, step_fate fate, pins_out model, pins_out device) {
    note_difference(&pins->both->result, pins->both->cycles_run, index, fate, model, device);
}

/* Of our own units the model predicts each pin, even while no result shows. */
static pins_out compare_every_pin(monitor *pins, size_t offered, size_t shown, uint32_t handshake,
                                  pins_out out) {
    outcome *result = &pins->both->result;
    const bool due = handshake & PIN_OUT_VALID, came = out.status & PIN_OUT_VALID;
    const pins_out wanted =
        due ? narrow_pins(result->model.low[shown], result->model.status[shown] | handshake)
            : narrow_pins(0, handshake);
    if (same_pins(wanted, out))
        return wanted;
    const bool is_wrong =
        due && (wanted.result != out.result || (wanted.status ^ out.status) & STATUS);
    if (due && !has_failed(result, shown))
        set_value(&result->device, shown, out.result, out.status & STATUS);
    fail(pins, due ? shown : offered,
         due != came ? (due ? STEP_UNANSWERED : STEP_UNDUE)
         : is_wrong  ? STEP_WRONG
                     : STEP_WRONG_PIN,
         wanted, out);
    return wanted;
}

/* A result that answers nothing is read as the wrapper shows it. */
static const checked_operation *shown_op(const monitor *pins, size_t shown, const pins_in *in) {
    return shown == NO_STEP ? &pins->state.contract->ops[in->shown_code] : terms_of(pins, shown);
}

static bool shows_the_same(const monitor *pins, const checked_operation *checked_op, pins_out one,
                           pins_out other) {
    const unsigned bits =
        checked_op->upper == UPPER_ANY ? result_bits_of(checked_op->op) : checked_op->result_bits;
    for (unsigned word = 0; word < words_for(bits); word++)
        if ((result_word(&one, word) ^ result_word(&other, word)) & ones_in_word(bits, word))
            return false;
    return !((one.status ^ other.status) & judged_flags(checked_op)) &&
           (!pins->board.tag_bits || one.tag == other.tag);
}

/* A result that was not taken must still be there. */
static void check_waiting_result(monitor *pins, pins_out out) {
    const history *past = &pins->past;
    if (!past->is_waiting || past->waiting_op->open_stall)
        return;
    pins_out wanted = past->waiting;
    wanted.status = (wanted.status & ~(uint32_t)PIN_IN_READY) | (out.status & PIN_IN_READY);
    if (!(out.status & PIN_OUT_VALID))
        fail(pins, past->waiting_step, STEP_WITHDRAWN, wanted, out);
    else if (!shows_the_same(pins, past->waiting_op, wanted, out))
        fail(pins, past->waiting_step, STEP_CHANGED, wanted, out);
}

static bool same_inputs(const monitor *pins, const pins_in *one, const pins_in *other) {
    const size_t more = more_pin_words(pins->both) * sizeof(wide);
    return !memcmp(one, other, offsetof(pins_in, more)) &&
           (!more || !memcmp(one->more, other->more, more));
}

/* With `stall` high and the same inputs, the outputs must be the same too. */
static void check_stillness(monitor *pins, size_t offered, size_t shown, const pins_in *in,
                            pins_out out) {
    history *past = &pins->past;
    if (past->was_frozen && same_inputs(pins, in, &past->frozen_in) &&
        ((out.status ^ past->frozen_out.status) & PIN_OUT_VALID ||
         (out.status & PIN_OUT_VALID &&
          !shows_the_same(pins, shown_op(pins, shown, in), past->frozen_out, out))))
        fail(pins, shown == NO_STEP ? offered : shown, STEP_MOVED, past->frozen_out, out);
    past->frozen_in = keep_inputs(in, pin_words(pins->both), pins->frozen_in_room);
    past->frozen_out = keep_outputs(out, pins->frozen_room);
}

static pins_out refuse_result(monitor *pins, size_t blamed, pins_out out) {
    const history *past = &pins->past;
    const uint32_t after = pins->state.now - past->abandoned_at < SOON ? past->abandoned_by : 0;
    pins_out wanted = out;
    wanted.status &= ~(uint32_t)PIN_OUT_VALID;
    fail(pins, blamed,
         after & PIN_FLUSH                  ? STEP_UNDUE_AFTER_FLUSH
         : after & (PIN_RESET | PIN_WAKING) ? STEP_UNDUE_AFTER_RESET
         : pins->board.tag_bits             ? STEP_UNKNOWN_TAG
                                            : STEP_UNDUE,
         wanted, out);
    return wanted;
}

/* What a flush dropped may have raised its flags first. Once seen, those must stay too. A result
 * that fails is reported against all that should have built up. */
static pins_out take_accrued_result(monitor *pins, size_t index, pins_out *out) {
    history *past = &pins->past;
    outcome *result = &pins->both->result;
    const uint8_t own = result->model.status[index];
    past->accrued |= (own | (out->status & past->may_have_accrued)) & FPM_STATUS_FLAGS;
    if (has_failed(result, index))
        return *out;
    if ((out->status ^ past->accrued) & judged_flags(terms_of(pins, index)))
        result->model.status[index] = own | past->accrued;
    else
        out->status = (out->status & ~(uint32_t)FPM_STATUS_FLAGS) | (own & FPM_STATUS_FLAGS);
    const pins_out wanted = take_design_result(pins->both, index, pins->both->cycles_run, out);
    if (result->fate[index] == STEP_WAIVED) { /* later results build on the flags that it left */
        const uint8_t differing = (out->status ^ result->model.status[index]) & FPM_STATUS_FLAGS;
        past->accrued ^= differing;
        past->flags_taken |= differing;
        result->model.status[index] = own;
    }
    return wanted;
}

static void follow_flags(monitor *pins, size_t taken, uint32_t control) {
    history *past = &pins->past;
    if (control & (PIN_RESET | PIN_WAKING))
        past->accrued = past->may_have_accrued = past->flags_taken = 0;
    else if (taken != NO_STEP)
        past->flags_taken |= pins->both->result.model.status[taken];
    if (control & PIN_FLUSH)
        past->may_have_accrued = past->flags_taken;
}

/* Returns the pins that the design should show. */
static pins_out judge_design(monitor *pins, size_t offered, size_t shown, const pins_in *in,
                             pins_out *out) {
    history *past = &pins->past;
    const bool valid = out->status & PIN_OUT_VALID, ready = in->control & PIN_OUT_READY;
    check_waiting_result(pins, *out);
    past->is_waiting = valid && !ready;
    past->waiting_step = shown == NO_STEP ? offered : shown;
    past->waiting_op = past->is_waiting ? shown_op(pins, shown, in) : NULL;
    if (past->is_waiting)
        past->waiting = keep_outputs(*out, pins->waiting_room);
    if (!valid || !ready)
        return *out;
    if (shown == NO_STEP)
        return refuse_result(pins, past->last_answered == NO_STEP ? offered : past->last_answered,
                             *out);
    const pins_out wanted =
        pins->state.contract->accrues
            ? take_accrued_result(pins, shown, out)
            : take_design_result(pins->both, shown, pins->both->cycles_run, out);
    if (past->was_starved && !leaves_stall_open(pins, shown))
        fail(pins, shown, STEP_WAITS_FOR_READY, wanted, *out);
    return wanted;
}

bool observe_cycle(monitor *pins, size_t offered, const pins_in *in, pins_out out) {
    history *past = &pins->past;
    scoreboard *board = &pins->board;
    const uint32_t handshake = pins->protocol->handshake(&pins->state, in, out.status);
    const bool frozen = in->control & PIN_STALL, moves = !(in->control & (ABANDONING | PIN_STALL));
    const bool taken = moves && in->control & PIN_IN_VALID && handshake & PIN_IN_READY;
    const bool was_empty = !board->count;
    if (taken)
        add_flight(board,
                   (flight){(uint16_t)offered, in->tag, in->control & PIN_CODE, pins->state.now});
    const size_t age = handshake & PIN_OUT_VALID ? find_flight(board, out.tag) : NOT_IN_FLIGHT;
    const size_t shown = age == NOT_IN_FLIGHT ? NO_STEP : flight_at(board, age)->step;
    const bool answered = moves && shown != NO_STEP && in->control & PIN_OUT_READY;

    pins_out wanted;
    if (pins->protocol->predicts_pins) {
        wanted = compare_every_pin(pins, offered, shown, handshake, out);
    } else {
        out.status = (out.status & ~(uint32_t)HANDSHAKE) | handshake;
        /* An offer that a starved design takes, and does not answer at once, was owed nothing. */
        past->was_starved &= !(taken && was_empty && !answered);
        if (frozen)
            check_stillness(pins, offered, shown, in, out);
        wanted = moves ? judge_design(pins, offered, shown, in, &out) : out;
    }

    if (pins->state.contract->accrues)
        follow_flags(pins, taken ? offered : NO_STEP, in->control);
    if (answered) {
        past->last_answered = shown;
        past->last_latency = pins->state.now - remove_flight(board, age).taken_at;
        past->answers_at_once |= !past->last_latency;
        past->was_starved = false;
    }
    if (in->control & ABANDONING) {
        past->is_waiting = past->was_starved = false;
        past->abandoned_by = in->control & ABANDONING;
        past->abandoned_at = pins->state.now;
    }
    past->waited = taken || answered ? 0 : past->waited + (moves && in->control & PIN_OUT_READY);
    past->was_frozen = frozen && !(in->control & ABANDONING);
    if (pins->both->watch)
        show_cycle(pins->both,
                   (watched_cycle){.cycle = pins->both->cycles_run,
                                   .in = *in,
                                   .model = wanted,
                                   .device = out,
                                   .offered = in->control & PIN_IN_VALID ? offered : NO_STEP,
                                   .shown = shown});
    pins->state.now += !frozen;
    pins->both->cycles_run++;
    return taken;
}

/* The steps just before `next`, and no others, are in flight, and were taken clock after clock. */
static bool is_flowing(monitor *pins, size_t next) {
    const size_t depth = pins->board.count;
    if (pins->past.is_waiting || pins->past.was_starved ||
        (pins->protocol->is_fixed && depth != pins->state.latency))
        return false;
    for (size_t age = 0; age < depth; age++) {
        const flight *one = flight_at(&pins->board, age);
        if (one->step + depth != next + age ||
            (pins->protocol->is_fixed && one->taken_at + depth != pins->state.now + age))
            return false;
    }
    return true;
}

/* How many of the first `count` results have the right later words. */
static size_t count_right_in_full(const answers *model, size_t first, const pins_out *out,
                                  size_t count) {
    for (unsigned word = 0; word < out->more_words; word++)
        for (size_t i = 0; i < count; i++)
            if (out[i].more[word] != (word < model->more_words ? model->more[word][first + i] : 0))
                count = i;
    return count;
}

size_t stream_cycles(monitor *pins, size_t first, const pins_out *out, size_t count) {
    if (!pins->may_stream || pins->both->watch || !is_flowing(pins, first))
        return 0;
    const answers *model = &pins->both->result.model;
    const size_t depth = pins->board.count, shown = first - depth;
    const uint32_t compared = pins->compared_status;
    size_t passed = 0;
    while (passed < count && out[passed].result == model->low[shown + passed] &&
           out[passed].result_high == (model->has_high ? model->high[shown + passed] : 0) &&
           !((out[passed].status ^ (model->status[shown + passed] | HANDSHAKE)) & compared))
        passed++;
    passed = count_right_in_full(model, shown, out, passed);
    if (!passed)
        return 0;
    for (size_t age = 0; age < depth; age++) {
        const size_t index = shown + passed + age;
        const uint32_t code =
            device_code(pins->both->choice.contract, pins->both->steps->op[index]);
        *flight_at(&pins->board, age) = (flight){(uint16_t)index, 0, (uint16_t)code,
                                                 flight_at(&pins->board, age)->taken_at + passed};
    }
    pins->past.waited = 0;
    pins->past.was_frozen = false;
    pins->past.last_answered = shown + passed - 1;
    pins->past.last_latency = depth;
    pins->past.answers_at_once |= !depth;
    pins->state.now += passed;
    pins->both->cycles_run += passed;
    return passed;
}

#include "lockstep/clocks.h"

static bool is_owed_a_result(loop *run, bool offering) {
    scoreboard *board = &run->pins.board;
    const size_t owed = board->count ? flight_at(board, 0)->step : run->latest;
    return !run->pins.past.is_waiting && !leaves_stall_open(&run->pins, owed) &&
           (board->count || (offering && run->pins.past.answers_at_once));
}

void end_upsets(loop *run) {
    run->pending = (pressure){0};
    clear_upsets(&run->later);
}

bool is_calm(const loop *run) {
    const pressure *pending = &run->pending;
    return !pending->stall && !pending->stretch && !pending->freeze && !has_upsets(&run->later);
}

/* PIN_OUT_READY and PIN_STALL for the next clock. */
static uint32_t next_pressure(loop *run, bool offering, step_kind scheduled) {
    pressure *pending = &run->pending;
    const uint32_t frozen = pending->freeze || scheduled == STEP_PIPE_FREEZE ? PIN_STALL : 0;
    if ((pending->stall || frozen || has_upsets(&run->later)) && is_abandoned(run->both))
        end_upsets(run);
    pending->freeze -= pending->freeze > 0;
    if (pending->stall) {
        pending->stall--;
        return frozen;
    }
    if (pending->stretch && is_owed_a_result(run, offering)) {
        pending->stretch -= !frozen;
        run->pins.past.was_starved |= !pending->stretch;
        return frozen;
    }
    pending->stretch = 0;
    return frozen | (scheduled == STEP_PIPE_STALL ? 0 : PIN_OUT_READY);
}

/* The protocol may change the inputs. */
static bool clock_once(loop *run, pins_in *in) {
    monitor *pins = &run->pins;
    if (pins->protocol->shape)
        pins->protocol->shape(&pins->state, in);
    in->shown_code = pins->board.count ? flight_at(&pins->board, 0)->code : in->control & PIN_CODE;
    const uint32_t control = in->control;
    in->control |= run->contract->keeps_valid_high ? PIN_IN_VALID : 0;
    pins_out out;
    run->both->choice.type->clock(run->both->device, in, &out, 1);
    in->control = control;
    return observe_cycle(pins, run->latest, in, out);
}

/* The rest of a reset that has had `so_far` clocks, and the wait after it. */
static void finish_reset(loop *run, unsigned so_far) {
    const design_contract *contract = run->contract;
    const unsigned held = contract->reset_clocks;
    const unsigned end = (so_far > held ? so_far : held) + contract->reset_wait;
    for (unsigned clock = so_far; clock < end; clock++) {
        pins_in in = run->inputs;
        in.control |= PIN_OUT_READY | (clock < held ? PIN_RESET : PIN_WAKING);
        clock_once(run, &in);
    }
}

bool run_cycle(loop *run, pins_in in, uint32_t strobes) {
    monitor *pins = &run->pins;
    const step_kind scheduled = next_upset(&run->later);
    if (scheduled == STEP_PIPE_FLUSH)
        strobes |= PIN_FLUSH;
    if (scheduled == STEP_PIPE_RESET) /* a design might answer an input that came with it */
        strobes = (strobes & PIN_FLUSH) | PIN_RESET;
    in.control |= strobes | next_pressure(run, strobes & PIN_IN_VALID, scheduled);
    if (strobes & (PIN_RESET | PIN_FLUSH))
        in.control &= ~(uint32_t)PIN_STALL;
    const bool taken = clock_once(run, &in);
    while (strobes & (PIN_RESET | PIN_FLUSH) && pins->board.count)
        run->dropped[run->dropped_count++] = remove_flight(&pins->board, 0).step;
    if (strobes & PIN_RESET)
        finish_reset(run, 1);
    return taken;
}

unsigned power_on_clocks(const design_contract *contract) {
    if (protocol_of(contract)->predicts_pins)
        return contract->reset_clocks;
    if (!contract->has_reset)
        return SETTLING_CLOCKS;
    return contract->reset_clocks > DESIGN_RESET_CLOCKS ? contract->reset_clocks
                                                        : DESIGN_RESET_CLOCKS;
}

void power_on(loop *run) {
    const design_contract *contract = run->contract;
    start_monitor(&run->pins, run->both);
    end_upsets(run);
    const bool sees_ahead = !run->pins.protocol->admits && !run->pins.protocol->shape &&
                            !contract->tag_bits && !contract->reads_shown_code;
    run->burst_length = sees_ahead ? BURST : 0;
    for (unsigned left = power_on_clocks(contract); left; left--) {
        pins_in in_reset = run->inputs;
        in_reset.control |= PIN_RESET | PIN_OUT_READY;
        clock_once(run, &in_reset);
    }
    finish_reset(run, power_on_clocks(contract));
    run->pins.past.abandoned_by = 0;
}

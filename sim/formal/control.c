#include "formal/control.h"

#include <stdlib.h>
#include <string.h>

#include "formal/job.h"
#include "formal/prover.h"
#include "formal/replay.h"
#include "support/progress.h"
#include "verilator/tools.h"

static const char excuse[] = "control is not proved";

static bool is_said(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static traffic_run run_in(const json_t *clocks) {
    const size_t count = json_array_size(clocks);
    const traffic_run run = {allocate(count * sizeof(run_clock)), count};
    for (size_t i = 0; i < count; i++) {
        const json_t *clock = json_array_get(clocks, i);
        run.clocks[i] = (run_clock){is_said(clock, "running"),
                                    is_said(clock, "flush"),
                                    is_said(clock, "stall"),
                                    is_said(clock, "out_ready"),
                                    is_said(clock, "in_valid"),
                                    is_said(clock, "taken"),
                                    offer_in(clock)};
    }
    return run;
}

static bool is_confirmed(verdict *result, const json_t *reply) {
    text notice = {0};
    text_addf(&notice, "control: the proof found a counterexample: %s", string_in(reply, "reason"));
    const json_t *clocks;
    size_t index;
    json_array_foreach(json_object_get(reply, "runs"), index, clocks) {
        const traffic_run run = run_in(clocks);
        const bool fails = run_fails(result, &run, notice.chars);
        free(run.clocks);
        if (fails)
            return true;
    }
    return false;
}

/* The harness has room for so many operations, and waits for so many clocks. A design that needs
 * more of either, and is right in that run on the simulation, gets more. */
typedef struct {
    unsigned slots, patience;
} allowance;

static bool widen(allowance *given, const char *fault) {
    enum { MOST_SLOTS = 128, MOST_PATIENCE = 2048 };
    if (!strcmp(fault, "crowded"))
        return (given->slots *= 2) <= MOST_SLOTS;
    return !strcmp(fault, "starved") && (given->patience *= 2) <= MOST_PATIENCE;
}

static bool holds(verdict *result, user_design *design, bool is_timed, allowance *given,
                  problem *doubt) {
    for (bool goes_on = true; goes_on;) {
        text question = {0};
        text_addf(&question, is_timed ? "timed" : "untimed %u %u", given->slots, given->patience);
        json_t *reply = ask_prover(design, question.chars, excuse, doubt);
        const char *fault = string_in(reply, "fault");
        if (!fault) {
            json_decref(reply);
            return reply;
        }
        const bool passes = !is_confirmed(result, reply) && !result->why.status;
        goes_on = passes && widen(given, fault);
        if (passes && !goes_on)
            tool_failed(doubt,
                        "%s: %s. That run passes when it is simulated, and may need an undefined "
                        "value or a state at power-on",
                        excuse, string_in(reply, "reason"));
        json_decref(reply);
    }
    return false;
}

control_facts prove_control(verdict *result, user_design *design, problem *doubt) {
    enum { FIRST_SLOTS = 4 };
    claim *control = control_claim(&result->claims);
    if (!control && !design->bound.contract.can_freeze)
        return (control_facts){.holds = true, .is_rigid = true};
    const double started = seconds_now();
    json_t *timing = ask_prover(design, "timing", excuse, doubt);
    control_facts facts = {.holds = timing, .is_rigid = is_said(timing, "is_rigid")};
    const bool is_timed = is_said(timing, "is_timed");
    json_decref(timing);
    if (!control)
        return facts;

    record_abc(result, &design->build);
    allowance given = {FIRST_SLOTS, patience_of(&design->bound.contract, design->latencies)};
    const bool has_more_to_prove =
        !is_timed || design->bound.contract.can_stall || design->bound.contract.can_freeze;
    facts.holds =
        facts.holds && (!has_more_to_prove || holds(result, design, is_timed, &given, doubt));
    facts.slots = is_timed ? 0 : given.slots;
    control->method = METHOD_MODEL_CHECKER;
    control->seconds = seconds_now() - started;
    control->status = facts.holds ? CLAIM_PROVED : result->failed ? CLAIM_REFUTED : CLAIM_UNDECIDED;
    control->reason = doubt->text;
    if (facts.holds)
        long_text_add(&control->scope, ", and it never rests for %u clocks with work to do",
                      given.patience);
    return facts;
}

#include "formal/proof.h"

#include <stdlib.h>

#include "formal/netlist_path.h"
#include "formal/prover.h"
#include "formal/replay.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "vector/print.h"
#include "verilator/from_vhdl.h"
#include "verilator/tool_errors.h"
#include "verilator/tools.h"

static const char *string_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static size_t number_in(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

/* An operand comes in hex. */
static void append_json_step(step_list *steps, const design_contract *contract,
                             const json_t *given) {
    if (json_object_get(given, "drain")) {
        append_step(steps, step_of(STEP_PIPE_DRAIN, 0));
        return;
    }
    offer offered = {number_in(given, "op_index"), .round = number_in(given, "round"),
                     .tag = number_in(given, "tag")};
    const json_t *operand;
    size_t index;
    json_array_foreach(json_object_get(given, "operands"), index,
                       operand) for (const char *digit = json_string_value(operand); *digit;
                                     digit++) offered.operand[index] =
        offered.operand[index] << 4 | strtoul((const char[]){*digit, '\0'}, NULL, 16);
    (json_object_get(given, "idle") ? append_idle : append_offer)(steps, contract, offered);
}

static step_list steps_in(const json_t *reply, const design_contract *contract) {
    step_list steps = {0};
    const json_t *given;
    size_t index;
    json_array_foreach(json_object_get(reply, "steps"), index, given)
        append_json_step(&steps, contract, given);
    return steps;
}

/* Runs it on the simulation. True if nothing went wrong there. */
static bool counterexample_passes(verdict *result, const json_t *reply) {
    step_list steps = steps_in(reply, result->asked.device.contract);
    can_make_fail(result, &steps);
    const bool passed = !result->why.status && steps_pass(result, "counterexample", &steps);
    free(steps.steps);
    return passed;
}

static bool may_exhaust(verdict *result, user_design *design, proof_plan *plan, size_t op_index,
                        problem *why) {
    return !plan->solver_alone && can_exhaust(result, design, &plan->gates, op_index, why);
}

/* Refuses each claim that is out of reach, and reports the first. */
static bool is_within_reach(verdict *result, user_design *design, proof_plan *plan,
                            const json_t *precheck) {
    for (size_t i = 0; i < design->bound.contract.op_count; i++) {
        const char *reason =
            json_string_value(json_array_get(json_object_get(precheck, "out_of_reach"), i));
        problem unfit = {0}, refusal = {0};
        plan->is_out_of_reach[i] = reason;
        if (!stands_alone(&design->bound.contract, i, &refusal))
            reason = refusal.text;
        else if (!reason || may_exhaust(result, design, plan, i, &unfit))
            continue;
        if (interrupted() || result->failed)
            return false;
        claim *refused = &result->claims.at[i];
        bad_input(&refusal, "cannot prove %s: %s%s%s. Try --grade in place of --prove",
                  refused->operation.chars, reason,
                  unfit.status ? ". Running every input is no proof either, as " : "",
                  unfit.status ? unfit.text : "");
        refused->status = CLAIM_REFUSED;
        refused->reason = refusal.text;
        if (!result->why.status)
            result->why = refusal;
    }
    return !result->why.status;
}

static bool handshake_holds(verdict *result, const json_t *precheck) {
    const char *reason = string_in(precheck, "reason");
    if (!reason)
        return true;
    notify_user("The proof of the handshake found a counterexample: %s", reason);
    if (counterexample_passes(result, precheck))
        bad_input(&result->why, "cannot prove the design: %s", reason);
    if (result->failed)
        control_claim(&result->claims)->status = CLAIM_REFUTED;
    return false;
}

bool prepare_proof(verdict *result, user_design *design, proof_plan *plan) {
    problem *why = &result->why;
    record_yosys(result, &design->build);
    const double started = seconds_now();
    json_t *precheck = write_proof_job(design, plan->seconds, why)
                           ? ask_prover(design, "precheck", "cannot prove the design", why)
                           : NULL;
    if (precheck)
        warn_of_unsynthesised_vhdl(design->build.asked);
    claim *control = control_claim(&result->claims);
    if (precheck && control) {
        control->method = METHOD_MODEL_CHECKER;
        control->seconds = seconds_now() - started;
        control->status = string_in(precheck, "reason") ? CLAIM_UNDECIDED : CLAIM_PROVED;
        record_abc(result, &design->build);
    }
    const bool ready = precheck && is_within_reach(result, design, plan, precheck) &&
                       handshake_holds(result, precheck);
    json_decref(precheck);
    return ready;
}

static void report_counterexample(verdict *result, user_design *design, const json_t *reply) {
    const design_contract *contract = &design->bound.contract;
    const json_t *suspect = json_object_get(reply, "step");
    claim *doubted = &result->claims.at[number_in(suspect, "op_index")];
    doubted->status = CLAIM_UNDECIDED;
    doubted->method = METHOD_SOLVER;
    notify_user("%s: the proof found a counterexample", doubted->operation.chars);
    if (!counterexample_passes(result, reply))
        return;
    step_list lines = {0};
    append_json_step(&lines, contract, suspect);
    if (*string_in(reply, "only"))
        tool_failed(&result->why,
                    "not proved: the design is right as a simulator reads it, but goes wrong %s:",
                    string_in(reply, "only"));
    else
        tool_failed(&result->why,
                    "not proved: the solver's counterexample passes when it is simulated from "
                    "reset. It may start in a "
                    "state that the design never reaches, or need an x to have a certain value:");
    for (size_t i = 0; i < lines.count; i++)
        problem_append(&result->why, "\n%s", print_step(step_at(&lines, i)).chars);
    problem_append(&result->why, "  # %s", string_in(reply, "reason"));
    free(lines.steps);
    locate_in_binding(&design->build, &result->why);
}

/* One proof covers all the rounding modes of an operation, which share its time. */
static bool prove_operation(verdict *result, user_design *design, size_t op_index,
                            bool *is_answered) {
    claim *claims = result->claims.at;
    text question = {0}, excuse = {0};
    text_addf(&question, "%zu", op_index);
    text_addf(&excuse, "%s is not proved", claims[op_index].operation.chars);
    claims[op_index].method = METHOD_SOLVER;
    const double started = seconds_now();
    json_t *reply = ask_prover(design, question.chars, excuse.chars, &result->why);
    const double seconds = seconds_now() - started;
    *is_answered = reply;
    const json_t *proved = json_object_get(reply, "proved"), *covered;
    size_t index;
    json_array_foreach(proved, index, covered) {
        claim *one = &claims[json_integer_value(covered)];
        one->status = CLAIM_PROVED;
        one->method = METHOD_SOLVER;
        one->seconds += seconds / (double)json_array_size(proved);
    }
    if (!proved)
        claims[op_index].seconds += seconds;
    if (reply && claims[op_index].status != CLAIM_PROVED)
        report_counterexample(result, design, reply);
    json_decref(reply);
    return claims[op_index].status == CLAIM_PROVED;
}

static bool readings_agree(verdict *result, user_design *design) {
    json_t *reply = ask_prover(design, "rare", "cannot prove the design", &result->why);
    step_list steps = steps_in(reply, &design->bound.contract);
    const bool agree = reply && steps_pass(result, "rare conditions", &steps);
    free(steps.steps);
    json_decref(reply);
    return agree;
}

/* 2^32 inputs take a minute in each mode. Without a multiplier, the solver takes seconds for all.
 * It is also the one that can say what goes wrong only in synthesis. */
static bool suits_the_solver(user_design *design, const proof_plan *plan, size_t op_index) {
    enum { BITS_RUN_AT_ONCE = 24 };
    const uint32_t op = design->bound.ops[op_index].op;
    const fpm_family family = kind_row_of(op)->family;
    return !plan->is_out_of_reach[op_index] &&
           (has_reading(design, "hinted") || has_reading(design, "synthesised") ||
            (input_bits_of(op) > BITS_RUN_AT_ONCE && family != FPM_FAMILY_PRODUCT));
}

static bool settle(verdict *result, user_design *design, proof_plan *plan, size_t op_index) {
    problem unfit;
    if (suits_the_solver(design, plan, op_index) ||
        !may_exhaust(result, design, plan, op_index, &unfit)) {
        bool is_answered;
        if (result->failed)
            return false;
        if (prove_operation(result, design, op_index, &is_answered))
            return true;
        if (result->why.status != EXIT_TOOL_FAILED || is_answered ||
            !may_exhaust(result, design, plan, op_index, &unfit))
            return false;
        notify_user("%s. Running every input instead.", result->why.text);
        result->why = (problem){0};
    }
    claim *one = &result->claims.at[op_index];
    one->method = METHOD_EXHAUSTIVE;
    const double started = seconds_now();
    const bool passed = exhaust_operation(result, design, &plan->gates, op_index, plan->seconds);
    one->seconds += seconds_now() - started;
    if (passed) {
        one->status = CLAIM_PROVED;
        add_word(&one->assumes, "The C model is right, as every input was compared with it.");
    }
    return passed;
}

void prove_design(verdict *result, user_design *design, proof_plan *plan) {
    const claim *claims = result->claims.at, *control = control_claim(&result->claims);
    record_solver(result, &design->build);
    if (!readings_agree(result, design))
        return;
    for (size_t op_index = 0; op_index < design->bound.contract.op_count; op_index++) {
        if (claims[op_index].status != CLAIM_PROVED && !settle(result, design, plan, op_index))
            return;
        print_claim(result->out, &claims[op_index]);
    }
    if (control)
        print_claim(result->out, control);
    result->may_miss_operations = true;
}

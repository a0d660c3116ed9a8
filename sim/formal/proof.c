#include "formal/proof.h"

#include "formal/prover.h"
#include "suite/check_lines.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "vector/print.h"
#include "verilator/from_vhdl.h"
#include "verilator/tool_errors.h"
#include "verilator/tools.h"

static const char *string_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* An operand comes as four words of 32 bits, the highest first. */
static step step_from(const json_t *given, const design_contract *contract) {
    const json_t *op_index = json_object_get(given, "place"), *operand, *word;
    if (!op_index)
        return step_of(STEP_PIPE_IDLE, 1);
    step line = {.op = contract->ops[json_integer_value(op_index)].op};
    size_t index, part;
    json_array_foreach(json_object_get(given, "operands"), index, operand)
        json_array_foreach(operand, part, word)
            line.operand[index] = line.operand[index] << 32 | (uint32_t)json_integer_value(word);
    return line;
}

/* Runs the reply's steps on the simulation. True if nothing went wrong there. */
static bool steps_pass(verdict *result, const char *suite_name, const json_t *reply) {
    const json_t *steps = json_object_get(reply, "steps");
    if (!json_array_size(steps))
        return true;
    line_checker *lines = begin_lines(result, suite_name, NULL);
    bool going = true;
    for (size_t i = 0; going && i < json_array_size(steps); i++) {
        const step line = step_from(json_array_get(steps, i), result->asked.device.contract);
        going = add_line(lines, &(vector_line){.step = line}, i + 1);
    }
    return end_lines(lines) && !result->failed;
}

static bool may_exhaust(user_design *design, proof_plan *plan, size_t op_index, problem *why) {
    return !plan->solver_alone && can_exhaust(design, &plan->gates, op_index, why);
}

/* Refuses each claim that is out of reach, and reports the first. */
static bool is_within_reach(verdict *result, user_design *design, proof_plan *plan,
                            const json_t *survey) {
    for (size_t i = 0; i < design->protocol.contract.op_count; i++) {
        const char *reason =
            json_string_value(json_array_get(json_object_get(survey, "out_of_reach"), i));
        problem unfit = {0}, refusal;
        plan->is_out_of_reach[i] = reason;
        if (!reason || may_exhaust(design, plan, i, &unfit))
            continue;
        if (interrupted())
            return false;
        claim *refused = &result->claims.at[i];
        bad_input(&refusal, "cannot prove %s: %s%s%s. Try --grade in place of --prove",
                  refused->operation.chars, reason,
                  unfit.status ? ". Running every input is no proof either, as " : "",
                  unfit.status ? unfit.text : "");
        refused->status = CLAIM_REFUSED;
        refused->reason = refusal.text;
        if (!result->trouble.status)
            result->trouble = refusal;
    }
    return !result->trouble.status;
}

static bool handshake_holds(verdict *result, const json_t *survey) {
    const char *reason = string_in(survey, "reason");
    if (!reason)
        return true;
    notify_user("The proof of the handshake found a counterexample: %s", reason);
    if (steps_pass(result, "counterexample", survey))
        bad_input(&result->trouble, "cannot prove the design: %s", reason);
    if (result->failed)
        control_claim(&result->claims)->status = CLAIM_REFUTED;
    return false;
}

bool prepare_proof(verdict *result, user_design *design, proof_plan *plan) {
    problem *why = &result->trouble;
    record_yosys(result, &design->build);
    const double started = seconds_now();
    json_t *survey = write_proof_job(design, plan->seconds, why)
                         ? ask_prover(design, "survey", "cannot prove the design", why)
                         : NULL;
    if (survey)
        warn_of_unsynthesised_vhdl(design->build.asked);
    claim *control = control_claim(&result->claims);
    if (survey && control) {
        control->method = METHOD_MODEL_CHECKER;
        control->seconds = seconds_now() - started;
        control->status = string_in(survey, "reason") ? CLAIM_UNDECIDED : CLAIM_PROVED;
        record_abc(result, &design->build);
    }
    const bool ready =
        survey && is_within_reach(result, design, plan, survey) && handshake_holds(result, survey);
    json_decref(survey);
    return ready;
}

static void report_counterexample(verdict *result, user_design *design, const json_t *reply) {
    const design_contract *contract = &design->protocol.contract;
    const step line = step_from(json_array_get(json_object_get(reply, "steps"), 0), contract);
    claim *doubted = &result->claims.at[find_checked_op(contract, line.op) - contract->ops];
    doubted->status = CLAIM_UNDECIDED;
    doubted->method = METHOD_SOLVER;
    notify_user("%s: the proof found a counterexample", doubted->operation.chars);
    if (!steps_pass(result, "counterexample", reply))
        return;
    tool_failed(&result->trouble,
                "not proved: the design can go wrong, but not on this line alone after a reset. "
                "The proof starts in any state, and takes x as any value:\n%s  # %s",
                print_step(line).chars, string_in(reply, "reason"));
    locate_in_binding(&design->build, &result->trouble);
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
    json_t *reply = ask_prover(design, question.chars, excuse.chars, &result->trouble);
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
    json_t *reply = ask_prover(design, "rare", "cannot prove the design", &result->trouble);
    const bool agree = reply && steps_pass(result, "rare conditions", reply);
    json_decref(reply);
    return agree;
}

/* 2^32 inputs take a minute in each mode. Without a multiplier, the solver takes seconds for all.
 * It is also the one that can say what goes wrong only in synthesis. */
static bool suits_the_solver(user_design *design, const proof_plan *plan, size_t op_index) {
    enum { BITS_RUN_AT_ONCE = 24 };
    const uint32_t op = design->protocol.ops[op_index].op;
    const fpm_family family = kind_row_of(op)->family;
    return !plan->is_out_of_reach[op_index] &&
           (has_reading(design, "hinted") || has_reading(design, "synthesised") ||
            (input_bits_of(op) > BITS_RUN_AT_ONCE && family != FPM_FAMILY_PRODUCT));
}

static bool settle(verdict *result, user_design *design, proof_plan *plan, size_t op_index) {
    problem unfit;
    if (suits_the_solver(design, plan, op_index) || !may_exhaust(design, plan, op_index, &unfit)) {
        bool is_answered;
        if (prove_operation(result, design, op_index, &is_answered))
            return true;
        if (result->trouble.status != EXIT_TOOL_FAILED || is_answered ||
            !may_exhaust(design, plan, op_index, &unfit))
            return false;
        notify_user("%s. Running every input instead.", result->trouble.text);
        result->trouble = (problem){0};
    }
    claim *one = &result->claims.at[op_index];
    one->method = METHOD_EXHAUSTIVE;
    const double started = seconds_now();
    const bool passed = exhaust_operation(result, design, &plan->gates, op_index, plan->seconds);
    one->seconds += seconds_now() - started;
    if (passed) {
        one->status = CLAIM_PROVED;
        add_word(&one->assumes, "The C model is right, as every input was compared with it.");
        if (design->protocol.contract.tag_bits)
            add_word(&one->assumes, "out_tag is right, which this method does not check.");
    }
    return passed;
}

void prove_design(verdict *result, user_design *design, proof_plan *plan) {
    const claim *claims = result->claims.at, *control = control_claim(&result->claims);
    record_solver(result, &design->build);
    if (!readings_agree(result, design))
        return;
    for (size_t op_index = 0; op_index < design->protocol.contract.op_count; op_index++) {
        if (claims[op_index].status != CLAIM_PROVED && !settle(result, design, plan, op_index))
            return;
        print_claim(result->out, &claims[op_index]);
    }
    if (control)
        print_claim(result->out, control);
    result->may_miss_operations = true;
}

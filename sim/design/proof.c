#include "design/proof.h"

#include "design/prover.h"
#include "design/summary.h"
#include "design/tool_errors.h"
#include "design/vhdl.h"
#include "suite/check_lines.h"
#include "vector/print.h"

static const char *string_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* An operand comes as four words of 32 bits, the highest first. */
static step step_from(const json_t *given, const design_terms *terms) {
    const json_t *place = json_object_get(given, "place"), *operand, *word;
    if (!place)
        return step_of(STEP_PIPE_IDLE, 1);
    step line = {.op = terms->ops[json_integer_value(place)].op};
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
        const step line = step_from(json_array_get(steps, i), result->asked.device.terms);
        going = add_line(lines, &(vector_line){.step = line}, i + 1);
    }
    return end_lines(lines) && !result->failed;
}

static bool may_exhaust(user_design *design, proof_plan *plan, size_t place, problem *why) {
    return !plan->solver_alone && can_exhaust(design, &plan->gates, place, why);
}

static bool is_within_reach(user_design *design, proof_plan *plan, const json_t *survey,
                            problem *why) {
    const design_terms *terms = &design->protocol.terms;
    for (size_t i = 0; i < terms->op_count; i++) {
        const char *reason =
            json_string_value(json_array_get(json_object_get(survey, "out_of_reach"), i));
        problem unfit = {0};
        plan->is_out_of_reach[i] = reason;
        if (reason && !may_exhaust(design, plan, i, &unfit))
            return bad_input(why, "cannot prove %s: %s%s%s. Try --grade in place of --prove",
                             print_operation(terms->ops[i].op).chars, reason,
                             unfit.status ? ". Running every input is no proof either, as " : "",
                             unfit.status ? unfit.text : "");
    }
    return true;
}

static bool handshake_holds(verdict *result, const json_t *survey) {
    const char *reason = string_in(survey, "reason");
    if (!reason)
        return true;
    printf("The proof of the handshake found a counterexample: %s\n", reason);
    return steps_pass(result, "counterexample", survey) &&
           bad_input(&result->trouble, "cannot prove the design: %s", reason);
}

bool prepare_proof(verdict *result, user_design *design, proof_plan *plan) {
    problem *why = &result->trouble;
    json_t *survey =
        write_proof_job(design, plan->seconds, why) && require_plain_timing(&design->build, why)
            ? ask_prover(design, "survey", "cannot prove the design", why)
            : NULL;
    if (survey)
        warn_of_unsynthesised_vhdl(design->build.asked);
    if (string_in(survey, "warning"))
        warn_user("%s", string_in(survey, "warning"));
    const bool ready =
        survey && is_within_reach(design, plan, survey, why) && handshake_holds(result, survey);
    json_decref(survey);
    return ready;
}

static void announce(const user_design *design, size_t place) {
    const design_op *one = &design->protocol.ops[place];
    const wiring *wires = &design->wires;
    printf("%s: proved for all inputs%s%s%s%s%s\n", print_operation(one->op).chars,
           one->skipped ? " that are not skipped" : "",
           has_role(wires, ROLE_OUT_READY) ? ", with out_ready high" : "",
           has_role(wires, ROLE_FLUSH) ? ", with no flush" : "",
           has_role(wires, ROLE_STALL) ? ", with no stall" : "",
           is_never_overtaken(design) ? ", with no overtaking" : "");
}

static void report_counterexample(verdict *result, user_design *design, const json_t *reply) {
    const step line =
        step_from(json_array_get(json_object_get(reply, "steps"), 0), &design->protocol.terms);
    printf("%s: the proof found a counterexample\n", print_operation(line.op).chars);
    if (!steps_pass(result, "counterexample", reply))
        return;
    tool_failed(&result->trouble,
                "not proved: the design can go wrong, but not on this line alone after a reset. "
                "The proof starts in any state, and takes x as any value:\n%s  # %s",
                print_step(line).chars, string_in(reply, "reason"));
    locate_in_binding(&design->build, &result->trouble);
}

/* One proof covers all the rounding modes of an operation, and marks each in `is_proved`. */
static bool prove_operation(verdict *result, user_design *design, size_t place, bool *is_proved) {
    text question = {0}, excuse = {0};
    text_addf(&question, "%zu", place);
    text_addf(&excuse, "%s is not proved", print_operation(design->protocol.ops[place].op).chars);
    json_t *reply = ask_prover(design, question.chars, excuse.chars, &result->trouble);
    const json_t *covered;
    size_t index;
    json_array_foreach(json_object_get(reply, "proved"), index, covered)
        is_proved[json_integer_value(covered)] = true;
    if (reply && !is_proved[place])
        report_counterexample(result, design, reply);
    json_decref(reply);
    return is_proved[place];
}

static bool readings_agree(verdict *result, user_design *design) {
    json_t *reply = ask_prover(design, "rare", "cannot prove the design", &result->trouble);
    const bool agree = reply && steps_pass(result, "rare conditions", reply);
    json_decref(reply);
    return agree;
}

/* 2^32 inputs take a minute in each mode. Without a multiplier, the solver takes seconds for all.
 * It is also the one that can say what a hint for synthesis breaks. */
static bool suits_the_solver(user_design *design, const proof_plan *plan, size_t place) {
    enum { BITS_RUN_AT_ONCE = 24 };
    const uint32_t op = design->protocol.ops[place].op;
    const fpm_family family = kind_row_of(op)->family;
    return !plan->is_out_of_reach[place] &&
           (has_reading(design, "hinted") ||
            (input_bits_of(op) > BITS_RUN_AT_ONCE && family != FPM_FAMILY_PRODUCT));
}

static bool settle(verdict *result, user_design *design, proof_plan *plan, size_t place,
                   bool *is_proved) {
    problem unfit;
    if (suits_the_solver(design, plan, place) || !may_exhaust(design, plan, place, &unfit)) {
        if (prove_operation(result, design, place, is_proved))
            return true;
        if (result->trouble.status != EXIT_TOOL_FAILED || result->failed ||
            !may_exhaust(design, plan, place, &unfit))
            return false;
        printf("%s. Running every input instead.\n", result->trouble.text);
        result->trouble = (problem){0};
    }
    return exhaust_operation(result, design, &plan->gates, place, plan->seconds);
}

void prove_design(verdict *result, user_design *design, proof_plan *plan) {
    bool is_proved[MAX_DESIGN_OPS] = {0};
    if (!readings_agree(result, design))
        return;
    for (size_t place = 0; place < design->protocol.terms.op_count; place++) {
        if (!is_proved[place] && !settle(result, design, plan, place, is_proved))
            return;
        announce(design, place);
    }
    result->may_miss_operations = true;
}

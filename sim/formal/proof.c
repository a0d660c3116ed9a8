#include "formal/proof.h"

#include <stdlib.h>

#include "formal/netlist_path.h"
#include "formal/prover.h"
#include "formal/replay.h"
#include "report/claims.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "vector/print.h"
#include "verilator/from_vhdl.h"
#include "verilator/tool_errors.h"
#include "verilator/tools.h"

/* ---- Before the stimulus. */

static bool is_small(const user_design *design, const proof_plan *plan, size_t op_index) {
    return !plan->solver_alone &&
           input_bits_of(design->bound.ops[op_index].op) <= MAX_EXHAUSTED_BITS;
}

static void refuse_what_is_out_of_reach(verdict *result, user_design *design, proof_plan *plan,
                                        const json_t *precheck) {
    const json_t *reasons = json_object_get(precheck, "out_of_reach");
    const json_t *tasks = json_object_get(precheck, "tasks");
    for (size_t i = 0; i < design->bound.contract.op_count; i++) {
        const char *reason = json_string_value(json_array_get(reasons, i));
        problem refusal = {0};
        plan->ops[i].is_out_of_reach = reason;
        plan->ops[i].task = (size_t)json_integer_value(json_array_get(tasks, i));
        if (!stands_alone(&design->bound.contract, i, &refusal))
            reason = refusal.text;
        else if (!reason || is_small(design, plan, i))
            continue;
        claim *refused = &result->claims.at[i];
        bad_input(&refusal, "cannot prove %s: %s. Try --grade in place of --prove",
                  refused->operation.chars, reason);
        refused->status = CLAIM_REFUSED;
        refused->reason = refusal.text;
        plan->ops[i].is_settled = true;
        if (!plan->refusal.status)
            plan->refusal = refusal;
    }
}

bool prepare_proof(verdict *result, user_design *design, proof_plan *plan) {
    problem *why = &result->why;
    record_yosys(result, &design->build);
    json_t *precheck = write_proof_job(design, plan->seconds, why)
                           ? ask_prover(design, "precheck", "cannot prove the design", why)
                           : NULL;
    if (!precheck)
        return false;
    warn_of_unsynthesised_vhdl(design->build.asked);
    const json_t *ruled_out = json_object_get(precheck, "ruled_out");
    if (json_is_integer(ruled_out))
        bad_input(why, "--assume makes the proof vacuous: it never lets %s run alone after a reset",
                  result->claims.at[json_integer_value(ruled_out)].operation.chars);
    else
        refuse_what_is_out_of_reach(result, design, plan, precheck);
    json_decref(precheck);
    if (count_claims(&result->claims, CLAIM_REFUSED) == result->claims.count)
        *why = plan->refusal;
    return !why->status;
}

/* ---- One operation. */

typedef struct {
    verdict *result;
    user_design *design;
    proof_plan *plan;
    size_t op_index;
} proving;

static bool is_stopped(const verdict *result) {
    return result->failed || result->why.status || interrupted();
}

static claim *claim_of(const proving *work) {
    return &work->result->claims.at[work->op_index];
}

/* In any of the modes that one proof covers with this one. */
static bool meets_a_waiver(const proving *work, size_t op_index) {
    const vector_counts *by_op = work->result->details.by_op;
    const operation_plan *ops = work->plan->ops;
    for (size_t i = 0; by_op && i < work->design->bound.contract.op_count; i++)
        if (by_op[i].waived && ops[i].task == ops[op_index].task)
            return true;
    return false;
}

static problem waiver_in_the_way(const proving *work, size_t op_index) {
    problem doubt = {0};
    tool_failed(&doubt,
                "%s has waived failures, and a solver cannot look past those for others. Leave it "
                "out with --only, or use --ignore or --skip in place of its waiver",
                work->result->claims.at[op_index].operation.chars);
    return doubt;
}

static void leave_undecided(const proving *work, size_t op_index, problem doubt) {
    doubt.status = EXIT_TOOL_FAILED;
    work->result->claims.at[op_index].reason = doubt.text;
    work->plan->ops[op_index].is_settled = true;
    if (!work->plan->doubt.status)
        work->plan->doubt = doubt;
}

static void note_right(const proving *work, size_t op_index, bool alone) {
    operation_plan *op = &work->plan->ops[op_index];
    op->is_right_alone = true;
    op->needs_history = alone;
}

/* `doubt` says why, if it passes on the simulation. */
static void try_counterexample(const proving *work, const json_t *reply, problem *doubt) {
    verdict *result = work->result;
    const offer suspect = offer_in(json_object_get(reply, "step"));
    result->claims.at[suspect.op_index].method = METHOD_SOLVER;
    notify_user("%s: the proof found a counterexample",
                result->claims.at[suspect.op_index].operation.chars);
    step_list lines = {0};
    append_offer(&lines, &work->design->bound.contract, suspect);
    can_make_fail(result, &lines);
    if (!result->why.status && steps_pass(result, "counterexample", &lines)) {
        if (*string_in(reply, "only"))
            tool_failed(
                doubt,
                "not proved: the design is right as a simulator reads it, but goes wrong %s:",
                string_in(reply, "only"));
        else
            tool_failed(doubt, "not proved: the solver's counterexample passes when it is "
                               "simulated. It may need an x to have a certain value:");
        for (size_t i = 0; i < lines.count; i++)
            problem_append(doubt, "\n%s", print_step(step_at(&lines, i)).chars);
        problem_append(doubt, "  # %s", string_in(reply, "reason"));
        locate_in_binding(&work->design->build, doubt);
    }
    free(lines.steps);
}

/* False, with `doubt`, if the solver gives no answer. Modes that one proof covers share its time.
 */
static bool ask_solver(const proving *work, bool alone, problem *doubt) {
    proof_plan *plan = work->plan;
    text question = {0}, excuse = {0};
    text_addf(&question, "%s %zu", alone ? "alone" : "any-state", work->op_index);
    text_addf(&excuse, "%s is not proved", claim_of(work)->operation.chars);
    const double started = seconds_now();
    json_t *reply = ask_prover(work->design, question.chars, excuse.chars, doubt);
    const double seconds = seconds_now() - started;
    if (json_object_get(reply, "step"))
        try_counterexample(work, reply, doubt);
    const size_t count = work->design->bound.contract.op_count,
                 task = plan->ops[work->op_index].task;
    size_t modes = 0;
    for (size_t i = 0; i < count; i++)
        modes += plan->ops[i].task == task;
    for (size_t i = 0; i < count; i++) {
        if (plan->ops[i].task != task || plan->ops[i].is_settled)
            continue;
        claim *one = &work->result->claims.at[i];
        one->seconds += seconds / (double)modes;
        plan->ops[i].has_stumped_solver = !reply;
        if (work->result->failed)
            continue;
        one->method = METHOD_SOLVER;
        if (doubt->status && (reply || !is_small(work->design, plan, i)))
            leave_undecided(work, i, meets_a_waiver(work, i) ? waiver_in_the_way(work, i) : *doubt);
        else if (json_object_get(reply, "needs_history"))
            plan->ops[i].needs_history = true;
        else if (reply)
            note_right(work, i, alone);
    }
    json_decref(reply);
    return reply;
}

/* 2^32 inputs take a minute in each mode. Without a multiplier, the solver takes seconds for all.
 * It is also the one that can say what goes wrong only in synthesis, and heed --assume. */
static bool suits_the_solver(user_design *design, const proof_plan *plan, size_t op_index) {
    enum { BITS_RUN_AT_ONCE = 24 };
    const uint32_t op = design->bound.ops[op_index].op;
    const fpm_family family = kind_row_of(op)->family;
    return !plan->ops[op_index].is_out_of_reach &&
           (has_reading(design, "hinted") || has_reading(design, "synthesised") ||
            has_statement(design->build.asked, SAYS_ASSUME) ||
            (input_bits_of(op) > BITS_RUN_AT_ONCE && family != FPM_FAMILY_PRODUCT));
}

static void exhaust(const proving *work, bool alone, unsigned latency) {
    claim *one = claim_of(work);
    problem doubt = {0};
    one->method = METHOD_EXHAUSTIVE;
    const double started = seconds_now();
    if (exhaust_operation(work->result, work->design, &work->plan->gates, work->op_index, latency,
                          work->plan->seconds, &doubt)) {
        note_right(work, work->op_index, alone);
        add_word(&one->assumes, "The C model is right, as every input was compared with it.");
    } else if (doubt.status) {
        leave_undecided(work, work->op_index, doubt);
    }
    one->seconds += seconds_now() - started;
}

/* In any state, or else alone after power-on. */
static void prove_result(const proving *work, bool alone) {
    user_design *design = work->design;
    proof_plan *plan = work->plan;
    operation_plan *op = &plan->ops[work->op_index];
    const unsigned latency = alone ? ALONE : design->latencies[work->op_index];
    problem doubt = {0}, unfit = {0};
    if (!op->has_stumped_solver && suits_the_solver(design, plan, work->op_index) &&
        (ask_solver(work, alone, &doubt) || op->is_settled || interrupted()))
        return;
    if (is_small(design, plan, work->op_index) &&
        can_exhaust(work->result, design, &plan->gates, work->op_index, latency, &unfit)) {
        if (doubt.status)
            notify_user("%s. Running every input instead.", doubt.text);
        exhaust(work, alone, latency);
        return;
    }
    if (is_stopped(work->result) ||
        (!op->is_out_of_reach && !op->has_stumped_solver && ask_solver(work, alone, &doubt)) ||
        op->is_settled)
        return;
    op->needs_history = true;
    if (!alone)
        return;
    if (!doubt.status)
        tool_failed(&doubt, "%s is not proved: no solver settles it",
                    claim_of(work)->operation.chars);
    if (unfit.status)
        problem_append(&doubt, ". Running every input is no proof either, as %s", unfit.text);
    leave_undecided(work, work->op_index, doubt);
}

static bool confirms(void *context, const traffic_run *run) {
    const proving *work = context;
    text notice = {0};
    text_addf(&notice, "%s: the proof found a counterexample", claim_of(work)->operation.chars);
    return run_fails(work->result, run, notice.chars) || is_stopped(work->result);
}

static bool ignores_history(proving *work, problem *why) {
    proof_plan *plan = work->plan;
    if (!read_readings(work->design, &plan->gates, why))
        return false;
    for (size_t i = 0; i < plan->gates.count; i++) {
        if (!plan->histories[i])
            plan->histories[i] = new_independence(
                (independence_task){.harnessed = plan->gates.readings[i],
                                    .tag_bits = work->design->bound.contract.tag_bits,
                                    .from_zero = work->design->build.asked->from_zero,
                                    .seconds = (double)plan->seconds,
                                    .confirms = confirms,
                                    .context = work});
        if (!is_independent(plan->histories[i], work->op_index, why))
            return false;
    }
    return true;
}

static void decide_claim(proving *work) {
    operation_plan *op = &work->plan->ops[work->op_index];
    const control_facts *control = &work->plan->control;
    /* A solver would only find the waived failure again. Running every input finds any other. */
    if (!op->is_settled && meets_a_waiver(work, work->op_index)) {
        op->has_stumped_solver = true;
        if (!is_small(work->design, work->plan, work->op_index))
            leave_undecided(work, work->op_index, waiver_in_the_way(work, work->op_index));
    }
    if (!op->is_settled && !op->is_right_alone && !op->needs_history && control->is_rigid)
        prove_result(work, false);
    if (!op->is_settled && !op->is_right_alone && !is_stopped(work->result))
        prove_result(work, true);
    if (op->is_settled || !op->is_right_alone || is_stopped(work->result))
        return;

    claim *one = claim_of(work);
    problem cause = {0}, doubt = {0};
    const double started = seconds_now();
    if (!control->holds)
        tool_failed(&cause, "the handshake is not proved");
    else if (!op->needs_history || ignores_history(work, &cause))
        one->status = CLAIM_PROVED;
    one->seconds += seconds_now() - started;
    op->is_settled = true;
    if (one->status == CLAIM_PROVED || is_stopped(work->result))
        return;
    tool_failed(&doubt, "%s is not proved: it is right when it runs alone after a reset, but %s",
                one->operation.chars, cause.text);
    leave_undecided(work, work->op_index, doubt);
}

/* ---- The whole design. */

static bool readings_agree(verdict *result, user_design *design) {
    json_t *reply = ask_prover(design, "rare", "cannot prove the design", &result->why);
    const json_t *offers = json_object_get(reply, "steps");
    step_list steps = {0};
    for (size_t i = 0; i < json_array_size(offers); i++)
        append_offer(&steps, &design->bound.contract, offer_in(json_array_get(offers, i)));
    const bool agree = reply && steps_pass(result, "rare conditions", &steps);
    free(steps.steps);
    json_decref(reply);
    return agree;
}

void prove_design(verdict *result, user_design *design, proof_plan *plan) {
    const claim *claims = result->claims.at, *control = control_claim(&result->claims);
    record_solver(result, &design->build);
    plan->control = prove_control(result, design, &plan->doubt);
    design->slots = plan->control.slots;
    if (is_stopped(result) || !readings_agree(result, design))
        return;
    proving work = {result, design, plan, 0};
    for (; work.op_index < design->bound.contract.op_count && !is_stopped(result);
         work.op_index++) {
        decide_claim(&work);
        if (claims[work.op_index].status == CLAIM_PROVED && !result->waivers.count)
            print_claim(result->out, &claims[work.op_index]);
    }
    /* A later proof may meet a waived failure of an earlier claim's operation. */
    hold_back_waived_claims(result);
    for (size_t i = 0; result->waivers.count && i < design->bound.contract.op_count; i++)
        if (claims[i].status == CLAIM_PROVED)
            print_claim(result->out, &claims[i]);
    for (size_t i = 0; i < MAX_READINGS; i++)
        free_independence(plan->histories[i]);
    if (is_stopped(result))
        return;
    if (control && control->status == CLAIM_PROVED)
        print_claim(result->out, control);
    result->may_miss_operations = true;
    result->why = plan->doubt.status ? plan->doubt : plan->refusal;
}

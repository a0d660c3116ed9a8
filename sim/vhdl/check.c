#include "vhdl/check.h"

#include <inttypes.h>
#include <stdlib.h>

#include "lockstep/shrink.h"
#include "suite/check_lines.h"
#include "support/interrupt.h"
#include "vhdl/device.h"
#include "vhdl/sample.h"

static const allowance for_a_check = {100000, 4, 2, 10}, for_a_claim = {1000000, 0, 30, 20};
enum { CLOCKS_FOR_A_VERDICT = 1000000, USUAL_SOURCE_COUNT = 100000, SHRINKING_CLOCKS = 10000000 };

static uint64_t vectors_in(const vhdl_check *work, uint64_t clocks) {
    enum { FEWEST = 1000 };
    return work->clocks_per_vector ? FEWEST + (uint64_t)((double)clocks / work->clocks_per_vector)
                                   : 0;
}

static bool move_to_source(vhdl_check *work) {
    verdict *result = work->result;
    problem *why = &result->why;
    if (work->found.difference.length)
        long_text_add(&work->cause, "GHDL's netlist differs from the source: %s",
                      work->found.difference.chars);
    notify_user("%s: %s. The verdict is from GHDL's simulator, which is slower, so the default "
                "count is smaller.",
                result->device_name.chars, work->cause.chars);
    work->is_on_source = true;
    result->asked.device = work->source;
    work->clocks_per_vector = clocks_per_vector(&work->source, why);
    const uint64_t affordable = vectors_in(work, CLOCKS_FOR_A_VERDICT),
                   corners = affordable ? count_with_corners(work->source.contract, why) : 0,
                   wanted = corners > USUAL_SOURCE_COUNT ? corners : USUAL_SOURCE_COUNT;
    work->source_count = wanted < affordable ? wanted : affordable;
    if (result->translation.default_run)
        result->translation.default_run->count = work->source_count;
    return !why->status;
}

static bool refuse_netlist(const vhdl_check *work) {
    return bad_input(&work->result->why, "cannot %s %s: %s", work->plan.netlist_use,
                     work->result->device_name.chars, work->cause.chars);
}

/* Verilator's optimiser has miscompiled netlists, so GHDL is blamed only once it is ruled out. */
static bool compare(vhdl_check *work, const step_list *steps, bool ends_at_failure) {
    verdict *result = work->result;
    comparison *found = &work->found;
    if (!compare_with_source(&work->netlist, &work->source, steps, ends_at_failure, found,
                             &result->why))
        return false;
    if (!found->difference.length)
        return true;
    if (!found->is_netlist_wrong || work->netlist.unoptimised)
        return move_to_source(work);
    free_long_text(&found->difference);
    work->netlist.unoptimised = true;
    if (!compare(work, steps, ends_at_failure))
        return false;
    if (!work->is_on_source) {
        notify_user("Verilator's optimised build of %s differs from the source, and its "
                    "unoptimised build does not. Finishing on that, which is slower.",
                    result->device_name.chars);
        result->asked.device.unoptimised = true;
    }
    return true;
}

/* The caller frees it. */
static step_list shrunk(const device_choice *device, const step_list *steps,
                        const failure_kind *wanted, problem *why) {
    step_list copy = {0};
    checker *again = checker_open(device, UNIT_NONE, why);
    const sequence_outcome found =
        again ? run_sequence(again, steps, wanted, why) : (sequence_outcome){0};
    append_steps(&copy, steps, 0, found.failed ? steps->count : 0);
    if (found.failed)
        shrink(again, &copy, found.index, wanted, SHRINKING_CLOCKS >> device->type->slowness);
    checker_close(again);
    return copy;
}

static void note_undefined(vhdl_check *work, const step_list *sequence) {
    const sequence_outcome found =
        try_sequence(&work->source, UNIT_NONE, sequence, NULL, &work->result->why);
    if (found.has_pins && found.pins.device.status & PIN_UNDEFINED)
        notify_user("Some output bits are neither 0 nor 1 at this failure, as with 'U' or 'X'. The "
                    "report shows a value that they could take. Reset each register, or give it "
                    "an initial value, and drive each output.");
    work->has_noted_undefined = true;
}

static bool confirm(void *context, const step_list *sequence, const failure_kind *wanted) {
    vhdl_check *work = context;
    problem *why = &work->result->why;
    if (work->is_on_source) {
        if (!work->has_noted_undefined)
            note_undefined(work, sequence);
        return !why->status;
    }
    const bool was_unoptimised = work->netlist.unoptimised;
    const step_list steps = shrunk(&work->netlist, sequence, wanted, why);
    compare(work, &steps, false);
    free(steps.steps);
    if (work->is_on_source && work->is_past_suites)
        return refuse_netlist(work);
    return !work->is_on_source && work->netlist.unoptimised == was_unoptimised && !why->status;
}

/* A plain check would end at that failure anyway. */
static bool may_end_at_failure(const vhdl_check *work) {
    return work->plan.generates && !work->result->asked.keep_going;
}

static bool is_settled(const vhdl_check *work) {
    return work->is_on_source || (work->found.failing.count && may_end_at_failure(work));
}

static bool compare_from(vhdl_check *work, const vhdl_sample *sample, size_t first) {
    step_list rest = {0};
    append_steps(&rest, &sample->steps, first, sample->steps.count);
    const bool is_compared = compare(work, &rest, may_end_at_failure(work));
    free(rest.steps);
    return is_compared;
}

static void add_rare_vectors(vhdl_check *work, vhdl_sample *sample, allowance allowed) {
    problem unfit = {0};
    if (add_every_input(sample, work->netlist.contract, work->most_compared) ||
        add_gate_vectors(sample, work->design, allowed, &unfit) || interrupted())
        return;
    notify_user("No vectors were made to exercise each gate of GHDL's netlist: %s", unfit.text);
    long_text_add(&sample->description, ", but on none made to exercise each gate");
}

static void announce_agreement(vhdl_check *work, const char *vectors) {
    notify_user("GHDL's netlist stands in for the source. They agree on %s.", vectors);
    add_word(&work->design->assumptions,
             "This is of GHDL's netlist, and not of the VHDL source. GHDL's simulator ran the "
             "source beside that netlist, and they agree on %s.",
             vectors);
}

static bool compare_on_sample(vhdl_check *work) {
    const allowance allowed = work->plan.netlist_use ? for_a_claim : for_a_check;
    problem *why = &work->result->why;
    work->clocks_per_vector = clocks_per_vector(&work->netlist, why);
    vhdl_sample sample = {.clocks_per_vector = work->clocks_per_vector};
    work->most_compared = vectors_in(work, allowed.clocks);
    bool going =
        work->most_compared &&
        add_generated(&sample, work->netlist.contract, work->plan.seed, work->most_compared, why) &&
        compare_from(work, &sample, 0);
    if (going && !is_settled(work)) {
        const size_t compared = sample.steps.count;
        add_rare_vectors(work, &sample, allowed);
        going = compare_from(work, &sample, compared);
    }
    if (going && !is_settled(work))
        announce_agreement(work, sample.description.chars);
    free_sample(&sample);
    return going;
}

bool begin_vhdl_check(vhdl_check *work, verdict *result, user_design *design, vhdl_plan plan) {
    design_build *build = &design->build;
    if (!build->from_vhdl)
        return true;
    *work = (vhdl_check){result, design, plan, .netlist = result->asked.device,
                         .source = result->asked.device};
    if (!choose_vhdl_source(build, &work->source, &result->why))
        return false;
    result->translation.confirm = confirm;
    result->translation.context = work;
    if (build->why_no_netlist)
        long_text_add(&work->cause, "%s", build->why_no_netlist);
    const bool going = build->why_no_netlist ? move_to_source(work) : compare_on_sample(work);
    if (!plan.generates)
        free_comparison(&work->found);
    return going;
}

static void hear_file(void *context, const batch *steps) {
    vhdl_check *work = context;
    if (work->from_files.count < work->most_compared)
        append_batch(&work->from_files, steps);
    if (work->grader.hear)
        work->grader.hear(work->grader.context, steps);
}

void begin_vhdl_files(vhdl_check *work) {
    if (!work->result)
        return;
    work->grader = work->result->grader;
    work->result->grader = (batch_listener){hear_file, work};
}

bool end_vhdl_files(vhdl_check *work) {
    if (!work->result)
        return true;
    work->result->grader = work->grader;
    return work->is_on_source || work->result->failed || compare(work, &work->from_files, true);
}

uint64_t vhdl_count(const vhdl_check *work) {
    return work->source_count;
}

static bool report_failing(vhdl_check *work) {
    verdict *result = work->result;
    const step_list steps = shrunk(&result->asked.device, &work->found.failing, NULL, &result->why);
    line_checker *lines = begin_lines(result, "comparison with the source", NULL);
    bool going = true;
    for (size_t i = 0; going && i < steps.count; i++)
        going = add_line(lines, &(vector_line){.step = step_at(&steps, i)}, i + 1);
    free(steps.steps);
    return end_lines(lines) &&
           (result->failed || tool_failed(&result->why, "the source failed in GHDL's simulator, "
                                                        "and then did not fail again"));
}

/* The comparison ended early, or never began. A netlist that differs somewhere
 * is still a guide to the source's rare cases. */
static bool try_rare_vectors(vhdl_check *work) {
    problem *why = &work->result->why;
    vhdl_sample sample = {.clocks_per_vector = work->clocks_per_vector};
    if (!add_every_input(&sample, work->source.contract, work->source_count) &&
        !work->design->build.why_no_netlist)
        add_gate_vectors(&sample, work->design, for_a_check, &(problem){0});
    if (try_sequence(&work->source, UNIT_NONE, &sample.steps, NULL, why).failed) {
        work->found.failing = sample.steps;
        sample.steps = (step_list){0};
    }
    free_sample(&sample);
    return !why->status && !interrupted();
}

bool end_vhdl_suites(vhdl_check *work) {
    if (!work->result)
        return true;
    if (work->is_on_source && work->plan.generates && !work->result->failed &&
        !work->found.failing.count && !try_rare_vectors(work))
        return false;
    if (work->found.failing.count && !work->result->failed && !report_failing(work))
        return false;
    work->is_past_suites = true;
    if (!work->is_on_source || !work->plan.netlist_use)
        return true;
    if (work->result->failed)
        notify_user("fpcosim cannot %s that netlist.", work->plan.netlist_use);
    return !work->result->failed && refuse_netlist(work);
}

void free_vhdl_check(vhdl_check *work) {
    free_long_text(&work->cause);
    free_comparison(&work->found);
    free(work->from_files.steps);
}

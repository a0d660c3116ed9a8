#include "netlist/grader.h"

#include <stdlib.h>

#include "lockstep/checker.h"
#include "netlist/agreement.h"
#include "netlist/codes.h"
#include "netlist/decide.h"
#include "netlist/score.h"
#include "operation/model.h"
#include "operation/value.h"
#include "suite/check_lines.h"
#include "suite/check_source.h"
#include "suite/confirm.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "vector/print.h"

/* When so many batches in a row show nothing new, most of the faults left can never be shown, and
 * are not worth simulating. */
enum { BATCHES_BEFORE_DROPPING = 8 };

struct grader {
    verdict *result;
    const design_contract *contract;
    double seconds, started;
    netlist_device *device;
    checker *checker;
    netlist judged;
    fault_list *faults;
    uint64_t vectors;
    unsigned idle_batches;

    /* The first vector that the netlist got wrong, which ends the grading. */
    bool has_suspect;
    step suspect;
    answer suspect_answer;

    step_list waived; /* some of the solver's vectors, which the simulation has yet to count */
    bool has_met[MAX_WAIVERS];

    batch steps;
    input_list inputs;
};

static bool may_go_on(const grader *work) {
    return !work->has_suspect && !work->result->why.status && !interrupted();
}

static void add_graded(grader *work, const step *line, const answer *right) {
    append_judged(&work->inputs, work->judged.shape, work->contract, line, right);
}

/* Whether the solver's vectors meet a waiver that none has met before. */
static bool meets_new_waiver(grader *work, const outcome *checked) {
    bool is_new = false;
    for (size_t i = 0; i < work->result->waivers.count; i++) {
        is_new |= checked->by_waiver[i] && !work->has_met[i] && !work->result->details.by_waiver[i];
        work->has_met[i] |= checked->by_waiver[i] != 0;
    }
    return is_new;
}

static void grade_batch(grader *work, const batch *steps) {
    const outcome *checked =
        may_go_on(work) ? checker_run(work->checker, steps, &work->result->why) : NULL;
    if (!checked)
        return;
    if (checked->failures) {
        work->has_suspect = true;
        work->suspect = batch_step(steps, checked->first.step);
        work->suspect_answer = answer_at(&checked->device, checked->first.step);
        return;
    }
    const bool keeps_waived = steps == &work->steps && meets_new_waiver(work, checked);
    work->inputs.count = 0;
    for (size_t i = 0; i < steps->count; i++)
        if (checked->fate[i] == STEP_WAIVED && keeps_waived) {
            append_step(&work->waived, batch_step(steps, i));
        } else if (is_vector(steps->op[i]) && checked->fate[i] == STEP_PASSED) {
            step line;
            answer right;
            read_step(steps, i, &line);
            read_answer(&checked->model, i, &right);
            add_graded(work, &line, &right);
        }
    seek_faults(work->faults, work->inputs);
    work->vectors += work->inputs.count;
}

static void hear_run(void *context, const batch *steps) {
    grader *work = context;
    const size_t before = work->faults->counts[FAULT_SEEN];
    grade_batch(work, steps);
    if (work->idle_batches >= BATCHES_BEFORE_DROPPING || !may_go_on(work))
        return;
    work->idle_batches = work->faults->counts[FAULT_SEEN] > before ? 0 : work->idle_batches + 1;
    if (work->idle_batches == BATCHES_BEFORE_DROPPING)
        work->seconds = drop_plainly_idle_faults(work->faults, work->seconds);
}

grader *begin_grading(verdict *result, const netlist *gates, double seconds) {
    grader *work = allocate(sizeof *work);
    work->result = result;
    work->contract = result->asked.device.contract;
    work->seconds = seconds;
    work->steps.unit = UNIT_NONE;
    work->inputs = new_input_list(gates->shape);
    work->device = new_netlist_device(gates, work->contract);
    work->checker = checker_open(&work->device->choice, UNIT_NONE, &result->why);
    work->judged = judged_netlist(gates);
    work->faults = work->checker ? list_faults(&work->judged, &result->why) : NULL;
    if (!work->faults) {
        free_grader(work);
        return NULL;
    }
    result->grader.hear = hear_run;
    result->grader.context = work;
    return work;
}

void free_grader(grader *work) {
    if (!work)
        return;
    free_faults(work->faults);
    free(work->inputs.at);
    free(work->waived.steps);
    free_graph(&work->judged.logic);
    checker_close(work->checker);
    free_netlist_device(work->device);
    free(work);
}

static step line_of(const grader *work, input_list inputs, size_t index) {
    step line;
    read_input(work->contract, input_at(inputs, index), &line);
    return line;
}

static bool take_found(void *context, input_list vectors) {
    grader *work = context;
    problem refused;
    work->steps.count = 0;
    for (size_t i = 0; i < vectors.count; i++) {
        step line;
        read_input(work->contract, input_at(vectors, i), &line);
        if (check_operand(line.op, 1, line.operand[1], &refused))
            batch_add_words(&work->steps, line.op, line.operand);
    }
    if (work->steps.count)
        grade_batch(work, &work->steps);
    show_progress("solving", work->vectors, 0, work->started);
    return may_go_on(work);
}

/* The witnesses from number `first` on, or else the suspect. True if there is no failure. */
static bool simulate_found(grader *work, size_t first) {
    verdict *result = work->result;
    const input_list witnesses = work->faults->witnesses;
    if (!work->has_suspect && first == witnesses.count && !work->waived.count)
        return true;
    line_checker *lines = begin_lines(result, "solver", NULL);
    bool going = true;
    if (work->has_suspect)
        going = add_line(lines, &(vector_line){.step = work->suspect}, 1);
    for (size_t i = first; going && !work->has_suspect && i < witnesses.count; i++)
        going = add_line(lines, &(vector_line){.step = line_of(work, witnesses, i)}, i - first + 1);
    for (size_t i = 0; going && !work->has_suspect && i < work->waived.count; i++)
        going = add_line(lines, &(vector_line){.step = step_at(&work->waived, i)},
                         witnesses.count - first + i + 1);
    if (check_pending_lines(lines) && work->has_suspect && !result->failed)
        netlist_disagrees(work->contract, work->suspect, work->suspect_answer,
                          model_answer(work->suspect), &result->why);
    return end_lines(lines) && !result->failed;
}

static void save_witnesses(grader *work, const char *path) {
    problem *why = &work->result->why;
    drop_spare_witnesses(work->faults);
    FILE *file = create_file(path, why);
    if (!file)
        return;
    const input_list witnesses = work->faults->witnesses;
    fprintf(file, "# From fpcosim check --grade. These vectors show %zu stuck-at faults of %s.\n",
            work->faults->counts[FAULT_SEEN], work->result->device_name.chars);
    for (size_t i = 0; i < witnesses.count; i++) {
        const step line = line_of(work, witnesses, i);
        fprintf(file, "%s\n", print_line(line, model_answer(line)).chars);
    }
    if (close_file(file, path, why))
        fprintf(work->result->out, "Saved %zu vectors in %s, which show every fault seen.\n",
                witnesses.count, path);
}

/* They also differ if the design is wrong only in traffic, and that is a failure like any other. */
static bool agrees_on(grader *work, const source *sample) {
    verdict *result = work->result;
    problem differs = {0};
    if (agrees_with_simulation(work->device, &result->asked.device, sample, &differs))
        return true;
    if (interrupted())
        return false;
    begin_suite(result, "sample");
    check_source(result, sample, NULL);
    end_suite(result);
    if (!result->failed && !result->why.status)
        result->why = differs;
    return false;
}

void finish_grading(grader *work, const source *sample, const word_vector *places) {
    verdict *result = work->result;
    fault_list *faults = work->faults;
    result->grader.hear = NULL;
    if (result->why.status || interrupted() || !agrees_on(work, sample))
        return;
    const size_t state_count = 2 * (size_t)faults->gates->logic.count;
    const size_t from_run = faults->witnesses.count;
    uint8_t *after_run = memcpy(allocate(state_count), faults->states, state_count);
    work->started = seconds_now();
    if (may_go_on(work))
        decide_faults(faults, work->seconds, take_found, work);
    clear_progress();
    if (!interrupted() && simulate_found(work, from_run)) {
        result->gate_faults = score_faults(faults, after_run, places);
        print_grade(result->out, &result->gate_faults);
        if (result->waivers.count)
            notify_user("The grade leaves out the vectors that were waived. It counts a fault as "
                        "seen even if its failures would be of a waived kind.");
        if (result->asked.save)
            save_witnesses(work, result->asked.save);
    }
    free(after_run);
}

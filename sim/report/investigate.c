#include "report/investigate.h"

#include <stdlib.h>

#include "lockstep/dependence.h"
#include "lockstep/shrink.h"
#include "report/blame.h"
#include "report/describe.h"
#include "report/details.h"
#include "report/replay.h"
#include "report/wave.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "vector/print.h"

/* In clocks: for the first failure, and for each other kind. */
enum { SHRINKING_EFFORT = 40000000, KIND_SHRINKING_EFFORT = 500000 };

static uint64_t effort_on(const checker *again, uint64_t usual) {
    return usual >> checker_device(again)->type->slowness;
}

bool wants_investigation(const verdict *result, bool against_model) {
    return !result->first.found || (against_model && !result->first.against_model);
}

static void print_gtkwave_command(FILE *out, const char *wave) {
    fputs("  gtkwave ", out);
    print_shell_word(out, wave);
    fputc(' ', out);
    print_shell_word(out, beside_wave(wave, ".gtkw").chars);
    fputc('\n', out);
}

bool show_mismatch_wave(FILE *out, verdict *result, checker *again, const step_list *steps,
                        uint64_t cycle) {
    const char *wave = mismatch_wave_path(&result->asked);
    if (result->asked.device.tries_opposites) /* shows which of the two instances to record */
        run_sequence(again, steps, NULL, &result->why);
    if (!write_wave(again, steps, cycle, true, wave, &result->why))
        return false;
    fputs("Waveform:\n", out);
    print_gtkwave_command(out, wave);
    return true;
}

void note_dependence(FILE *out, const verdict *result, const step_list *shrunk,
                     const step_list *whole) {
    long_text lines = describe_dependence(&result->asked.device, shrunk, whole);
    fputs(chars_of(lines), out);
    for (char *rest = lines.chars, *line; (line = strsep(&rest, "\n")) != NULL && *line;)
        keep_notice("%s", line);
    free_long_text(&lines);
}

static void print_notice(FILE *out, const char *notice) {
    fprintf(out, "%s\n", notice);
    keep_notice("%s", notice);
}

static step_list copy_of(const step_list *steps) {
    step_list copy = {0};
    append_steps(&copy, steps, 0, steps->count);
    return copy;
}

static void shrink_failure(FILE *out, verdict *result, checker *again, const failure *failed) {
    failure_report *found = &result->first;
    step_list steps = copy_of(failed->sequence);
    const bool repeats =
        shrink(again, &steps, failed->index, NULL, effort_on(again, SHRINKING_EFFORT));
    found->shrunk = lines_of(&steps, failed->unit, result->asked.device.timing);
    fputc('\n', out);
    if (!repeats)
        print_notice(out, interrupted() ? "The interrupt came before it could be shrunk."
                                        : "It did not fail again, so it could not be shrunk.");
    else if (steps.count == 1)
        fputs("Shrunk to one line:\n", out);
    else
        fprintf(out, "Shrunk to %zu lines:\n", steps.count);
    if (repeats) {
        print_shrunk_case(out, "  ", found->shrunk);
        const int lane = print_needed_lanes(out, &steps);
        found->lane = found->lane == NO_LANE ? lane : found->lane;
        note_dependence(out, result, &steps, failed->sequence);
    }
    found->replay = save_replay(result, found->shrunk, ".replay");
    free(steps.steps);
}

static void look_into(FILE *out, verdict *result, checker *again, const failure *failed) {
    failure_report *found = &result->first;
    const bool can_record = again && has_waves(&result->asked.device, failed->unit);
    found->cycle = failed->pins ? failed->pins->cycle : failed->index;
    if (!failed->pins && can_record)
        find_cycle_of(again, failed->sequence, failed->index, &found->cycle, &result->why);
    describe_failure(out, result, failed, found);

    if (failed->pins && again) {
        shrink_failure(out, result, again, failed);
        result->blames_hardware = say_whose_fault(out, &result->asked.device, failed->unit,
                                                  failed->sequence, failed->index);
    } else if (failed->unit != UNIT_APU) {
        long_text line = {0};
        long_text_add(&line, "%s -> %s\n", found->vector.chars, found->expected.chars);
        found->replay = save_replay(result, line.chars, ".replay");
        free_long_text(&line);
    }
    if (found->replay)
        fprintf(out, "Replay:\n  %s\n", found->replay);
    if (can_record && show_mismatch_wave(out, result, again, failed->sequence, found->cycle))
        found->wave = strdup(mismatch_wave_path(&result->asked));
    fputc('\n', out);
}

/* The failure's kind needs no second look. */
static void share_with_kind(verdict *result, const failure *failed) {
    const failure_report *found = &result->first;
    const uint32_t op = op_at(failed->sequence, failed->index);
    kind_record *kind =
        failed->pins ? find_kind(&result->details, kind_of_failure(result->asked.device.contract,
                                                                   op, failed->pins->fate,
                                                                   &failed->model, &failed->device))
                     : NULL;
    if (!kind || kind->shrunk || !found->shrunk)
        return;
    kind->shrunk = strdup(found->shrunk);
    kind->replay = found->replay ? strdup(found->replay) : NULL;
}

void investigate(verdict *result, const failure *failed) {
    failure_report *found = &result->first;
    free_failure_report(found);
    *found = (failure_report){
        .found = true, .against_model = failed->pins, .where = strdup(failed->where)};

    /* A checker of its own, as the caller's may be in the middle of a run. */
    checker *again = checker_open(&result->asked.device, failed->unit, &result->why);
    size_t length;
    FILE *out = open_memstream(&found->report, &length);
    look_into(out, result, again, failed);
    fclose(out);
    checker_close(again);
    share_with_kind(result, failed);
    clear_progress();
    fputs(found->report, result->out);
    fflush(result->out);
}

bool is_leading_kind(const tally *sum, size_t place, failure_kind kind) {
    enum { FIRST_FEW = 32 };
    return place < FIRST_FEW ||
           (is_handshake_fault(kind.fate) && !repeats_handshake_fault(sum, place, kind));
}

bool wants_shrinking(const verdict *result, const kind_record *kind) {
    return (result->asked.keep_going || result->asked.html) && !kind->shrunk &&
           is_leading_kind(&result->details, (size_t)(kind - result->details.kinds), kind->kind) &&
           !result->why.status && !interrupted();
}

void shrink_kind(verdict *result, kind_record *kind, unit which, const step_list *sequence,
                 size_t index) {
    checker *again = checker_open(&result->asked.device, which, &result->why);
    step_list steps = copy_of(sequence);
    if (again &&
        shrink(again, &steps, index, &kind->kind, effort_on(again, KIND_SHRINKING_EFFORT))) {
        text ending = {0};
        text_addf(&ending, ".kind%td.replay", kind - result->details.kinds + 1);
        kind->shrunk = lines_of(&steps, which, result->asked.device.timing);
        kind->replay = save_replay(result, kind->shrunk, ending.chars);
    }
    free(steps.steps);
    checker_close(again);
}

void write_latest_wave(verdict *result) {
    const batch *latest = result->latest;
    const char *wave = result->asked.wave ? result->asked.wave : "fpcosim-interrupted.fst";
    problem *why = &result->why;
    size_t end = latest->count;
    while (end && is_pipe_directive(latest->op[end - 1]))
        end--;
    if (!end || !has_waves(&result->asked.device, latest->unit))
        return;
    checker *again = checker_open(&result->asked.device, latest->unit, why);
    step_list steps = {0};
    append_batch(&steps, latest);
    uint64_t cycle;
    if (again && find_cycle_of(again, &steps, end - 1, &cycle, why) &&
        write_wave(again, &steps, cycle, false, wave, why)) {
        fprintf(result->out, "Waveform of the last %zu lines, run again from power-on:\n",
                steps.count);
        print_gtkwave_command(result->out, wave);
    }
    free(steps.steps);
    checker_close(again);
}

#include "locate/locate.h"

#include <stdlib.h>

#include "formal/gates.h"
#include "formal/job.h"
#include "locate/score.h"
#include "report/details.h"
#include "report/wave_view.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "verilator/tools.h"

enum { MOST_KINDS = 64, LINES_IN_WAVEFORM = 3 };

/* A recording has 8 bytes for each of these. */
enum { MOST_GATE_CLOCKS = 1 << 28 };

typedef struct {
    rig wired;
    line_table table;
    size_t kind_count;
    double *scores; /* by kind, and then by line */
} locator;

static double *scores_of(const locator *work, size_t kind) {
    return work->scores + kind * work->table.names.count;
}

/* NULL, or why it could not. */
static const char *score_kind(const locator *work, const kind_record *kind, double *scores) {
    static const char needs_more[] =
        "no vector fails in that way alone after a reset. It may need other traffic, an earlier "
        "state, an unused input or an undefined value; or only a file expects otherwise";
    if (!is_vector(kind->line.op) ||
        (is_handshake_fault(kind->kind.fate) && kind->kind.fate != STEP_UNANSWERED &&
         kind->kind.fate != STEP_UNKNOWN_TAG))
        return "it is a fault of the handshake, and only vectors that run alone are traced";
    evidence *seen = gather_evidence(&work->wired, kind);
    const char *excuse = !seen->failing.count ? needs_more
                         : score_lines(&work->wired, seen, &work->table, scores)
                             ? NULL
                             : "the design has too many gates, over its clocks";
    free(seen);
    for (size_t line = 0; !excuse && line < work->table.names.count; line++)
        if (scores[line] > 0)
            return NULL;
    return excuse ? excuse : "no change of one bit in the design mends it";
}

static void score_kinds(const locator *work, const tally *sum) {
    const double started = seconds_now();
    for (size_t i = 0; i < work->kind_count && !interrupted(); i++) {
        const kind_record *kind = &sum->kinds[i];
        show_progress("locating", i, (double)i / (double)work->kind_count, started);
        if (repeats_handshake_fault(sum, i, kind->kind))
            continue;
        const char *excuse = score_kind(work, kind, scores_of(work, i));
        clear_progress();
        if (excuse && !interrupted())
            notify_user("Cannot locate %s, %s: %s.", spell_kind_operation(kind).chars,
                        describe_kind(kind->kind).chars, excuse);
    }
    if (work->kind_count < sum->kind_count)
        notify_user("Only the first %d kinds of failure are located.", MOST_KINDS);
}

/* One wrong line often shows as several kinds, so a line gains from the others that it explains.
 */
static suspect_list rank_for_kind(const locator *work, size_t kind) {
    const size_t count = work->table.names.count;
    double *blended = allocate((count + 1) * sizeof *blended);
    for (size_t line = 0; line < count; line++) {
        double total = 0;
        for (size_t other = 0; other < work->kind_count; other++)
            total += scores_of(work, other)[line];
        blended[line] =
            scores_of(work, kind)[line] * (0.85 + 0.15 * total / (double)work->kind_count);
    }
    const suspect_list best = best_lines(&work->table, blended);
    free(blended);
    return best;
}

static void show_in_waveform(const verdict *result, const line_table *table) {
    const tally *sum = &result->details;
    word_vector signals = {0};
    for (size_t i = 0; i < sum->kinds[0].lines.count && i < LINES_IN_WAVEFORM; i++)
        add_signals_of(table, &sum->kinds[0].lines.at[i], &signals);
    problem why = {0};
    if (result->first.wave && signals.count &&
        !add_suspects_to_view(result->first.wave, &signals, &why))
        warn_user("%s", why.text);
    free_words(&signals);
}

static unsigned patience_for(const user_design *design, const circuit *gates) {
    const unsigned wanted = 2 * patience_of(&design->bound.contract, design->latencies);
    const unsigned most = MOST_GATE_CLOCKS / gates->logic.count;
    return wanted < most ? wanted : most;
}

void locate_failures(verdict *result, user_design *design) {
    tally *sum = &result->details;
    if (!sum->kind_count || interrupted())
        return;
    if (design->build.asked->vhdl_sources.count) {
        notify_user("Cannot locate failures in VHDL, as GHDL's netlist lacks the source's lines.");
        return;
    }
    problem why = {0};
    circuit *gates = read_sites(design, &why);
    if (!gates) {
        if (why.status)
            notify_user("Cannot locate failures in this design: %s", why.text);
        return;
    }
    record_yosys(result, &design->build);
    locator work = {.wired = open_rig(gates, &design->bound.contract, patience_for(design, gates)),
                    .table = read_line_table(&gates->places),
                    .kind_count = sum->kind_count < MOST_KINDS ? sum->kind_count : MOST_KINDS};
    free_circuit(gates);
    work.scores = allocate((work.kind_count * work.table.names.count + 1) * sizeof *work.scores);
    score_kinds(&work, sum);
    for (size_t i = 0; i < work.kind_count; i++)
        sum->kinds[i].lines = rank_for_kind(&work, i);
    show_in_waveform(result, &work.table);
    free(work.scores);
    free_line_table(&work.table);
    close_rig(&work.wired);
}

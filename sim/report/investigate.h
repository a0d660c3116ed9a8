/* From a failing step to the full report: decoded values, shrunk case, replay and waveform. */
#ifndef REPORT_INVESTIGATE_H
#define REPORT_INVESTIGATE_H

#include "report/failure.h"
#include "report/verdict.h"

/* The first failure gets a report, and so does the first against the model. */
bool wants_investigation(const verdict *result, bool against_model);
void investigate(verdict *result, const failure *failed);

/* Whether the kind at `place` is among the first few. The first of each fault of the handshake is
 * too, however late it comes, as its vector alone would not show it. */
bool is_leading_kind(const tally *sum, size_t place, failure_kind kind);

/* With --keep-going or --html the leading kinds are each shrunk, with no waveform. */
bool wants_shrinking(const verdict *result, const kind_record *kind);
void shrink_kind(verdict *result, kind_record *kind, unit which, const step_list *sequence,
                 size_t index);

/* Writes the waveform of a mismatch, and says on `out` how to open it. */
bool show_mismatch_wave(FILE *out, verdict *result, checker *again, const step_list *steps,
                        uint64_t cycle);

/* Says so if a failure depends on something that fpcosim chose. */
void note_dependence(FILE *out, const verdict *result, const step_list *shrunk,
                     const step_list *whole);

void write_latest_wave(verdict *result);

#endif

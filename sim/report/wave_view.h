/* The GTKWave save file. */
#ifndef REPORT_WAVE_VIEW_H
#define REPORT_WAVE_VIEW_H

#include "contract/contract.h"
#include "report/signals.h"
#include "support/problem.h"

/* Beside the waveform at `path`. `uses` picks among the pins of signals.h. */
bool write_wave_view(const char *path, unit which, const design_contract *contract, unsigned uses,
                     bool has_inside, uint64_t focus, problem *why);

#endif

/* The GTKWave save file. */
#ifndef REPORT_WAVE_VIEW_H
#define REPORT_WAVE_VIEW_H

#include "dut/device.h"
#include "report/signals.h"
#include "support/problem.h"

/* Beside the waveform at `path`. `uses` picks among the pins of signals.h. The view starts just
 * before the cycle `entry`, which has the marker A. The main marker is on `focus`. */
bool write_wave_view(const char *path, unit which, const device_choice *device, unsigned uses,
                     bool has_inside, uint64_t entry, uint64_t focus, problem *why);

/* Puts signals of a user's design at the top of the view that is beside `path`, and swaps its two
 * markers. */
bool add_suspects_to_view(const char *path, const word_vector *signals, problem *why);

#endif

/* How well each source line explains a kind of failure. */
#ifndef LOCATE_SCORE_H
#define LOCATE_SCORE_H

#include "locate/evidence.h"
#include "locate/lines.h"

/* Fills `scores`, by line. False if that is too much work, or after an interrupt. */
bool score_lines(const rig *wired, const evidence *seen, const line_table *table, double *scores);

#endif

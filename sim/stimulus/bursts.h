/* Bursts: several upsets within one slow operation, in any order and with gaps from none upward. */
#ifndef STIMULUS_BURSTS_H
#define STIMULUS_BURSTS_H

#include "stimulus/burst_target.h"
#include "stimulus/script.h"

/* Spreads bursts over the script's remaining vectors, until it has about `most` directives. */
void add_bursts(script *plan, const burst_target *design, size_t most);

#endif

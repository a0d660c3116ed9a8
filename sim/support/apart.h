/* Work that may crash or never end, done in a copy of this process. */
#ifndef SUPPORT_APART_H
#define SUPPORT_APART_H

#include "support/long_text.h"

/* Gives the text that `work` returns, for the caller to free. Empty if it crashed, was interrupted
 * or took more than `seconds`. What it prints is dropped. No other thread may be running. */
long_text run_apart(long_text (*work)(void *context), void *context, unsigned seconds);

/* Whether this process is such a copy, which must leave the run's files alone. */
bool is_apart(void);

#endif

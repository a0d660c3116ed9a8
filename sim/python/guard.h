/* What the parts of the bridge share. */
#ifndef PYTHON_GUARD_H
#define PYTHON_GUARD_H

#include "python/bridge.h"
#include "vector/line.h"

#define EXPORTED __attribute__((visibility("default")))

static const dialect bridge_dialect = {.mips = FPM_MIPS_LEGACY};

/* Problems are made only between these two, so that their texts can be freed. The second copies any
 * to `fault`, and returns whether all is well. */
void begin_problems(void);
bool end_problems(const problem *why, char *fault);

/* Whether this machine can answer the operation. */
bool is_available(uint32_t op, problem *why);

#endif

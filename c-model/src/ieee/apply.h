#ifndef FPMODEL_APPLY_H
#define FPMODEL_APPLY_H

#include "fpmodel/trace.h"

/* The definition of every answer. The operation makes sense, and `trace` is empty or NULL. */
fpm_answer fpmi_apply(const fpm_operation *op, const fpm_bits *operands, fpm_trace *trace);

/* Whether each member has a value that means something. */
bool fpmi_rules_exist(const fpm_rules *rules);

#endif

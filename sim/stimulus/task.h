/* What the families need to know of an operation: its solver, and where its results lie. */
#ifndef STIMULUS_TASK_H
#define STIMULUS_TASK_H

#include "stimulus/aim.h"

task task_of(const operation_formats *formats);

#endif

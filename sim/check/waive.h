/* From what --waive says to the kinds that each operation lets go by. */
#ifndef CHECK_WAIVE_H
#define CHECK_WAIVE_H

#include "check/design.h"

/* Leaves out a waiver if --only keeps none of its operations. */
bool bind_waivers(verdict *result, user_design *design);

#endif

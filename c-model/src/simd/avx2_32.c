#include "batch.h"

#if FPMODEL_X86_SIMD
#include "lanes/avx2_32.h"

#include "arithmetic_loops.h"

_Static_assert(sizeof(lanes) == 32, "the lanes must be included before the loops");

bool fpmi_run_avx2_32(const fpm_operation *op, const simd_batch *batch) {
    return run_loop(arithmetic_loop_for(op), op, batch);
}
#endif

#include "batch.h"

#if FPMODEL_X86_SIMD
#include "lanes/avx2_64.h"

#include "loops.h"

_Static_assert(sizeof(lanes) == 32, "the lanes must be included before the loops");

bool fpmi_run_avx2_64(const fpm_operation *op, const simd_batch *batch) {
    return run_loop(loop_for(op), op, batch);
}
#endif

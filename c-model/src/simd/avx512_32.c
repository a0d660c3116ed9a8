#include "batch.h"

#if FPMODEL_X86_SIMD
#include "arithmetic_loops.h"
#include "lanes/avx512_32.h"

bool fpmi_run_avx512_32(const fpm_operation *op, const simd_batch *batch) {
    return run_loop(arithmetic_loop_for(op), op, batch);
}
#endif

#include "lanes/portable.h"

#include "loops.h"

bool fpmi_run_portable(const fpm_operation *op, const simd_batch *batch) {
    return run_loop(loop_for(op), op, batch);
}

#include "batch.h"

#include "../ieee/apply.h"

static bool run_simd(const fpm_operation *op, const simd_batch *batch) {
#if FPMODEL_X86_SIMD
    if (batch->count > 1 && has_avx512())
        return fpmi_run_avx512_32(op, batch) || fpmi_run_avx512_64(op, batch);
    if (batch->count > 1 && has_avx2())
        return fpmi_run_avx2_32(op, batch) || fpmi_run_avx2_64(op, batch);
#endif
    return fpmi_run_portable(op, batch);
}

static bool run_plainly(const fpm_operation *op, const simd_batch *batch, uint64_t *high) {
    const unsigned operands = fpm_kind_row_at(op->kind)->operands;
    const uint64_t *highs[FPM_MAX_OPERANDS] = {NULL};
    for (unsigned k = 0; k < operands; k++) {
        if (fpm_operand_bits(op, k) <= 64)
            continue;
        highs[k] = batch->operands[k].high;
        if (!highs[k])
            return false;
    }
    const bool wide_result = fpm_result_bits(op) > 64;
    if (wide_result && !high)
        return false;

    for (size_t i = 0; i < batch->count; i++) {
        fpm_bits values[FPM_MAX_OPERANDS];
        for (unsigned k = 0; k < operands; k++)
            values[k] = (fpm_bits){batch->operands[k].low[i], highs[k] ? highs[k][i] : 0};
        const fpm_answer answer = fpmi_apply(op, values, NULL);
        batch->low[i] = answer.value.low;
        if (wide_result)
            high[i] = answer.value.high;
        batch->status[i] = answer.status;
    }
    return true;
}

bool fpm_apply_batch(const fpm_operation *op, size_t count, const fpm_column *operands,
                     uint64_t *low, uint64_t *high, uint8_t *status) {
    const simd_batch batch = {count, operands, low, status};
    return !fpm_fault_of(op) && (run_simd(op, &batch) || run_plainly(op, &batch, high));
}

void fpmi_apply_one(const fpm_operation *op, const fpm_bits *operands, fpm_answer *answer) {
    fpm_column columns[FPM_MAX_OPERANDS];
    for (unsigned k = fpm_kind_row_at(op->kind)->operands; k-- > 0;)
        columns[k] = (fpm_column){&operands[k].low, NULL};
    if (fpmi_run_portable(op, &(simd_batch){1, columns, &answer->value.low, &answer->status}))
        answer->value.high = 0;
    else
        *answer = fpmi_apply(op, operands, NULL);
}

bool fpm_apply(const fpm_operation *op, const fpm_bits *operands, fpm_answer *answer) {
    if (fpm_fault_of(op))
        return false;
    fpmi_apply_one(op, operands, answer);
    return true;
}

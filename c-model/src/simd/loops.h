/* The loops of the other SIMD versions, which need words of 64 bits. */
#ifndef FPMODEL_SIMD_LOOPS_H
#define FPMODEL_SIMD_LOOPS_H

#include "arithmetic_loops.h"
#include "compare.h"
#include "convert.h"
#include "reformat.h"

LOOP(compare_integers_loop) {
    const by_relation results = op->kind == FPM_KIND_TOTAL_ORDER
                                    ? (by_relation){.less = 1, .equal = 1}
                                    : fpmi_compare_results(op);
    FOR_EACH_VECTOR(compare_integers(op->format, results, WORDS(0), WORDS(1)))
}

LOOP(compare_floats_loop) {
    const by_relation results = fpmi_compare_results(op);
    const setting s = setting_of(op, op->format, op->format);
    FOR_EACH_VECTOR(compare_floats(&s, results, op->signaling, FLOATS(0), FLOATS(1)))
}

LOOP(total_order_loop) {
    const setting s = setting_of(op, op->format, op->format);
    FOR_EACH_VECTOR(total_order(&s, FLOATS(0), FLOATS(1)))
}

LOOP(class_loop) {
    const setting s = setting_of(op, op->format, op->format);
    FOR_EACH_VECTOR(classify(FLOATS(0)))
}

LOOP(reserved_loop) {
    const setting s = setting_of(op, op->format, op->format);
    FOR_EACH_VECTOR(find_reserved(&s, FLOATS(0)))
}

LOOP(to_integers_loop) {
    const setting s = setting_of(op, op->format, op->format);
    const integer_layout to = integer_layout_of(op->to, &op->rules);
    FOR_EACH_VECTOR(floats_to_integers(&s, &to, FLOATS(0)))
}

LOOP(from_integers_loop) {
    const setting s = setting_of(op, op->to, op->to);
    const integer_layout from = integer_layout_of(op->format, &op->rules);
    FOR_EACH_VECTOR(integers_to_floats(&s, &from, WORDS(0)))
}

LOOP(between_floats_loop) {
    const setting s = setting_of(op, op->format, op->to);
    FOR_EACH_VECTOR(floats_to_floats(&s, FLOATS(0)))
}

LOOP(to_am9511_loop) {
    const partner from = partner_of(op->format);
    FOR_EACH_VECTOR(to_am9511(from, WORDS(0)))
}

LOOP(from_am9511_loop) {
    const partner to = partner_of(op->to);
    FOR_EACH_VECTOR(from_am9511(to, WORDS(0)))
}

LOOP(swap_nan_loop) {
    const layout format = layout_of(op->format, &op->rules);
    FOR_EACH_VECTOR(swap_nans(&format, WORDS(0)))
}

static inline simd_loop *conversion_loop(const fpm_operation *op) {
    if (op->to.encoding == FPM_ENCODING_AM9511)
        return to_am9511_loop;
    if (op->format.encoding == FPM_ENCODING_AM9511)
        return from_am9511_loop;
    if (fpm_is_integer(op->format))
        return from_integers_loop;
    return fpm_is_integer(op->to) ? to_integers_loop : between_floats_loop;
}

static inline simd_loop *loop_for(const fpm_operation *op) {
    if (op->kind == FPM_KIND_CONVERT)
        return conversion_loop(op);
    if (fpm_is_integer(op->format))
        return op->kind <= FPM_KIND_TOTAL_ORDER ? compare_integers_loop : NULL;
    static simd_loop *const loops[] = {
        [FPM_KIND_FLAGS] = compare_floats_loop,
        [FPM_KIND_PREDICATE] = compare_floats_loop,
        [FPM_KIND_CONDITION] = compare_floats_loop,
        [FPM_KIND_TOTAL_ORDER] = total_order_loop,
        [FPM_KIND_CLASS] = class_loop,
        [FPM_KIND_RESERVED] = reserved_loop,
        [FPM_KIND_SWAP_NAN] = swap_nan_loop,
    };
    return op->kind < sizeof loops / sizeof *loops ? loops[op->kind] : arithmetic_loop_for(op);
}

#endif

#include "operation/arrays.h"

#include <assert.h>
#include <string.h>

static const signature_field mode_field = {.name = "round", .kind = FIELD_MODE};
static const signature_field flags_field = {.name = "flags", .kind = FIELD_FLAGS};

static const signature *dot_signature(const fpm_dot *dot, problem *why) {
    signature_field inputs[6] = {{.name = "a", .format = dot->a, .count = dot->terms},
                                 {.name = "b", .format = dot->b, .count = dot->terms},
                                 {.name = "c", .format = dot->to}};
    size_t count = 3;
    if (dot->scaled) {
        inputs[count++] = (signature_field){.name = "sa", .format = fpm_format_named("e8m0")};
        inputs[count++] = (signature_field){.name = "sb", .format = fpm_format_named("e8m0")};
    }
    if (fpm_dot_rounds(dot))
        inputs[count++] = mode_field;
    const signature_field outputs[] = {{.name = "result", .format = dot->to}, flags_field};
    return enter_signature(inputs, count, outputs, COUNT_OF(outputs), why);
}

static const signature *block_signature(const fpm_block *block, problem *why) {
    const signature_field inputs[] = {{.name = "a", .format = block->from, .count = block->count},
                                      mode_field};
    const signature_field outputs[] = {
        {.name = "result", .format = block->to, .count = block->count},
        {.name = "scale", .format = fpm_format_named("e8m0")},
        flags_field};
    return enter_signature(inputs, COUNT_OF(inputs), outputs, COUNT_OF(outputs), why);
}

const signature *array_signature(operation_spec spec, problem *why) {
    if (is_dot(spec)) {
        const fpm_dot dot = model_dot(spec);
        return dot_signature(&dot, why);
    }
    const fpm_block block = model_block(spec);
    return block_signature(&block, why);
}

/* Both go by bytes or by halves of words, which is much quicker than to shift all 128 bits. */

static bool is_in_bytes(const signature_field *one) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && one->bits == 8 && one->offset % 8 == 0;
}

static uint64_t half_at(const wide *words, unsigned half) {
    return half % 2 ? high_half(words[half / 2]) : (uint64_t)words[half / 2];
}

void unpack_elements(const field_list *fields, const wide *words, uint64_t *elements) {
    FOR_EACH_VALUE(one, fields) {
        if (is_in_bytes(one)) {
            const uint8_t *bytes = (const uint8_t *)words + one->offset / 8;
            for (const uint8_t *end = bytes + one->count; bytes < end; bytes++)
                *elements++ = *bytes;
            continue;
        }
        const unsigned bits = one->bits;
        const uint64_t mask = UINT64_MAX >> (64 - bits);
        unsigned half = one->offset / 64, held = 64 - one->offset % 64;
        uint64_t rest = half_at(words, half) >> one->offset % 64;
        for (const uint64_t *end = elements + one->count; elements < end; held -= bits) {
            if (held >= bits) {
                *elements++ = rest & mask;
                rest = rest >> (bits - 1) >> 1;
                continue;
            }
            const uint64_t next = half_at(words, ++half);
            *elements++ = (rest | next << held) & mask;
            rest = next >> (bits - held - 1) >> 1;
            held += 64;
        }
    }
}

void pack_elements(const field_list *fields, const uint64_t *elements, wide *words) {
    const signature_field *last = &fields->at[fields->values - 1];
    memset(words, 0, words_for(last->offset + field_bits(last)) * sizeof *words);
    FOR_EACH_VALUE(one, fields) {
        if (is_in_bytes(one)) {
            uint8_t *bytes = (uint8_t *)words + one->offset / 8;
            for (const uint8_t *end = bytes + one->count; bytes < end; bytes++)
                *bytes = (uint8_t)*elements++;
            continue;
        }
        const unsigned bits = one->bits;
        unsigned half = one->offset / 64, held = one->offset % 64;
        uint64_t part = 0;
        for (const uint64_t *end = elements + one->count; elements < end; elements++) {
            part |= *elements << held;
            held += bits;
            if (held < 64)
                continue;
            words[half / 2] |= (wide)part << half % 2 * 64;
            half++;
            held -= 64;
            part = *elements >> (bits - held - 1) >> 1;
        }
        if (held)
            words[half / 2] |= (wide)part << half % 2 * 64;
    }
}

static void elements_at(const signature *shape, const fpm_column *in, size_t index,
                        uint64_t *elements) {
    wide words[MAX_INPUT_WORDS];
    inputs_at(shape, in, index, words);
    unpack_elements(&shape->in, words, elements);
}

static void answer_dots(const void *context, fpm_round mode, size_t count, const fpm_column *in,
                        output_columns out) {
    const array_operation *op = context;
    (void)mode;
    for (size_t i = 0; i < count; i++) {
        uint64_t elements[MAX_DOT_INPUTS];
        fpm_answer sum = {0};
        elements_at(op->shape, in, i, elements);
        fpm_apply_dot(&op->dot, elements, &sum, NULL);
        out.low[i] = sum.value.low;
        out.status[i] = sum.status;
    }
}

static void answer_blocks(const void *context, fpm_round mode, size_t count, const fpm_column *in,
                          output_columns out) {
    const array_operation *op = context;
    (void)mode;
    for (size_t i = 0; i < count; i++) {
        uint64_t elements[FPM_MAX_TERMS], converted[FPM_MAX_TERMS + 1];
        wide words[MAX_INPUT_WORDS];
        elements_at(op->shape, in, i, elements);
        fpm_convert_block(&op->block, elements, converted, &out.status[i]);
        pack_elements(&op->shape->out, converted, words);
        put_outputs(op->shape, out, i, words);
    }
}

reference make_array_operation(array_operation *made, operation_spec spec) {
    if (is_dot(spec))
        made->dot = model_dot(spec);
    else
        made->block = model_block(spec);
    problem why;
    made->shape = array_signature(spec, &why);
    assert(made->shape);
    return (reference){is_dot(spec) ? answer_dots : answer_blocks, made};
}

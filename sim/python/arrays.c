/* An operation's answers to arrays of any layout, a chunk at a time, so that the columns stay in
 * the cache. */
#include <stdlib.h>
#include <string.h>

#include "python/guard.h"
#include "support/simd.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a wide item's low half must be first");

enum { CHUNK = 1024 };

/* The stride and the type are constants in the common case, which the compiler then vectorizes. */
#define LOAD_ITEMS(type, stride)                                                                   \
    for (size_t i = 0; i < count; i++) {                                                           \
        type item;                                                                                 \
        memcpy(&item, data + (ptrdiff_t)i * (ptrdiff_t)(stride), sizeof item);                     \
        seen |= (uint64_t)item;                                                                    \
        column[i] = (uint64_t)item & mask;                                                         \
    }
#define LOAD(type)                                                                                 \
    if (stride == sizeof(type)) {                                                                  \
        LOAD_ITEMS(type, sizeof(type))                                                             \
    } else {                                                                                       \
        LOAD_ITEMS(type, stride)                                                                   \
    }
#define LOAD_EITHER(bits)                                                                          \
    if (from->is_signed) {                                                                         \
        LOAD(int##bits##_t)                                                                        \
    } else {                                                                                       \
        LOAD(uint##bits##_t)                                                                       \
    }

/* Makes a column of `count` items. False if one is out of range. */
EACH_SIMD_WIDTH static bool load_items(const bridge_array *from, const char *restrict data,
                                       size_t count, uint64_t mask, uint64_t *restrict column) {
    const ptrdiff_t stride = from->vector_step;
    uint64_t seen = 0;
    if (from->item_bytes == 1) {
        LOAD_EITHER(8) /* NOLINT(bugprone-signed-char-misuse): it is a number */
    } else if (from->item_bytes == 2) {
        LOAD_EITHER(16)
    } else if (from->item_bytes == 4) {
        LOAD_EITHER(32)
    } else {
        LOAD(uint64_t)
    }
    return !(seen & from->forbidden);
}

#define STORE(type)                                                                                \
    for (size_t i = 0; i < count; i++)                                                             \
        ((type *)data)[i] = (type)column[i];

EACH_SIMD_WIDTH static void store_items(const uint64_t *restrict column, size_t count,
                                        unsigned item_bytes, void *restrict data) {
    if (item_bytes == 1) {
        STORE(uint8_t)
    } else if (item_bytes == 2) {
        STORE(uint16_t)
    } else {
        STORE(uint32_t)
    }
}

EACH_SIMD_WIDTH static void drop_traps(uint8_t *flags, size_t count) {
    for (size_t i = 0; i < count; i++)
        flags[i] &= FPM_STATUS_FLAGS;
}

/* Column 2 * i is the low half of word i, and the next is its high half. */
typedef uint64_t half_column[CHUNK];

/* Gives each of `count` vectors up to 64 more bits, from bit `place` up. Those below are there. */
static bool load_part(const bridge_array *from, const char *data, size_t count, unsigned bits,
                      unsigned place, half_column *halves) {
    const uint64_t mask = (uint64_t)low_ones(bits);
    const unsigned shift = place % 64;
    if (!shift)
        return load_items(from, data, count, mask, halves[place / 64]);
    half_column items;
    const bool fits = load_items(from, data, count, mask, items);
    for (size_t i = 0; i < count; i++)
        halves[place / 64][i] |= items[i] << shift;
    for (size_t i = 0; shift + bits > 64 && i < count; i++)
        halves[place / 64 + 1][i] = items[i] >> (64 - shift);
    return fits;
}

static bool load_field(const bridge_array *from, const signature_field *one, size_t first,
                       size_t count, half_column *halves) {
    for (unsigned k = 0; k < one->count; k++) {
        const char *data =
            from->data + (ptrdiff_t)first * from->vector_step + k * from->element_step;
        const unsigned place = one->offset + k * one->bits;
        if (!load_part(from, data, count, one->bits < 64 ? one->bits : 64, place, halves))
            return false;
        if (one->bits > 64) {
            static const uint64_t zero;
            static const bridge_array zeros = {.item_bytes = sizeof zero};
            const bool has_high = from->item_bytes == sizeof(wide);
            load_part(has_high ? from : &zeros, has_high ? data + sizeof zero : (const char *)&zero,
                      count, one->bits - 64, place + 64, halves);
        }
    }
    return true;
}

static void store_item(wide item, unsigned item_bytes, void *data) {
    if (item_bytes == 1)
        *(uint8_t *)data = (uint8_t)item;
    else if (item_bytes == 2)
        *(uint16_t *)data = (uint16_t)item;
    else if (item_bytes == 4)
        *(uint32_t *)data = (uint32_t)item;
    else if (item_bytes == 8)
        *(uint64_t *)data = (uint64_t)item;
    else
        memcpy(data, &item, sizeof item);
}

static void store_vectors(const signature *shape, output_columns given, size_t first, size_t count,
                          const bridge_array *out) {
    for (size_t i = 0; i < count; i++) {
        wide words[MAX_OUTPUT_WORDS];
        words[0] = join_halves(given.low[i], shape->out.bits > 64 ? given.high[i] : 0);
        for (unsigned word = 1; word < output_words(shape); word++)
            words[word] = given.more[(word - 1) * given.stride + i];
        for (unsigned field = 0; field < shape->out.values; field++) {
            const bridge_array *to = &out[field];
            char *data = to->data + (ptrdiff_t)(first + i) * to->vector_step;
            for (unsigned k = 0; k < shape->out.at[field].count; k++, data += to->element_step) {
                const wide element = element_of(words, &shape->out.at[field], k);
                store_item(element, to->item_bytes, data);
            }
        }
    }
}

EXPORTED int bridge_apply_arrays(uint32_t op, size_t count, const bridge_array *in,
                                 const bridge_array *out, uint8_t *flags) {
    const operation *entry = operation_of(op);
    const signature *shape = entry->signature;
    half_column *halves = allocate((2 * (size_t)shape->words + 2) * sizeof *halves);
    fpm_column columns[MAX_INPUT_WORDS];
    for (size_t i = 0; i < shape->words; i++)
        columns[i] = (fpm_column){halves[2 * i], shape->is_wide ? halves[2 * i + 1] : NULL};
    half_column *own = halves + 2 * (size_t)shape->words;
    output_columns given = {own[0], own[1], NULL,
                            allocate((size_t)output_words(shape) * CHUNK * sizeof(wide)), CHUNK};

    const bool is_one_column = has_one_result(shape) && shape->out.bits <= 64;
    const bool is_in_place = is_one_column && out->item_bytes == sizeof(uint64_t);
    int wrong = -1;
    for (size_t first = 0; first < count; first += CHUNK) {
        const size_t taken = count - first < CHUNK ? count - first : CHUNK;
        for (int i = 0; i < shape->in.values && wrong < 0; i++)
            if (!load_field(&in[i], &shape->in.at[i], first, taken, halves))
                wrong = i;
        if (wrong >= 0)
            break;
        given.status = flags + first;
        if (is_in_place)
            given.low = (uint64_t *)out->data + first;
        entry->reference.answer(entry->reference.context, entry->spec.round, taken, columns, given);
        drop_traps(given.status, taken);
        if (!is_one_column)
            store_vectors(shape, given, first, taken, out);
        else if (!is_in_place)
            store_items(given.low, taken, out->item_bytes, out->data + first * out->item_bytes);
    }
    free(given.more);
    free(halves);
    return wrong;
}

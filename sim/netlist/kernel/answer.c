/* Interprets a program. */
#include "netlist/input_list.h"
#include "netlist/kernel/inputs.h"

typedef plane slot[PLANES_PER_SLOT];

#ifdef __AVX512F__
#include <immintrin.h>
#define LOOK_UP(table, x, y, z)                                                                    \
    (plane) _mm512_ternarylogic_epi64((__m512i)(x), (__m512i)(y), (__m512i)(z), table)
#else
#define LOOK_UP look_up_three

/* With a constant table, these fold to a few instructions. */
INLINE plane look_up_two(unsigned table, plane y, plane z) {
    const plane none = {0}, of_z[] = {none, ~z, z, ~none};
    const plane low = of_z[table & 3], high = of_z[table >> 2 & 3];
    return low ^ (y & (low ^ high));
}

INLINE plane look_up_three(unsigned table, plane x, plane y, plane z) {
    return look_up_two(table, y, z) ^ (x & look_up_two(table ^ table >> 4, y, z));
}
#endif

#define CASE(table)                                                                                \
    case table:                                                                                    \
        for (unsigned i = 0; i < PLANES_PER_SLOT; i++)                                             \
            last[i] = LOOK_UP(table, last[i], y[i], z[i]);                                         \
        break;
#define CASES_4(from) CASE((from)) CASE((from) + 1) CASE((from) + 2) CASE((from) + 3)
#define CASES_16(from) CASES_4(from) CASES_4((from) + 4) CASES_4((from) + 8) CASES_4((from) + 12)
#define CASES_64(from)                                                                             \
    CASES_16(from) CASES_16((from) + 16) CASES_16((from) + 32) CASES_16((from) + 48)

static void run(const program *code, slot *slots) {
    slot last = {{0}};
    for (const instruction *next = code->instructions, *end = next + code->count; next < end;
         next++) {
        const plane *y = slots[next->y], *z = slots[next->z];
        if (next->x)
            for (unsigned i = 0; i < PLANES_PER_SLOT; i++)
                last[i] = slots[next->x][i];
        switch (next->table) { CASES_64(0) CASES_64(64) CASES_64(128) CASES_64(192) }
        if (next->to)
            for (unsigned i = 0, to = next->to; i < PLANES_PER_SLOT; i++)
                slots[to][i] = last[i];
    }
}

/* How many of the entries there are, up to the last that is not zero. */
static unsigned count_used(const uint32_t *entries, unsigned count) {
    while (count && !entries[count - 1])
        count--;
    return count;
}

static void load(slot *slots, const uint32_t *to, const plane *planes, unsigned bits,
                 unsigned part) {
    for (unsigned bit = 0; bit < bits; bit++)
        if (to[bit])
            slots[to[bit]][part] = planes[bit];
}

static void gather(plane *planes, slot *slots, const literal *from, unsigned bits, unsigned part) {
    for (unsigned bit = 0; bit < bits; bit++)
        planes[bit] = slots[node_of(from[bit])][part] ^ inversion_of(from[bit]);
}

static void store_answers(const program *code, slot *slots, unsigned part, unsigned result_bits,
                          answers *given, size_t first) {
    plane planes[64];
    gather(planes, slots, code->outputs, result_bits <= 16 ? 16 : 64, part);
    (result_bits <= 16 ? unslice_short_words : unslice_words)(given->low + first, planes);
    if (result_bits > 64) {
        gather(planes, slots, code->outputs + 64, 64, part);
        unslice_words(given->high + first, planes);
    }
    for (unsigned column = 2; column < 2 * code->shape.results; column++) {
        uint64_t halves[PLANE_BITS];
        gather(planes, slots, code->outputs + 64 * (size_t)column, 64, part);
        unslice_words(halves, planes);
        wide *words = given->more[column / 2 - 1] + first;
        for (size_t i = 0; i < PLANE_BITS; i++)
            words[i] = column % 2 ? join_halves((uint64_t)words[i], halves[i]) : halves[i];
    }
    gather(planes, slots, code->outputs + first_status_output(code->shape), STATUS_BITS, part);
    unslice_bytes(given->status + first, planes);
}

void FOR_WIDTH(answer)(const program *code, void *slots, const input_columns *in, answers *given) {
    const netlist_shape shape = code->shape;
    const unsigned result_bits = count_used(code->outputs, WORD_BITS);
    given->more_words = shape.results - 1;
    given->has_high = result_bits > 64;
    unsigned bits[2 * MAX_NETLIST_WORDS + 1];
    for (unsigned column = 0; column <= code_column(shape); column++)
        bits[column] =
            count_used(code->input_slots + first_node_of(column), bits_of(shape, column));

    for (size_t first = 0; first < in->count; first += PLANES_PER_SLOT * PLANE_BITS) {
        unsigned parts = 0;
        for (size_t at = first; parts < PLANES_PER_SLOT && at < in->count;
             parts++, at += PLANE_BITS)
            for (unsigned column = 0; column <= code_column(shape); column++)
                if (bits[column]) {
                    plane planes[64];
                    slice_column(planes, shape, in, column, bits[column], at);
                    load(slots, code->input_slots + first_node_of(column), planes, bits[column],
                         parts);
                }
        run(code, slots);
        for (unsigned part = 0; part < parts; part++)
            store_answers(code, slots, part, result_bits, given, first + part * PLANE_BITS);
    }
}

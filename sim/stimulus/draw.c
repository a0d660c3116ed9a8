#include "stimulus/draw.h"

#include <stdlib.h>

#include "operation/model.h"
#include "stimulus/arrays.h"
#include "stimulus/by_fields.h"
#include "stimulus/families.h"
#include "stimulus/skip.h"

enum { CASES_IN_A_TURN = 4, VECTORS_TO_A_BAD_BOX = 128, OPERANDS_TO_AN_ODD_ONE = 32 };

void drop_skipped(batch *steps, const scheduled_op *to, size_t start) {
    if (!to->skipped)
        return;
    const size_t end = steps->count;
    steps->count = start;
    for (size_t i = start; i < end; i++) {
        step line;
        answer right;
        read_step(steps, i, &line);
        ask_model(&line, &right);
        if (!is_skipped(to->skipped, &line, &right))
            batch_add_words(steps, line.op, line.operand);
    }
}

/* A case that is hard at the shorter precision. An operand may then gain a bit that it had no room
 * for, which must still count. */
static void make_short_case(const supply *from, case_maker *make, random_state *random,
                            wide operands[]) {
    const int unused = from->formats.unused_bits;
    make(&from->short_work, random, operands);
    for (unsigned i = 0; i < from->formats.operands; i++) {
        if (!from->formats.operand[i].odd)
            continue;
        operands[i] <<= unused;
        if (one_in(random, 8))
            operands[i] |= bit_at((int)random_below(random, (unsigned)unused));
    }
}

static void add_cases(batch *steps, const scheduled_op *to, case_maker *make, size_t count,
                      random_state *random) {
    const supply *from = to->from;
    for (; count; count--) {
        wide operands[FPM_MAX_OPERANDS] = {0};
        if (from->formats.unused_bits && !one_in(random, 4))
            make_short_case(from, make, random, operands);
        else
            make(&from->work, random, operands);
        for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++)
            operands[i] |= from->formats.box[i];
        batch_add_words(steps, to->op, operands);
    }
}

/* One bit of a box, or all of it, is zero: the operand must then be read as a NaN. */
static void spoil_a_box(batch *steps, size_t index, const operation_formats *formats,
                        random_state *random) {
    const unsigned which = random_below(random, formats->operands);
    const wide box = formats->box[which];
    const wide lost = one_in(random, 4)
                          ? box
                          : box & bit_at(random_from(random,
                                                     formats->operand[which].width +
                                                         (formats->operand[which].odd != 0),
                                                     bit_length(box) - 1) %
                                         128);
    steps->low[which][index] &= ~(uint64_t)lost;
    steps->high[which][index] &= ~high_half(lost);
}

/* Now and then the bit is wrong. A pseudo-denormal may also stand for the number that was aimed at.
 */
static void add_integer_bits(batch *steps, size_t start, unsigned which, const layout *format,
                             random_state *random) {
    const wide least_normal = with_exponent(format, 1, 0);
    for (size_t i = start; i < steps->count; i++) {
        wide bits = join_halves(steps->low[which][i], steps->high[which][i]);
        if ((bits & with_exponent(format, format->top_exponent, 0)) == least_normal &&
            one_in(random, 4))
            bits ^= least_normal | format->odd;
        else if (one_in(random, OPERANDS_TO_AN_ODD_ONE))
            bits |= format->odd;
        bits = as_stored(format, bits);
        steps->low[which][i] = (uint64_t)bits;
        steps->high[which][i] = high_half(bits);
    }
}

static bool compares_or_converts(unit which) {
    return which == UNIT_COMPARE || which == UNIT_CONVERT;
}

static void add_unfiltered(batch *steps, const scheduled_op *to, size_t count,
                           random_state *random);

typedef struct {
    case_stream stream;
    batch *steps; /* whose far end is free to work in */
    scheduled_op scalar;
    random_state *random;
} scalar_cases;

static void add_some_corners(batch *steps, const scheduled_op *to, size_t count,
                             random_state *random) {
    const corner_list *corners = &to->from->corners;
    for (; count; count--) {
        wide words[FPM_MAX_OPERANDS] = {0};
        put_corner(corners,
                   random_below(random, one_in(random, 2) ? corners->foremost : corners->count),
                   &to->from->formats, words);
        batch_add_words(steps, to->op, words);
    }
}

/* If all are skipped, the last try stands, and the whole vector is dropped later. */
static void refill_cases(case_stream *stream) {
    enum { START = BATCH_CAPACITY - CASES_AT_ONCE, TRIES = 8 };
    const scalar_cases *from = (const scalar_cases *)stream;
    batch *steps = from->steps;
    const size_t before = steps->count,
                 corners = from->scalar.from->corners.foremost ? CASES_AT_ONCE / 4 : 0;
    steps->count = START;
    for (int tried = 1; steps->count == START; tried++) {
        add_some_corners(steps, &from->scalar, corners, from->random);
        add_unfiltered(steps, &from->scalar, CASES_AT_ONCE - corners, from->random);
        if (tried < TRIES)
            drop_skipped(steps, &from->scalar, START);
    }
    for (stream->left = 0; START + stream->left < steps->count; stream->left++) {
        step line;
        const size_t place = random_below(from->random, stream->left + 1);
        read_step(steps, START + stream->left, &line);
        memmove(stream->operands[stream->left], stream->operands[place], sizeof *stream->operands);
        memcpy(stream->operands[place], line.operand, sizeof *stream->operands);
    }
    steps->count = before;
}

static void add_of_elements(batch *steps, const scheduled_op *to, size_t count,
                            random_state *random) {
    const supply *from = to->from;
    const bool borrows = from->quiet || (from->scalar_count && one_in(random, 3));
    const size_t which = borrows ? random_below(random, from->scalar_count) : 0;
    scalar_cases cases = {
        {refill_cases, from->scalars[which], 0, {{0}}},
        steps,
        {.op = from->scalars[which], .skipped = to->skipped, .from = from->scalar_supplies[which]},
        random};
    if (from->quiet)
        add_lanes(steps, to->op, from->quiet, &cases.stream, to->skipped, count, random);
    else
        add_by_fields(steps, to->op, from->fields, borrows ? &cases.stream : NULL, to->skipped,
                      count, random);
}

static void add_as_pattern(batch *steps, const scheduled_op *to, size_t count,
                           random_state *random) {
    scheduled_op pattern = *to;
    pattern.op = pattern_of(to->op);
    add_unfiltered(steps, &pattern, count, random);
    for (size_t i = steps->count - count; i < steps->count; i++)
        steps->op[i] = to->op;
}

/* The families take turns. Our comparator and converter have their corners, and want speed. */
static void add_unfiltered(batch *steps, const scheduled_op *to, size_t count,
                           random_state *random) {
    const operation_formats *formats = &to->from->formats;
    if (formats->own && pattern_of(to->op) != to->op) {
        add_as_pattern(steps, to, count, random);
        return;
    }
    if (formats->own) {
        const operation_spec spec = operation_of(to->op)->spec;
        if (spec.form == FORM_SCALAR)
            add_of_elements(steps, to, count, random);
        else
            (is_dot(spec) ? add_dots : add_blocks)(steps, to->op, count, random);
        return;
    }
    const weights *turns = compares_or_converts(steps->unit) ? NULL : weights_of(&to->from->work);
    if (!turns || (turns->share > 1 && !one_in(random, turns->share))) {
        add_biased(steps, to->from->parts, to->op, count, random);
    } else {
        size_t at = random_below(random, turns->count);
        for (size_t left = count, some; left; left -= some, at = (at + 1) % turns->count) {
            some = left < CASES_IN_A_TURN ? left : CASES_IN_A_TURN;
            if (turns->families[at])
                add_cases(steps, to, turns->families[at], some, random);
            else
                add_biased(steps, to->from->parts, to->op, some, random);
        }
    }
    for (unsigned i = 0; i < formats->operands; i++)
        if (formats->operand[i].odd)
            add_integer_bits(steps, steps->count - count, i, &formats->operand[i], random);
    if (formats->box[0] && count >= random_below(random, VECTORS_TO_A_BAD_BOX) + 1)
        spoil_a_box(steps, steps->count - 1 - random_below(random, count), formats, random);
}

void add_random(batch *steps, const scheduled_op *to, size_t count, random_state *random) {
    for (const size_t end = steps->count + count; steps->count < end;) {
        const size_t start = steps->count;
        add_unfiltered(steps, to, end - start, random);
        drop_skipped(steps, to, start);
    }
}

void add_again(batch *steps, const scheduled_op *to, size_t start, size_t count) {
    const size_t end = steps->count;
    move_words(steps, end, start, count);
    for (size_t i = 0; i < count; i++)
        steps->op[steps->count++] = to->op;
    drop_skipped(steps, to, end);
}

unsigned uses_of_a_run(const scheduled_op *to) {
    const weights *turns = to->from->formats.own ? NULL : weights_of(&to->from->work);
    return turns ? turns->modes : 1;
}

bool has_vectors_left(const scheduled_op *to) {
    enum { TRIES = 256, ENOUGH = 16 };
    if (!to->skipped)
        return true;
    batch *steps = allocate(sizeof *steps);
    steps->unit = UNIT_NONE;
    random_state random = {0};
    for (int tried = 0; tried < TRIES && steps->count < ENOUGH; tried++) {
        const size_t start = steps->count;
        add_unfiltered(steps, to, CHUNK, &random);
        drop_skipped(steps, to, start);
    }
    const bool has_enough = steps->count >= ENOUGH;
    free(steps);
    return has_enough;
}

#include "stimulus/by_fields.h"

#include "stimulus/corners.h"
#include "stimulus/edges.h"
#include "stimulus/lookalike.h"
#include "stimulus/patterns.h"
#include "stimulus/skip.h"

typedef struct {
    const signature_field *field;
    value_type type;
    layout format; /* bits count as an unsigned integer */
    wide specials[MAX_SPECIALS];
    size_t special_count;
} field_range;

struct field_stock {
    field_range at[MAX_INPUTS];
    unsigned count;
    edge_list edges;
};

field_stock *make_field_stock(uint32_t op) {
    field_stock *stock = allocate(sizeof *stock);
    FOR_EACH_VALUE(input, &signature_of(op)->in) {
        field_range *range = &stock->at[stock->count++];
        const wide mask = low_ones(input->bits), top = bit_at(input->bits - 1);
        *range =
            (field_range){input,
                          type_of(op, input),
                          {.width = input->bits, .sign = top, .mask = mask, .is_integer = true},
                          {0, 1, mask, top, mask ^ top},
                          5};
        if (input->kind != FIELD_NUMBER)
            continue;
        range->format = layout_of(input->format);
        range->special_count = special_values(&range->format, range->specials);
    }
    find_edges(op, &stock->edges);
    return stock;
}

/* How all the elements of one vector are drawn. */
typedef enum {
    BIASED,      /* each alone, now and then a special value */
    ALL_SPECIAL, /* every combination of classes */
    ANY_FINITE,  /* noise, with no NaN to hide the rest */
    CLUSTERED,   /* finite, with exponents near enough for the digits to meet */
    ALL_ALIKE,   /* one value for each field: the largest sums */
    ALL_ZEROS,   /* to stand round the few that are then set */
    RELATED,     /* near an earlier element, or its opposite: ties and cancellation */
} texture;

typedef struct {
    const field_stock *stock;
    unsigned skipped;
    random_state *random;
    step line;
    int centre, spread; /* as powers of two */
} drawing;

static wide pattern_of_width(random_state *random, int width) {
    enum { SELECTOR_BITS = 4 };
    if (width <= SELECTOR_BITS || one_in(random, 4))
        return random_wide(random, width);
    const wide low = random_pattern(random, least_of(width, WORD_BITS - 1));
    return width < WORD_BITS || one_in(random, 2) ? low : ~low;
}

static wide finite(const layout *format, wide bits) {
    const wide magnitude = bits & ~format->sign;
    return fpm_is_float(format->format) && magnitude > format->largest
               ? (bits & format->sign) | magnitude / 2
               : bits;
}

static wide with_field(const layout *format, int exponent, random_state *random) {
    const wide fraction = pattern_of_width(random, format->fraction_bits);
    return (one_in(random, 2) ? format->sign : 0) |
           with_exponent(format, clamped(exponent, 0, format->top_exponent), fraction);
}

static wide special_value(const field_range *range, random_state *random) {
    const bool is_selector = range->field->kind != FIELD_NUMBER && one_in(random, 2);
    return is_selector ? random_wide(random, range->format.width)
                       : range->specials[random_below(random, range->special_count)];
}

static wide biased_value(const field_range *range, random_state *random) {
    const layout *format = &range->format;
    if (one_in(random, 8))
        return special_value(range, random);
    if (format->is_integer) {
        const int width = one_in(random, 2) ? format->width : random_from(random, 1, format->width);
        const wide digits = pattern_of_width(random, width);
        return one_in(random, 4) ? negated(format, digits) : digits;
    }
    const int reach = format->fraction_bits + 3, near = random_from(random, -reach, reach);
    const unsigned place = random_below(random, 8);
    const int exponent = place < 3    ? format->bias + near
                         : place == 3 ? near
                         : place == 4 ? format->top_exponent + near / 4 - 1
                                      : random_from(random, 0, format->top_exponent);
    return with_field(format, exponent, random);
}

/* An element of the same format from before this one, or else its own. */
static wide related_value(drawing *work, const field_range *range, unsigned index) {
    random_state *random = work->random;
    const field_range *other =
        &work->stock->at[random_below(random, (size_t)(range - work->stock->at) + 1)];
    const unsigned earlier = other == range ? index : other->field->count;
    if (!earlier || other->format.width != range->format.width ||
        !fpm_same_format(other->type.format, range->type.format))
        return finite(&range->format, biased_value(range, random));
    const unsigned chosen =
        index < earlier && one_in(random, 2) ? index : random_below(random, earlier);
    wide value = as_laid_out(&range->format, element_of(work->line.operand, other->field, chosen)) &
                 range->format.mask;
    if (one_in(random, 2))
        value += (wide)random_from(random, -2, 2);
    else if (one_in(random, 2))
        value ^= random_wide(random, random_from(random, 0, range->format.width));
    return (one_in(random, 2) ? negated(&range->format, value) : value) & range->format.mask;
}

static wide draw_value(drawing *work, const field_range *range, unsigned index, texture kind) {
    random_state *random = work->random;
    const layout *format = &range->format;
    switch (range->field->kind != FIELD_NUMBER && kind == ALL_ZEROS && range->field->count == 1
                ? BIASED
                : kind) {
    case ALL_SPECIAL:
        return special_value(range, random);
    case ANY_FINITE:
        return finite(format, random_wide(random, format->width));
    case CLUSTERED:
        if (format->is_integer)
            return biased_value(range, random);
        return finite(format, with_field(format,
                                         format->bias + work->centre +
                                             random_from(random, -work->spread, work->spread),
                                         random));
    case ALL_ALIKE:
        if (index)
            return as_laid_out(format, element_of(work->line.operand, range->field, 0));
        return one_in(random, 2) ? special_value(range, random) : biased_value(range, random);
    case ALL_ZEROS:
        return 0;
    case RELATED:
        return related_value(work, range, index);
    default:
        return biased_value(range, random);
    }
}

/* With many elements, hardly a vector would be left if all had to miss the skipped classes by luck.
 */
static void draw_element(drawing *work, const field_range *range, unsigned index, texture kind) {
    enum { TRIES = 32 };
    const wide box = range->field->kind == FIELD_NUMBER ? box_of(range->type) : 0;
    wide value = as_stored(&range->format, draw_value(work, range, index, kind)) | box;
    for (int tried = 0;
         work->skipped && tried < TRIES && class_to_skip(range->type, value) & work->skipped;
         tried++)
        value = as_stored(&range->format, draw_value(work, range, index, ANY_FINITE)) | box;
    set_element(work->line.operand, range->field, index, value);
}

static void draw_all(drawing *work, texture kind) {
    random_state *random = work->random;
    const layout *format = &work->stock->at[random_below(random, work->stock->count)].format;
    const int reach = one_in(random, 2) ? 2 : format->bias;
    work->centre = random_from(random, -reach, reach);
    work->spread = one_in(random, 2) ? random_from(random, 0, 2)
                                     : random_from(random, 0, format->fraction_bits + 3);
    FOR_EACH(const field_range, range, work->stock->at, work->stock->count)
        for (unsigned i = 0; i < range->field->count; i++)
            draw_element(work, range, i, kind);
}

/* At one index of every array, or in one element alone. */
static void add_odd_ones(drawing *work) {
    random_state *random = work->random;
    const unsigned index = random_below(random, 1U << 16);
    const field_range *alone =
        one_in(random, 2) ? NULL : &work->stock->at[random_below(random, work->stock->count)];
    FOR_EACH(const field_range, range, work->stock->at, work->stock->count)
        if (!alone || range == alone)
            draw_element(work, range, index % range->field->count,
                         one_in(random, 3) ? ALL_SPECIAL : BIASED);
}

static void draw_vector(drawing *work, case_stream *borrowed) {
    static const texture turns[] = {BIASED,    BIASED,    ALL_SPECIAL, ANY_FINITE,
                                    CLUSTERED, CLUSTERED, CLUSTERED,   ALL_ALIKE,
                                    ALL_ZEROS, RELATED,   RELATED};
    random_state *random = work->random;
    const field_stock *stock = work->stock;
    if (stock->edges.count && one_in(random, 4)) {
        set_element(
            work->line.operand, stock->at->field, 0,
            as_stored(&stock->at->format, near_an_edge(&stock->edges, &stock->at->format, random)) |
                box_of(stock->at->type));
        return;
    }
    const texture kind = borrowed ? (one_in(random, 2) ? ALL_ZEROS : CLUSTERED)
                                  : turns[random_below(random, sizeof turns / sizeof *turns)];
    draw_all(work, kind);
    if (borrowed)
        put_borrowed_cases(&work->line, borrowed, random);
    for (int left = borrowed            ? 0
                    : kind == ALL_ZEROS ? random_from(random, 1, 3)
                                        : kind >= ANY_FINITE && one_in(random, 3);
         left; left--)
        add_odd_ones(work);
}

void add_by_fields(batch *steps, uint32_t op, const field_stock *stock, case_stream *borrowed,
                   unsigned skipped, size_t count, random_state *random) {
    drawing work;
    work.stock = stock;
    work.skipped = skipped;
    work.random = random;
    for (; count; count--) {
        start_vector(&work.line, op);
        draw_vector(&work, borrowed);
        batch_add_words(steps, op, work.line.operand);
    }
}

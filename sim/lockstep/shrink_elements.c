#include "lockstep/shrink_elements.h"

#include "stimulus/layout.h"

typedef struct {
    step line;
    bool (*still_fails)(void *context, const step *simpler);
    void *context;
} simplifier;

/* Some elements of one field, or of every field that has as many. */
typedef struct {
    const signature_field *field;
    bool with_its_like;
    unsigned start, end;
} stretch;

static wide plain_value(uint32_t op, const signature_field *input, bool is_one) {
    if (input->kind != FIELD_NUMBER)
        return 0;
    const layout format = layout_of(input->format);
    const bool has_one = is_one && rounds_between(&format, &format);
    return box_of(type_of(op, input)) |
           (has_one ? as_stored(&format, encode(&format, false, 1, 0)) : 0);
}

/* True too if they are all plain already. */
static bool try_plain(simplifier *work, stretch some, bool is_one) {
    step simpler = work->line;
    bool is_changed = false;
    FOR_EACH_VALUE(input, &signature_of(simpler.op)->in) {
        if (some.with_its_like ? input->count != some.field->count : input != some.field)
            continue;
        const wide plain = plain_value(simpler.op, input, is_one),
                   zero = plain_value(simpler.op, input, false);
        for (unsigned i = some.start; i < some.end; i++) {
            const wide before = element_of(simpler.operand, input, i);
            is_changed |= before != plain && before != zero;
            set_element(simpler.operand, input, i, plain);
        }
    }
    if (is_changed && !work->still_fails(work->context, &simpler))
        return false;
    if (is_changed)
        work->line = simpler;
    return true;
}

/* A lane of zeros may raise a flag, as in a division, and hide the fault. */
static void simplify(simplifier *work, stretch some) {
    const bool has_lanes = operation_of(pattern_of(work->line.op))->lanes;
    if (try_plain(work, some, false) || (has_lanes && try_plain(work, some, true)) ||
        some.end - some.start == 1)
        return;
    stretch lower = some, upper = some;
    lower.end = upper.start = (some.start + some.end) / 2;
    simplify(work, upper);
    simplify(work, lower);
}

void shrink_elements(step line, bool (*still_fails)(void *context, const step *simpler),
                     void *context) {
    const operation *pattern = operation_of(pattern_of(line.op));
    if (pattern->has_name || pattern->special || pattern->raw)
        return;
    simplifier work = {line, still_fails, context};
    const field_list *inputs = &signature_of(line.op)->in;
    FOR_EACH_VALUE(input, inputs)
        if (input->count > 1)
            simplify(&work, (stretch){input, true, 0, input->count});
    FOR_EACH_VALUE(input, inputs)
        if (!pattern->lanes)
            simplify(&work, (stretch){input, false, 0, input->count});
}

bool is_plain_lane(const step *line, unsigned lane) {
    bool is_zero = true, is_one = true;
    FOR_EACH_VALUE(input, &signature_of(line->op)->in) {
        const wide value = element_of(line->operand, input, lane);
        is_zero &= value == plain_value(line->op, input, false);
        is_one &= value == plain_value(line->op, input, true);
    }
    return is_zero || is_one;
}

#include "stimulus/by_fields.h"

#include "stimulus/corners.h"
#include "stimulus/patterns.h"

static void draw_field(step *line, const signature_field *input, random_state *random) {
    const bool is_number = input->kind == FIELD_NUMBER;
    const layout format = layout_of(input->format);
    wide specials[MAX_SPECIALS];
    const size_t special_count = is_number ? special_values(&format, specials) : 0;
    for (unsigned i = 0; i < input->count; i++) {
        const wide value = special_count && one_in(random, 4)
                               ? specials[random_below(random, special_count)]
                               : random_pattern(random, is_number ? format.width : input->bits);
        set_element(line->operand, input, i,
                    value | (is_number ? box_of(type_of(line->op, input)) : 0));
    }
}

void add_by_fields(batch *steps, uint32_t op, size_t count, random_state *random) {
    for (; count; count--) {
        step line;
        start_vector(&line, op);
        FOR_EACH_VALUE(input, &signature_of(op)->in)
            draw_field(&line, input, random);
        batch_add_words(steps, op, line.operand);
    }
}

#include "report/lanes.h"

#include "lockstep/shrink_elements.h"
#include "operation/lanes.h"
#include "operation/model.h"
#include "support/long_text.h"
#include "vector/print.h"

int print_wrong_lanes(FILE *out, const step *line, const answer *wanted, const answer *given) {
    enum { MOST_PRINTED = 4 };
    const unsigned lanes = is_vector(line->op) ? operation_of(line->op)->lanes : 0;
    int first = NO_LANE;
    for (unsigned lane = 0, printed = 0; lane < lanes && printed < MOST_PRINTED; lane++) {
        const signature_field *result = signature_of(line->op)->out.at;
        if (same_value(wanted, given)
                ? !(flags_of_lane(line, lane) & wanted->status & ~given->status)
                : next_difference(wanted->words, given->words, result, lane) != lane)
            continue;
        step scalar;
        read_lane(line, lane, &scalar);
        fprintf(out, "  In lane %u: %s\n", lane, print_line(scalar, model_answer(scalar)).chars);
        first = printed++ ? first : (int)lane;
    }
    return first;
}

int print_needed_lanes(FILE *out, const step_list *shrunk) {
    bool is_needed[MAX_ELEMENTS] = {0};
    for (size_t i = 0; i < shrunk->count; i++) {
        const uint32_t op = op_at(shrunk, i);
        const unsigned lanes = is_vector(op) ? operation_of(pattern_of(op))->lanes : 0;
        const step line = step_at(shrunk, i);
        for (unsigned lane = 0; lane < lanes; lane++)
            is_needed[lane] |= !is_plain_lane(&line, lane);
    }
    long_text numbers = {0};
    int count = 0, last = NO_LANE;
    for (int lane = 0; lane < MAX_ELEMENTS; lane++)
        if (is_needed[lane]) {
            list_add(&numbers, ", ", "%d", last = lane);
            count++;
        }
    if (count)
        fprintf(out, "It needs the operands of lane%s %s.\n", count > 1 ? "s" : "", numbers.chars);
    free_long_text(&numbers);
    return count == 1 ? last : NO_LANE;
}

#include "stimulus/corners.h"

#include <stdlib.h>
#include <string.h>

#include "stimulus/random.h"
#include "support/problem.h"

void add_corner(corner_list *list, const wide operands[FPM_MAX_OPERANDS]) {
    const size_t size = list->operands * sizeof *operands;
    if (list->count == list->capacity) {
        list->capacity = list->count ? 2 * list->count : 256;
        wide *larger = allocate(list->capacity * size);
        if (list->count)
            memcpy(larger, list->values, list->count * size);
        free(list->values);
        list->values = larger;
    }
    memcpy(list->values + list->count++ * list->operands, operands, size);
}

static void shuffle(corner_list *list, size_t start, size_t end) {
    random_state random = {0};
    for (size_t i = start; i < end; i++) {
        wide *one = list->values + i * list->operands;
        wide *other = one + (size_t)random_below(&random, end - i) * list->operands;
        for (unsigned k = 0; k < list->operands; k++) {
            const wide moved = other[k];
            other[k] = one[k];
            one[k] = moved;
        }
    }
}

corner_list list_corners(const operation_formats *formats) {
    corner_list list = {.operands = formats->operands};
    const layout *from = &formats->operand[0], to = grid_of(formats);
    const bool rounds =
        formats->family == FPM_FAMILY_CONVERSION || formats->family == FPM_FAMILY_INTEGRAL;
    add_class_corners(&list, formats);
    if (rounds)
        add_limit_corners(&list, from, &to);
    list.foremost = list.count;

    if (rounds)
        add_rounding_corners(&list, from, &to);
    if (formats->operands == 1)
        add_single_corners(&list, from);
    else if (formats->family == FPM_FAMILY_COMPARISON || formats->family == FPM_FAMILY_INSPECTION)
        add_compare_corners(&list, from);
    shuffle(&list, 0, list.foremost);
    shuffle(&list, list.foremost, list.count);
    return list;
}

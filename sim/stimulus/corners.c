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

static void add_family_corners(corner_list *list, const operation_formats *formats) {
    const layout *from = &formats->operand[0];
    if (formats->by_magnitude)
        add_magnitude_corners(list, from);
    if (formats->family == FPM_FAMILY_NEIGHBOUR)
        add_neighbour_corners(list, from);
    if (formats->family == FPM_FAMILY_MODULAR)
        add_modular_corners(list, from, &formats->result);
    if (formats->family == FPM_FAMILY_SCALING)
        add_scaling_corners(list, from, &formats->operand[1]);
    /* Where a reciprocal is subnormal, and where it starts to overflow. */
    for (int lower = 0; formats->family == FPM_FAMILY_ESTIMATE && lower < 3; lower++) {
        add_table_corners(list, from, from->greatest_power - lower);
        add_table_corners(list, from, from->least_power - 1 - lower);
    }
}

corner_list list_corners(const operation_formats *formats) {
    corner_list list = {.operands = formats->operands};
    const layout *from = &formats->operand[0], to = grid_of(formats);
    const bool rounds =
        formats->family == FPM_FAMILY_CONVERSION || formats->family == FPM_FAMILY_INTEGRAL;
    add_class_corners(&list, formats);
    if (rounds || formats->family == FPM_FAMILY_MODULAR)
        add_limit_corners(&list, from, &to);
    for (int power = 0; formats->family == FPM_FAMILY_ESTIMATE && power < 2; power++)
        add_table_corners(&list, from, power);
    list.foremost = list.count;

    if (rounds)
        add_rounding_corners(&list, from, &to);
    if (formats->operands == 1)
        add_single_corners(&list, from);
    else if (formats->family == FPM_FAMILY_COMPARISON || formats->family == FPM_FAMILY_INSPECTION)
        add_compare_corners(&list, from);
    if (!has_a_scale(formats))
        add_family_corners(&list, formats);
    shuffle(&list, 0, list.foremost);
    shuffle(&list, list.foremost, list.count);
    return list;
}

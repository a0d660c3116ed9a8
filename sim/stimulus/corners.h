/* Directed operands, which every full run holds. They depend on an operation's formats alone. */
#ifndef STIMULUS_CORNERS_H
#define STIMULUS_CORNERS_H

#include "operation/step.h"
#include "stimulus/layout.h"

typedef struct {
    unsigned operands;
    wide *values; /* `operands` for each corner, with no box; for the owner to free */
    size_t count, capacity;
    size_t foremost; /* how many of the first matter most */
} corner_list;

/* The foremost are shuffled, and so are the rest. */
corner_list list_corners(const operation_formats *formats);

/* Fills the first words, as many as it has operands. */
static inline void put_corner(const corner_list *list, size_t index,
                              const operation_formats *formats, wide *words) {
    for (unsigned i = 0; i < list->operands && i < FPM_MAX_OPERANDS; i++)
        words[i] = formats->box[i] |
                   as_stored(&formats->operand[i], list->values[index * list->operands + i]);
}

/* ---- For the files that list them. */

void add_corner(corner_list *list, const wide operands[FPM_MAX_OPERANDS]);

/* Zero, the ends of each class, and the like, with both signs. Returns how many. */
enum { MAX_SPECIALS = 42 };
size_t special_values(const layout *format, wide values[MAX_SPECIALS]);

void add_class_corners(corner_list *list, const operation_formats *formats);
void add_compare_corners(corner_list *list, const layout *format);
void add_magnitude_corners(corner_list *list, const layout *format);
void add_single_corners(corner_list *list, const layout *format);
void add_neighbour_corners(corner_list *list, const layout *format);
void add_modular_corners(corner_list *list, const layout *from, const layout *to);
void add_scaling_corners(corner_list *list, const layout *format, const layout *count);

/* The first and last operand of each entry of an estimate's table, from 2^power up. */
void add_table_corners(corner_list *list, const layout *format, int power);

/* Where the range of `to` ends, and then every place where rounding to it can go wrong. */
void add_limit_corners(corner_list *list, const layout *from, const layout *to);
void add_rounding_corners(corner_list *list, const layout *from, const layout *to);

#endif

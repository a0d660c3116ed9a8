#include "operation/steps.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "operation/batch.h"
#include "support/problem.h"

static size_t size_of(uint32_t op) {
    const unsigned words = words_of(op);
    return offsetof(step, operand) + (words > NEAR_WORDS ? words : NEAR_WORDS) * sizeof(wide);
}

static char *place_of(const step_list *list, size_t index) {
    return (char *)list->steps + index * list->stride;
}

static void make_room(step_list *list, size_t count, size_t stride) {
    if (count <= list->capacity && stride <= list->stride)
        return;
    step_list larger = {NULL, list->count, list->capacity ? list->capacity : 256,
                        stride > list->stride ? stride : list->stride};
    while (larger.capacity < count)
        larger.capacity *= 2;
    larger.steps = allocate(larger.capacity * larger.stride);
    for (size_t i = 0; i < list->count; i++)
        memcpy(place_of(&larger, i), place_of(list, i), list->stride);
    free(list->steps);
    *list = larger;
}

void append_step_at(step_list *list, const step *added) {
    const size_t size = size_of(added->op);
    make_room(list, list->count + 1, size);
    memcpy(place_of(list, list->count++), added, size);
}

void append_steps(step_list *list, const step_list *from, size_t start, size_t end) {
    for (size_t i = start; i < end && i < from->count; i++) {
        make_room(list, list->count + 1, from->stride);
        memcpy(place_of(list, list->count++), place_of(from, i), from->stride);
    }
}

void read_listed_step(const step_list *list, size_t index, step *line) {
    memcpy(line, place_of(list, index), list->stride);
}

void replace_step(step_list *list, size_t index, step line) {
    make_room(list, list->count, size_of(line.op));
    memcpy(place_of(list, index), &line, size_of(line.op));
}

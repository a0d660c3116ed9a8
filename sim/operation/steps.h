/* A list of steps that grows. Each takes the room that the widest of them needs. */
#ifndef OPERATION_STEPS_H
#define OPERATION_STEPS_H

#include "operation/step.h"

/* Starts as all zeros. */
typedef struct {
    void *steps; /* for the owner to free */
    size_t count, capacity, stride;
} step_list;

void append_step_at(step_list *list, const step *added);

static inline void append_step(step_list *list, step added) {
    append_step_at(list, &added);
}

/* Adds those from `start` up to `end`, or up to the last. */
void append_steps(step_list *list, const step_list *from, size_t start, size_t end);

void read_listed_step(const step_list *list, size_t index, step *line);
void replace_step(step_list *list, size_t index, step line);

static inline step step_at(const step_list *list, size_t index) {
    step line;
    read_listed_step(list, index, &line);
    return line;
}

static inline uint32_t op_at(const step_list *list, size_t index) {
    return *(const uint32_t *)((const char *)list->steps + index * list->stride);
}

#endif

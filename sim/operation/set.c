#include "operation/set.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SET_SIGNATURES = 1 << 16 };

/* An entry never changes, so it can be read with no lock. */
static const signature nothing, *signatures[MAX_SET_SIGNATURES];
static uint32_t entered = 1;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

const signature *roles_set_by(uint32_t op) {
    return sets_nothing(op) ? &nothing : signatures[op % MAX_SET_SIGNATURES];
}

static bool find_op_word(const signature_field *roles, size_t count, uint32_t *op) {
    problem too_many;
    const signature *shape = enter_roles(roles, count, NULL, 0, &too_many);
    if (!shape)
        return false;
    pthread_mutex_lock(&lock);
    uint32_t number = count > 0;
    while (count && number < entered && signatures[number] != shape)
        number++;
    if (number == entered && entered < MAX_SET_SIGNATURES)
        signatures[entered++] = shape;
    pthread_mutex_unlock(&lock);
    *op = op_of(STEP_PIPE_SET) | number;
    return number < MAX_SET_SIGNATURES;
}

bool value_set_by(const step *set, const char *role, wide *words, unsigned count) {
    const signature_field *one = set ? field_named(&roles_set_by(set->op)->in, role) : NULL;
    for (unsigned i = 0; one && i < count; i++)
        words[i] = i < one->count ? set->operand[first_word(one) + i] : 0;
    return one;
}

bool set_role(step *set, const char *role, const wide *words, unsigned count) {
    while (count > 1 && !words[count - 1])
        count--;
    const field_list *before = &roles_set_by(set->op)->in;
    const signature_field *replaced = field_named(before, role);
    signature_field roles[MAX_INPUTS + 1],
        added = {.kind = FIELD_BITS, .bits = WORD_BITS, .count = (uint16_t)count};
    snprintf(added.name, sizeof added.name, "%s", role);
    size_t kept = 0;
    for (const signature_field *one = before->at; one < before->at + before->count; one++)
        if (one != replaced || count)
            roles[kept++] = one == replaced ? added : *one;
    if (!replaced && count)
        roles[kept++] = added;

    step made;
    start_step(&made, 0);
    if (!find_op_word(roles, kept, &made.op))
        return false;
    FOR_EACH_VALUE(one, &roles_set_by(made.op)->in)
        if (strcmp(one->name, role) != 0)
            value_set_by(set, one->name, made.operand + first_word(one), one->count);
        else
            memcpy(made.operand + first_word(one), words, count * sizeof *words);
    *set = made;
    return true;
}

void join_sets(step *set, const step *later) {
    FOR_EACH_VALUE(one, &roles_set_by(later->op)->in)
        set_role(set, one->name, later->operand + first_word(one), one->count);
}

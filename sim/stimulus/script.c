#include "stimulus/script.h"

void say(script *plan, step_kind kind, int operand) {
    if (plan->count == MOST_DIRECTIVES || plan->passed >= plan->vectors)
        return;
    plan->directives[plan->count].after = (uint16_t)plan->passed;
    plan->directives[plan->count].kind = kind;
    plan->directives[plan->count++].operand = (uint32_t)operand;
}

static void move_steps(batch *steps, size_t from, size_t count, size_t to) {
    move_words(steps, to, from, count);
    memmove(steps->op + to, steps->op + from, count * sizeof *steps->op);
}

/* From the back, so that no vector moves twice. */
void insert_directives(batch *steps, const script *plan) {
    size_t end = plan->vectors;
    for (size_t i = plan->count; i-- > 0;) {
        const size_t start = plan->directives[i].after;
        move_steps(steps, start, end - start, start + i + 1);
        steps->count = start + i;
        batch_add_kind(steps, plan->directives[i].kind, plan->directives[i].operand);
        end = start;
    }
    steps->count = plan->vectors + plan->count;
}

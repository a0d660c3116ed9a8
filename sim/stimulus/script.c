#include "stimulus/script.h"

void say(script *plan, step_kind kind, int operand) {
    if (plan->count == MOST_DIRECTIVES || plan->passed >= plan->vectors)
        return;
    plan->directives[plan->count].after = (uint16_t)plan->passed;
    plan->directives[plan->count].kind = kind;
    plan->directives[plan->count++].operand = (uint32_t)operand;
}

static void move_steps(batch *steps, size_t from, size_t count, size_t to) {
    const unsigned columns = steps->unit == UNIT_NONE ? FPM_MAX_OPERANDS : 2;
    memmove(steps->op + to, steps->op + from, count * sizeof *steps->op);
    for (unsigned i = 0; i < columns; i++)
        memmove(steps->low[i] + to, steps->low[i] + from, count * sizeof **steps->low);
    for (unsigned i = 0; steps->unit == UNIT_NONE && i < columns; i++)
        memmove(steps->high[i] + to, steps->high[i] + from, count * sizeof **steps->high);
}

/* From the back, so that no vector moves twice. */
void insert_directives(batch *steps, const script *plan) {
    size_t end = plan->vectors;
    for (size_t i = plan->count; i-- > 0;) {
        const size_t start = plan->directives[i].after;
        move_steps(steps, start, end - start, start + i + 1);
        steps->count = start + i;
        batch_add(steps, step_of(plan->directives[i].kind, plan->directives[i].operand));
        end = start;
    }
    steps->count = plan->vectors + plan->count;
}

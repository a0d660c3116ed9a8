#include "check/waive.h"

#include <stdlib.h>

static void add_waived_kind(checked_operation *one, waived_kind added) {
    const size_t count = one->waived ? one->waived->count : 0;
    for (size_t i = 0; i < count; i++)
        if (one->waived->at[i].waiver == added.waiver)
            return;
    one->waived =
        require_memory(realloc(one->waived, sizeof *one->waived + (count + 1) * sizeof added));
    one->waived->at[count] = added;
    one->waived->count = count + 1;
}

static int enter_statement(verdict *result, const statement *said, failure_kind kind) {
    long_text scope = {0};
    for (size_t i = 0; i < said->globs.count; i++)
        list_add(&scope, ", ", "%s", said->globs.words[i]);
    const int number =
        enter_waiver(&result->waivers, describe_kind(kind).chars, chars_of(scope), &result->why);
    free_long_text(&scope);
    return number;
}

/* Operations differ in their outputs, so the kind need be one of only some. */
static bool bind_waiver(verdict *result, user_design *design, const statement *said) {
    bound_contract *bound = &design->bound;
    op_set matched;
    if (!match_ops(&design->wires.ops, said, &matched, &result->why))
        return false;
    problem unknown = {0};
    bool is_known = false;
    for (size_t listed = 0, kept = 0; listed < design->wires.ops.count; listed++) {
        const listed_op *one = &design->wires.ops.at[listed];
        failure_kind kind;
        problem refusal = {0};
        kept += one->kept;
        if (!matched.has[listed] ||
            !parse_kind(one->op, said->text, &kind, unknown.status ? &refusal : &unknown))
            continue;
        is_known = true;
        const int number = one->kept ? enter_statement(result, said, kind) : 0;
        if (number < 0)
            return false;
        if (one->kept)
            add_waived_kind(&bound->ops[kept - 1], (waived_kind){kind, (unsigned)number});
    }
    if (!is_known)
        result->why = unknown;
    return is_known;
}

bool bind_waivers(verdict *result, user_design *design) {
    FOR_EACH_STATEMENT(said, design->wires.asked)
        if (said->kind == SAYS_WAIVE && !bind_waiver(result, design, said))
            return blame(said->from, &result->why);
    return true;
}

#include "binding/named_ops.h"

#include <ctype.h>
#include <string.h>

#include "binding/braces.h"
#include "operation/names.h"
#include "vector/parse_operation.h"

static bool add_op(op_list *ops, uint32_t op, int place, problem *why) {
    if (ops->count == MAX_DESIGN_OPS || op == NO_OPERATION)
        return bad_input(why, "with their modes, the operations pass the limit of %d; name fewer",
                         MAX_DESIGN_OPS);
    for (size_t i = 0; i < ops->count; i++)
        if (operation_of(ops->at[i].op)->meaning == operation_of(op)->meaning)
            return bad_input(why, "--op names %s twice", spell_operation(op).chars);
    ops->at[ops->count++] = (listed_op){.op = op, .statement = place, .kept = true};
    return true;
}

static bool add_modes(dialect spoken, char *spelling, unsigned modes, int place, op_list *ops,
                      problem *why) {
    enum { WORDS_BEFORE_ROUND = 2 };
    word_list words;
    uint32_t op;
    if (!split_words(spelling, &words, why) || !take_whole_operation(&words, spoken, &op, why))
        return false;
    const bool names_round = words.next > WORDS_BEFORE_ROUND;
    if (!take_end(&words, why))
        return false;
    if (names_round || !takes_a_mode(op))
        return add_op(ops, op, place, why);
    for (unsigned mode = 0; mode < modes; mode++) {
        if (!add_op(ops, with_round(op, (fpm_round)mode), place, why))
            return false;
        ops->at[ops->count - 1].takes_every_mode = true;
    }
    return true;
}

/* As in "riscv f32_to_f32 rne". */
static bool converts_to_itself(const char *spelling) {
    static const char joint[] = "_to_";
    const char *middle = strcasestr(spelling, joint), *from = middle;
    if (!middle)
        return false;
    while (from > spelling && !isblank((unsigned char)from[-1]))
        from--;
    const char *to = middle + strlen(joint);
    const size_t length = strcspn(to, " \t");
    return length == (size_t)(middle - from) && !strncasecmp(from, to, length);
}

/* f{32,64}_to_f{32,64} means the two that exist. A line with no other is refused. */
static bool add_each(dialect spoken, const word_vector *spelt, unsigned modes, int place,
                     op_list *ops, problem *why) {
    bool has_other = false;
    for (size_t i = 0; i < spelt->count; i++)
        has_other |= !converts_to_itself(spelt->words[i]);
    for (size_t i = 0; i < spelt->count; i++)
        if (!(has_other && converts_to_itself(spelt->words[i])) &&
            !add_modes(spoken, spelt->words[i], modes, place, ops, why))
            return false;
    return true;
}

bool add_ops_named(const char *pattern, dialect spoken, unsigned modes, int place, op_list *ops,
                   problem *why) {
    word_vector spelt = {0};
    const bool going = expand_braces(pattern, MAX_DESIGN_OPS, &spelt, why) &&
                       add_each(spoken, &spelt, modes, place, ops, why);
    free_words(&spelt);
    return going;
}

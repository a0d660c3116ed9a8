#include "binding/op_list.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "binding/braces.h"
#include "operation/names.h"
#include "support/suggest.h"

static bool keep_only(const design_request *asked, op_list *ops, problem *why) {
    bool is_first = true;
    FOR_EACH_STATEMENT(said, asked) {
        op_set matched;
        if (said->kind != SAYS_ONLY)
            continue;
        if (!match_ops(ops, said, &matched, why))
            return false;
        for (size_t i = 0; i < ops->count; i++)
            ops->at[i].kept = matched.has[i] || (ops->at[i].kept && !is_first);
        is_first = false;
    }
    return true;
}

bool list_ops(const design_request *asked, unsigned modes, op_list *ops, problem *why) {
    ops->count = 0;
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_OP && !add_ops_named(said->text, asked->dialect, modes,
                                                    (int)(said - asked->statements), ops, why))
            return blame(said->from, why);
    return keep_only(asked, ops, why);
}

static bool add_roles_named(design_request *asked, const char *words, problem *why) {
    op_list *ops = allocate(sizeof *ops);
    bool going = add_ops_named(words, asked->dialect, 1, 0, ops, why);
    for (size_t i = 0; going && i < ops->count; i++)
        going = add_roles_of(&asked->roles, ops->at[i].op, why);
    free(ops);
    return going;
}

bool name_roles(design_request *asked, problem *why) {
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_OP && !add_roles_named(asked, said->text, why))
            return blame(said->from, why);
    FOR_EACH(statement, said, asked->statements, asked->count) {
        const role first = said->spelt == AS_PORT ? 0 : ROLE_RESULT;
        if (!said->role_name)
            continue;
        const role exact = find_role(&asked->roles, said->role_name);
        const int found = exact != NO_ROLE && exact >= first
                              ? (int)(exact - first)
                              : require_name(why, first ? "output role" : "role", said->role_name,
                                             asked->roles.names + first, ROLE_COUNT - first);
        if (found < 0)
            return blame(said->from, why);
        said->part = first + (role)found;
        if (said->kind == SAYS_READ && is_input_role(said->part)) {
            said->kind = SAYS_DRIVE;
            said->name = said->text;
            said->text = asked->roles.names[said->part];
        }
    }
    return true;
}

/* A glob of one word is held against the operation's name, or is a mode. One of more words is held
 * against the whole spelling, with or without the profile. */
static bool glob_matches(const char *glob, uint32_t op) {
    const operation *named = operation_of(op);
    if (!strchr(glob, ' '))
        return !fnmatch(glob, name_of_operation(op).chars, FNM_CASEFOLD) ||
               (takes_a_mode(op) && !strcasecmp(glob, round_names[named->spec.round]));
    const text whole = spell_operation(op);
    return !fnmatch(glob, whole.chars, FNM_CASEFOLD) ||
           !fnmatch(glob, strchr(whole.chars, ' ') + 1, FNM_CASEFOLD) ||
           !fnmatch(glob, spell_without_round(op).chars, FNM_CASEFOLD);
}

static bool match_glob(const op_list *ops, const char *glob, op_set *matched, problem *why) {
    enum { MAX_CHOICES = 256 };
    word_vector choices = {0};
    bool any = false;
    if (!expand_braces(glob, MAX_CHOICES, &choices, why))
        return false;
    for (size_t choice = 0; choice < choices.count; choice++)
        for (size_t i = 0; i < ops->count; i++)
            if (glob_matches(choices.words[choice], ops->at[i].op))
                any = matched->has[i] = true;
    free_words(&choices);
    return any || bad_input(why, "'%.60s' matches none of the operations, which have names like %s",
                            glob, name_of_operation(ops->at[0].op).chars);
}

bool match_ops(const op_list *ops, const statement *said, op_set *matched, problem *why) {
    memset(matched, !said->globs.count, sizeof *matched);
    for (size_t i = 0; i < said->globs.count; i++)
        if (!match_glob(ops, said->globs.words[i], matched, why))
            return blame(said->from, why);
    return true;
}

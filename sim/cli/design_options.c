#include "cli/design_options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "binding/expression.h"
#include "contract/contract.h"
#include "support/digits.h"
#include "support/suggest.h"

static bool take_op(void *context, const char *words, problem *why) {
    design_choice *choice = context;
    statement *said = note_statement(choice, SAYS_OP, "op", words, why);
    if (said)
        said->text = words;
    choice->ops_end = choice->request.count;
    return said;
}

static bool take_only(void *context, const char *glob, problem *why) {
    statement *said = note_statement(context, SAYS_ONLY, "only", glob, why);
    if (said)
        add_word(&said->globs, "%s", glob);
    return said;
}

/* NULL after bad input. */
static statement *note_pair(design_choice *choice, statement_kind kind, const char *option,
                            const char *form, const char *word, problem *why) {
    const char *parts[2];
    statement *said = split_at_equals(choice, option, form, word, parts, why)
                          ? note_statement(choice, kind, option, word, why)
                          : NULL;
    if (said) {
        said->name = parts[0];
        said->text = parts[1];
    }
    return said;
}

/* name_roles() turns it into a `drive` if the role is an input. */
static bool take_port(void *context, const char *word, problem *why) {
    statement *said = note_pair(context, SAYS_READ, "port", "ROLE=NAME", word, why);
    if (said) {
        said->spelt = AS_PORT;
        said->role_name = said->name;
    }
    return said;
}

/* Decimal, 0x or 0b, or as in Verilog: 3'b101, 'hFF. */
static bool parse_tie_value(const char *word, uint64_t *value) {
    const char *quote = strchr(word, '\'');
    const char *mark = quote ? quote + 1 : word[0] == '0' && word[1] > '9' ? word + 1 : NULL;
    const int letter = mark ? *mark | ' ' : 'd';
    const int base = letter == 'b'                    ? 2
                     : letter == 'd'                  ? 10
                     : letter == 'h' || letter == 'x' ? 16
                                                      : 0;
    const char *digits = mark && *mark ? mark + 1 : word;
    char *end;
    errno = 0;
    *value = strtoull(digits, &end, base);
    return base && hex_digit_plus_one[(unsigned char)*digits] && !*end && !errno;
}

static bool take_tie(void *context, const char *word, problem *why) {
    statement *said = note_pair(context, SAYS_DRIVE, "tie", "NAME=VALUE", word, why);
    if (!said)
        return false;
    said->spelt = AS_TIE;
    if (!parse_tie_value(said->text, &said->number))
        return bad_input(
            why, "--tie takes a number of up to 64 bits, such as 5, 0x1F or 3'b101, not '%.60s'",
            said->text);
    design_request *asked = &((design_choice *)context)->request;
    add_word(&asked->strings, "64'd%" PRIu64, said->number);
    said->text = asked->strings.words[asked->strings.count - 1];
    FOR_EACH_STATEMENT(at, asked)
        if (at->spelt == AS_TIE && at->after_op == said->after_op &&
            at->from.file == said->from.file && at->number != said->number &&
            !strcmp(at->name, said->name))
            return bad_input(why, "'%s' is tied to two values with no --op between", at->name);
    return true;
}

static bool take_others(void *context, const char *word, problem *why) {
    note_option(context, "others", word);
    ((design_choice *)context)->request.others_zero = true;
    return !strcasecmp(word, "zero") ||
           bad_input(why, "the other inputs can only be `zero`, not '%.60s'", word);
}

static bool take_hold(void *context, const char *none, problem *why) {
    (void)why;
    design_request *asked = &((design_choice *)context)->request;
    asked->protocol = "hold";
    asked->protocol_from = note_option(context, asked->protocol, none);
    return true;
}

static bool take_tags(void *context, const char *word, problem *why) {
    design_request *asked = &((design_choice *)context)->request;
    uint64_t bits = 0;
    asked->tags_from = note_option(context, "tags", word);
    const bool valid = parse_count(word, "--tags", 1, MAX_TAG_BITS, &bits, why);
    asked->tag_bits = (unsigned)bits;
    return valid;
}

static bool take_reset_time(design_choice *choice, const char *option, const char *word,
                            uint64_t least, unsigned *clocks, problem *why) {
    uint64_t count = 0;
    choice->request.reset_from = note_option(choice, option + strlen("--"), word);
    const bool valid = parse_count(word, option, least, MAX_RESET_CLOCKS, &count, why);
    *clocks = (unsigned)count;
    return valid;
}

static bool take_reset_clocks(void *context, const char *word, problem *why) {
    design_choice *choice = context;
    return take_reset_time(choice, "--reset-clocks", word, 1, &choice->request.reset_clocks, why);
}

static bool take_reset_wait(void *context, const char *word, problem *why) {
    design_choice *choice = context;
    return take_reset_time(choice, "--reset-wait", word, 0, &choice->request.reset_wait, why);
}

static bool take_accrued(void *context, const char *none, problem *why) {
    (void)why;
    design_request *asked = &((design_choice *)context)->request;
    asked->accrued_from = note_option(context, "accrued", none);
    asked->accrues = true;
    return true;
}

static bool take_initial(void *context, const char *word, problem *why) {
    static const char *const names[] = {"random", "zero"};
    note_option(context, "initial", word);
    const int chosen = require_name(why, "initial value", word, names, COUNT_OF(names));
    ((design_choice *)context)->request.from_zero = chosen > 0;
    return chosen >= 0;
}

const option_entry wiring_options[] = {
    {"op", 0, "OP", "'PROFILE OP [ROUND]'; may be repeated; braces expand", take_op},
    {"only", 0, "GLOB", "Check only the operations that match, as in 'f32_*'", take_only},
    {"port", 0, "ROLE=NAME", "Give a port a role, such as clk, a or result", take_port},
    {"tie", 0, "NAME=VALUE", "Fix an input; after an --op, again for that one", take_tie},
    {"others", 0, "zero", "Tie low every input that nothing else drives", take_others},
    {"hold", 0, NULL, "One operation at a time, with its inputs held", take_hold},
    {"tags", 0, "N", "N-bit tags; results may come in any order", take_tags},
    {"reset-clocks", 0, "N", "The shortest reset that the design needs (default: 1)",
     take_reset_clocks},
    {"reset-wait", 0, "N", "The clocks that it needs after a reset (default: 0)", take_reset_wait},
    {"accrued", 0, NULL, "Flags build up until a reset, as in a status register", take_accrued},
    {"initial", 0, "VALUE", "Registers start at random (the default) or zero", take_initial},
    {0},
};

static bool take_drive(void *context, const char *word, problem *why) {
    const statement *said = note_pair(context, SAYS_DRIVE, "drive", "INPUT=EXPR", word, why);
    return said && check_expression(said->text, why);
}

static bool take_read(void *context, const char *word, problem *why) {
    statement *said = note_pair(context, SAYS_READ, "read", "ROLE=EXPR", word, why);
    if (!said)
        return false;
    said->role_name = said->name;
    return check_expression(said->text, why);
}

static bool take_assume(void *context, const char *expression, problem *why) {
    statement *said = note_statement(context, SAYS_ASSUME, "assume", expression, why);
    if (!said)
        return false;
    said->text = expression;
    for (const char *at = expression; *at; at++)
        if (*at & 0x80 || *at == '`')
            return bad_input(why, "--assume takes plain ASCII, with no macro");
    return (!said->globs.count ||
            bad_input(why, "--assume is for the whole design, not for `for`")) &&
           check_expression(expression, why);
}

const option_entry expression_options[] = {
    {"drive", 0, "INPUT=EXPR", "Drive an input with an expression over the roles", take_drive},
    {"read", 0, "ROLE=EXPR", "Read a role from an expression over the outputs", take_read},
    {"assume", 0, "EXPR", "For --prove: it holds on every clock", take_assume},
    {0},
};

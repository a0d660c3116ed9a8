#include "mend/mending_lines.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>

#include "binding/expression.h"
#include "contract/protocol.h"
#include "support/files.h"

typedef struct {
    const wiring *wires;
    const bound_contract *bound;
    const rewiring *wanted;
    word_vector lines, kept;
    bool needs_options; /* the command line would override a line of the binding */
    long_text mistakes;
} mender;

PRINTF_LIKE(2) static const char *keep(mender *work, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *made = format_string(format, arguments);
    va_end(arguments);
    add_word(&work->kept, "%s", made);
    free(made);
    return work->kept.words[work->kept.count - 1];
}

/* By name, unless only some of the name's modes or profiles are meant. */
static const char *for_these(mender *work, const op_set *these) {
    const op_list *ops = &work->wires->ops;
    const char *words = "for";
    for (size_t i = 0; i < ops->count; i++) {
        const text name = name_of_operation(ops->at[i].op);
        bool is_whole = true, is_first = true;
        for (size_t other = 0; these->has[i] && other < ops->count; other++)
            if (!strcmp(name_of_operation(ops->at[other].op).chars, name.chars)) {
                is_whole &= these->has[other];
                is_first &= other >= i;
            }
        if (these->has[i] && !is_whole)
            words = keep(work, "%s '%s'", words, spell_operation(ops->at[i].op).chars);
        else if (these->has[i] && is_first)
            words = keep(work, "%s %s", words, name.chars);
    }
    return keep(work, "%s: ", words);
}

static const char *for_of(mender *work, const statement *said) {
    const char *words = "for";
    for (size_t i = 0; said && i < said->globs.count; i++)
        words = keep(work, strchr(said->globs.words[i], ' ') ? "%s '%s'" : "%s %s", words,
                     said->globs.words[i]);
    return said && said->globs.count ? keep(work, "%s: ", words) : "";
}

static void note_origin(mender *work, const statement *said) {
    work->needs_options |= said && !said->from.file;
}

static const char *value_of(mender *work, const connection *one) {
    return one->expression ? one->expression
           : is_tie(one)   ? keep(work, "64'd%llu", (unsigned long long)one->said->number)
           : one->is_drive ? role_name(work->wires, one->part)
                           : work->wires->ports.at[one->port].name;
}

/* ---- Reads */

/* The clocks of a $past round the whole of it, and what is inside that. */
static unsigned strip_past(mender *work, const char **value) {
    if (fnmatch("$past(*)", *value, 0))
        return 0;
    const char *inner = *value + strlen("$past("), *comma = end_of_argument(inner);
    if (fnmatch("?(,*( )[1-9]*( ))\\)", comma, FNM_EXTMATCH))
        return 0;
    *value = keep(work, "%.*s", (int)(comma - inner), inner);
    return *comma == ',' ? (unsigned)strtoul(comma + 1, NULL, 10) : 1;
}

static const char *delayed(mender *work, const char *value, int more) {
    const char *inner = value;
    const int clocks = (int)strip_past(work, &inner) + more;
    return !more ? value : clocks ? keep(work, "$past(%s, %d)", inner, clocks) : inner;
}

static delayed_output output_of(const connection *one) {
    return one->is_drive || one->part == ROLE_IN_READY                ? DELAY_COUNT
           : one->part == ROLE_OUT_VALID || one->part == ROLE_OUT_TAG ? OF_VALID
           : one->part == ROLE_FLAGS || is_single_flag(one->part)     ? OF_FLAGS
                                                                      : OF_RESULT;
}

/* To take a $past from one output is plainer than to give one to all the others. */
static int spare_clocks(mender *work) {
    const uint8_t *delay = work->wanted->delay;
    unsigned spare = 0;
    for (unsigned i = 0; i < DELAY_COUNT; i++)
        spare = delay[i] > spare ? delay[i] : spare;
    if (!work->bound->contract.protocol->reads_valid && delay[OF_VALID] < spare)
        spare = delay[OF_VALID];
    FOR_EACH_CONNECTION(one, work->wires) {
        if (output_of(one) == DELAY_COUNT)
            continue;
        const char *value = value_of(work, one);
        const unsigned clocks = strip_past(work, &value) + delay[output_of(one)];
        spare = clocks < spare ? clocks : spare;
    }
    return (int)spare;
}

static const char *bit_of(mender *work, const char *value, unsigned bit) {
    const int port = find_port(&work->wires->ports, value);
    if (port != NO_PORT &&
        !fnmatch("logic \\[+([0-9]):0]", work->wires->ports.at[port].type, FNM_EXTMATCH))
        return keep(work, "%s[%u]", value, bit);
    return keep(work, port == NO_PORT ? "(%s) & 5'd%u" : "%s & 5'd%u", value, 1U << bit);
}

static void add_read(mender *work, const connection *like, role part, const char *value, int more) {
    note_origin(work, like->said);
    add_word(&work->lines, "%sread %s = %s", for_of(work, like->said), role_name(work->wires, part),
             delayed(work, value, more));
}

static bool mend_flag_order(mender *work, int more) {
    const uint8_t *flag_at = work->wanted->flag_at;
    bool is_moved = false;
    for (unsigned flag = 0; flag < EXCEPTION_COUNT; flag++)
        is_moved |= flag_at[flag] != flag;
    if (!is_moved)
        return false;
    list_add(&work->mistakes, "; ", "the flags are in another order");
    for (unsigned flag = EXCEPTION_COUNT; flag-- > 0;)
        FOR_EACH_CONNECTION(one, work->wires) {
            if (one->part != ROLE_FLAGS && one->part != ROLE_INEXACT + (role)flag_at[flag])
                continue;
            const char *value = value_of(work, one);
            const int clocks = (int)strip_past(work, &value) + more;
            add_read(work, one, ROLE_INEXACT + flag,
                     one->part == ROLE_FLAGS ? bit_of(work, value, flag_at[flag]) : value, clocks);
        }
    return true;
}

static void mend_latency(mender *work, int more) {
    const design_request *asked = work->wires->asked;
    bool has_general = false;
    FOR_EACH_STATEMENT(said, asked)
        has_general |= said->kind == SAYS_LATENCY && !said->globs.count;
    if (!has_general)
        add_word(&work->lines, "latency %d", more);
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_LATENCY) {
            note_origin(work, said);
            add_word(&work->lines, "%slatency %d", for_of(work, said), (int)said->number + more);
        }
}

static void mend_reads(mender *work) {
    const uint8_t *delay = work->wanted->delay;
    for (unsigned output = OF_RESULT; output <= OF_FLAGS; output++) {
        const int late = (int)delay[output] - (int)delay[OF_VALID];
        if (late)
            list_add(&work->mistakes, "; ", "the %s read %s %s",
                     output == OF_FLAGS ? "flags are" : "result is",
                     abs(late) == 1 ? "a clock" : "two clocks", late > 0 ? "late" : "early");
    }
    const int spare = spare_clocks(work);
    if (!work->bound->contract.protocol->reads_valid && (int)delay[OF_VALID] != spare)
        mend_latency(work, (int)delay[OF_VALID] - spare);
    const bool has_flags = mend_flag_order(work, (int)delay[OF_FLAGS] - spare);
    FOR_EACH_CONNECTION(one, work->wires) {
        const delayed_output output = output_of(one);
        if (output != DELAY_COUNT && (int)delay[output] != spare &&
            !(has_flags && output == OF_FLAGS))
            add_read(work, one, one->part, value_of(work, one), (int)delay[output] - spare);
    }
}

/* ---- Drives */

static bool is_recoded(const rewiring *wanted) {
    return memcmp(wanted->code, (uint8_t[]){0, 1, 2, 3, 4}, sizeof wanted->code) != 0;
}

/* What stands for `round`, or for `round` and the select that `rest` starts with. */
static const char *recoded(mender *work, const char **rest, bool is_alone) {
    static const char low_bits[] = "[1:0]";
    /* Named once, and with this select, it still says that there is no rmm. */
    if (work->wires->modes == FPM_RMM && !strncmp(*rest, low_bits, strlen(low_bits))) {
        const uint8_t *code = work->wanted->code;
        *rest += strlen(low_bits);
        return keep(work, "2'({2'd%u, 2'd%u, 2'd%u, 2'd%u} >> 2 * %s%s)", code[3], code[2], code[1],
                    code[0], role_name(work->wires, ROLE_ROUND), low_bits);
    }
    const char *choice = "";
    for (unsigned mode = 0; mode < FPM_ROUND_COUNT; mode++)
        if (work->wanted->code[mode] != mode)
            choice = keep(work, "%s%s == %u ? 3'd%u : ", choice, role_name(work->wires, ROLE_ROUND),
                          mode, work->wanted->code[mode]);
    choice = keep(work, is_alone ? "%s%s" : "(%s%s)", choice, role_name(work->wires, ROLE_ROUND));
    if (fnmatch("\\[[0-2]?(:[0-2])]*", *rest, FNM_EXTMATCH))
        return choice;
    const int high = (*rest)[1] - '0', low = (*rest)[2] == ':' ? (*rest)[3] - '0' : high;
    *rest = strchr(*rest, ']') + 1;
    return low ? keep(work, "%d'(%s >> %d)", high - low + 1, choice, low)
               : keep(work, "%d'%s", high + 1, choice);
}

static const char *substituted(mender *work, const char *value, unsigned order) {
    const wiring *wires = work->wires;
    const char *made = "";
    for (const char *rest = value;;) {
        const char *next = NULL;
        role part = NO_ROLE;
        FOR_EACH_ROLE(one, roles_of(wires), ROLE_OPERAND, ROLE_IN_VALID) {
            const bool changes = one == ROLE_ROUND ? is_recoded(work->wanted)
                                                   : one < ROLE_OPERAND + SWAPPED_OPERANDS;
            const char *at = changes ? find_mention(value, rest, role_name(wires, one)) : NULL;
            if (at && (!next || at < next)) {
                next = at;
                part = one;
            }
        }
        if (!next)
            return keep(work, "%s%s", made, rest);
        made = keep(work, "%s%.*s", made, (int)(next - rest), rest);
        rest = next + strlen(role_name(wires, part));
        made =
            keep(work, "%s%s", made,
                 part == ROLE_ROUND
                     ? recoded(work, &rest, next == value && !*rest)
                     : role_name(wires, ROLE_OPERAND + operand_orders[order][part - ROLE_OPERAND]));
    }
}

/* A new line overrides the later lines of its port too, so those are said again. */
static void mend_drives_of(mender *work, int port, unsigned order, const op_set *these) {
    const wiring *wires = work->wires;
    const char *changed = NULL; /* the select of what has been overridden */
    FOR_EACH_CONNECTION(one, wires) {
        if (!one->is_drive || one->port != port)
            continue;
        op_set both = one->holds;
        bool has_any = !these;
        for (size_t i = 0; these && i < wires->ops.count; i++)
            has_any |= both.has[i] &= these->has[i];
        const char *old = value_of(work, one), *value = substituted(work, old, order);
        const bool is_overridden =
            changed && (!*changed || !*one->select || !strcmp(changed, one->select));
        if (!has_any || (!strcmp(old, value) && !is_overridden))
            continue;
        changed = changed && strcmp(changed, one->select) != 0 ? "" : one->select;
        note_origin(work, one->said);
        add_word(&work->lines, "%sdrive %s%s = %s",
                 these || (is_tie(one) && !one->is_general) ? for_these(work, &both)
                                                            : for_of(work, one->said),
                 wires->ports.at[port].name, one->select, value);
    }
}

static void mend_drives(mender *work) {
    const size_t count = work->bound->contract.op_count;
    bool is_reordered = false;
    for (unsigned order = 0; order < ORDER_COUNT; order++) {
        op_set these = {0};
        size_t members = 0;
        for (size_t i = 0; i < count; i++)
            members += these.has[work->bound->listed[i]] = work->wanted->order[i] == order;
        is_reordered |= order && members;
        for (int port = 0; members && port < work->wires->ports.count; port++)
            mend_drives_of(work, port, order,
                           members == (order ? work->wires->ops.count : count) ? NULL : &these);
    }
    if (is_reordered)
        list_add(&work->mistakes, "; ", "the operands are in another order");
    if (is_recoded(work->wanted))
        list_add(&work->mistakes, "; ", "the rounding modes are coded otherwise");
}

static void print_lines(const mender *work, bool as_options, FILE *out) {
    for (size_t i = 0; i < work->lines.count; i++) {
        const char *line = work->lines.words[i], *value = strchr(line, ' ') + 1;
        if (!as_options) {
            fprintf(out, "    %s\n", line);
            continue;
        }
        fprintf(out, "    --%.*s", (int)(value - line), line);
        print_shell_word(out, value);
        fputs(i + 1 < work->lines.count ? " \\\n" : "\n", out);
    }
}

long_text write_mends(const user_design *design, const rewiring *wanted) {
    mender work = {.wires = &design->wires, .bound = &design->bound, .wanted = wanted};
    mend_drives(&work);
    mend_reads(&work);
    const char *file = NULL;
    FOR_EACH_STATEMENT(said, design->wires.asked)
        file = said->from.file ? said->from.file : file;
    const bool as_options = !file || work.needs_options;
    char *lines;
    FILE *out = require_memory(open_memstream(&lines, &(size_t){0}));
    print_lines(&work, as_options, out);
    fclose(out);
    long_text whole = {0};
    if (work.lines.count)
        long_text_add(&whole,
                      "This looks like a mistake in the binding: %s.\n"
                      "If the design is meant to work that way, add to the end of %s:\n%s",
                      chars_of(work.mistakes), as_options ? "the command" : file, lines);
    free(lines);
    free_long_text(&work.mistakes);
    free_words(&work.lines);
    free_words(&work.kept);
    return whole;
}

#include "binding/guess.h"

#include <fnmatch.h>
#include <string.h>

#include "contract/contract.h"
#include "support/suggest.h"

enum { ANY_WIDTH = 1024, NARROWEST_NUMBER = 8 };

/* The first that fits wins. A pattern is held against the name in any case, without underscores
 * and without any mark of its direction. */
static const struct {
    role part;
    unsigned fewest_bits, most_bits;
    const char *pattern;
} guesses[] = {
    {ROLE_CLK, 1, 1, "*@(clk|clock)"},
    {ROLE_RST_N, 1, 1, "@(*@(rst|reset)@(n|ni|b|l)|n@(rst|reset))"},
    {ROLE_RST, 1, 1, "*@(rst|reset)"},
    {ROLE_FLUSH, 1, 1, "*@(flush|kill|abort)"},
    {ROLE_STALL, 1, 1, "*stall"},
    {ROLE_IN_VALID, 1, 1, "@(*valid|*vld|v|*start|go|req|*stb|*strobe|en*@(put|request|enq))"},
    {ROLE_OUT_READY, 1, 1, "@(*@(ready|rdy|ack|yumi)|en*@(get|response|deq|result))"},
    {ROLE_ROUND, 2, 3, "@(?(f)rm|*@(round|rnd)*|*mode)"},
    {ROLE_TAG, 1, MAX_TAG_BITS, "@(*tag|id|transid)"},
    {ROLE_OPERAND, NARROWEST_NUMBER, ANY_WIDTH, "?(op|operand|src|rs|data|input|in)@(a|x|1|)"},
    {ROLE_OPERAND + 1, NARROWEST_NUMBER, ANY_WIDTH, "?(op|operand|src|rs|data|input|in)@(b|y|2)"},
    {ROLE_OPERAND + 2, NARROWEST_NUMBER, ANY_WIDTH, "?(op|operand|src|rs|data|input|in)@(c|z|3)"},
    {ROLE_INVALID, 1, 1, "@(nv|invalid*)"},
    {ROLE_DIVIDE_BY_ZERO, 1, 1, "@(dz|dbz|div*zero)"},
    {ROLE_OVERFLOW, 1, 1, "@(of|ovf|overflow)"},
    {ROLE_UNDERFLOW, 1, 1, "@(uf|unf|udf|underflow)"},
    {ROLE_INEXACT, 1, 1, "@(nx|inexact)"},
    {ROLE_OUT_VALID, 1, 1, "@(*valid|*vld|v|*done|*stb|*strobe|rdy*@(get|response|first|result))"},
    {ROLE_IN_READY, 1, 1, "@(*@(ready|rdy)?(and)|*ack|rdy*@(put|request|enq|start))"},
    {ROLE_OUT_TAG, 1, MAX_TAG_BITS, "@(*tag|id|transid)"},
    {ROLE_CLASS_MASK, FPM_CLASS_COUNT, FPM_CLASS_COUNT, "*class*"},
    {ROLE_FLAGS, 5, 5, "*@(flags|status|exc*)"},
    {ROLE_RESULT, 1, ANY_WIDTH,
     "@(*result|res|value|?(output)[yzqr]|rd|sum|product|data|dout|*get|)"},
};

static bool matches(const char *pattern, const char *name) {
    return !fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD);
}

static text bare_name(const char *name) {
    const char *dot = strrchr(name, '.');
    text bare = {0};
    for (const char *at = dot ? dot + 1 : name; *at; at += strspn(at, "_")) {
        text word = {0};
        text_addf(&word, "%.*s", (int)strcspn(at, "_"), at);
        at += strcspn(at, "_");
        if (!matches("@(i|o|in|out|io|input|output|bits)", word.chars))
            text_add(&bare, word.chars);
    }
    return bare;
}

bool is_named(const char *name, const char *pattern) {
    return strlen(name) <= MAX_TEXT_BYTES && matches(pattern, bare_name(name).chars);
}

static role role_of_name(const char *name, bool is_input, unsigned width) {
    const text bare = bare_name(name);
    /* Chisel's io_outValid_div and io_out_valid_div are one of several. */
    if (!is_input && width == 1 && matches("*out?(_)valid_*", name))
        return ROLE_OUT_VALID;
    for (size_t i = 0; i < COUNT_OF(guesses); i++)
        if (is_input_role(guesses[i].part) == is_input && width >= guesses[i].fewest_bits &&
            width <= guesses[i].most_bits && matches(guesses[i].pattern, bare.chars))
            return guesses[i].part;
    return NO_ROLE;
}

/* Failing the whole name, its first word may be that of a bus, as in issue_b. */
role guess_role(const char *name, bool is_input, unsigned width) {
    if (strlen(name) > MAX_TEXT_BYTES)
        return NO_ROLE;
    const role part = role_of_name(name, is_input, width);
    const char *dot = strrchr(name, '.'), *rest = strchr(dot ? dot : name, '_');
    return part == NO_ROLE && rest && bare_name(rest).length ? role_of_name(rest, is_input, width)
                                                             : part;
}

text guess_operation(const char *module, unsigned operands, unsigned width) {
    static const char *const kinds[][2] = {{"*@(fma|mul?(_)add|mac)*", "mulAdd"},
                                           {"*mul*", "mul"},
                                           {"*div*", "div"},
                                           {"*sqrt*", "sqrt"},
                                           {"*add*", "add"},
                                           {"*sub*", "sub"},
                                           {"*@(cmp|comp)*", "lt"},
                                           {"*class*", "class"},
                                           {"*@(f2i|to?(_)i)*", "to_i32"}};
    static const char *const by_operands[] = {"add", "to_i32", "add", "mulAdd"};
    const char *format = matches("*bf*16*", module) ? "bf16"
                         : width == 8               ? "e4m3"
                         : width == 16              ? "f16"
                         : width == 64              ? "f64"
                         : width == 80              ? "extF80"
                         : width == 128             ? "f128"
                                                    : "f32";
    size_t kind = 0;
    while (kind < COUNT_OF(kinds) && !matches(kinds[kind][0], module))
        kind++;
    const char *profile = width == 80 ? "x87" : "riscv";
    text words = {0};
    if (matches("*@(i2f|i?(nt|32|64)?(_)to?(_)f)*", module))
        text_addf(&words, "%s i%s_to_%s", profile, width == 64 ? "64" : "32", format);
    else
        text_addf(&words, "%s %s_%s", profile, format,
                  kind < COUNT_OF(kinds) ? kinds[kind][1] : by_operands[operands]);
    return words;
}

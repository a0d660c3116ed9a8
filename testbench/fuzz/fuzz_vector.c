#include "fuzz.h"

#include "vector/canonical.h"
#include "vector/print.h"

static void assert_same_line(const vector_line *one, const vector_line *other) {
    assert_same_step(one->step, other->step);
    assert(!strcmp(print_expectation(one->step, one->expected).chars,
                   print_expectation(other->step, other->expected).chars));
}

/* The short cut agrees with the parser, and a line's canonical form reads back the same. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    forget_problems();
    static canonical_parser *quick;
    const dialect words = {.mips = FPM_MIPS_LEGACY};
    quick = quick ? quick : new_canonical_parser(words);
    char *chars = strndup((const char *)data, size);
    vector_line line, again;
    problem why = {0};
    const bool took_short_cut = parse_canonical_line(quick, chars, &again);
    const bool parsed = parse_line(chars, words, &line, &why);
    free(chars);
    assert_explained(parsed, &why);
    assert(parsed || !took_short_cut);
    if (!parsed || line.blank)
        return 0;
    if (took_short_cut)
        assert_same_line(&line, &again);

    line_text printed = print_step(line.step);
    const line_text expected = print_expectation(line.step, line.expected);
    if (expected.length) {
        line_add(&printed, " -> ");
        line_add(&printed, expected.chars);
    }
    assert(parse_line(printed.chars, words, &again, &why));
    assert_same_line(&line, &again);
    return 0;
}

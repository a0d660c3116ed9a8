#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "explain/number.h"
#include "operation/quad.h"
#include "operation/value.h"
#include "vector/operation_name.h"

static const usage about = {
    .name = "fpcosim show",
    .operands = "[FORMAT] VALUE",
    .description =
        "Shows a value as binary32, binary64, Am9511 and C/80: its fields, class, exact\n"
        "value and round-trip error. A bit pattern, of 8 or 16 hex digits or after 0x,\n"
        "is read in each format of its width, or converted from the format named.\n"
        "FORMAT is any that is not an integer, such as f16, e4m3 or e6m9.",
    .examples = "  fpcosim show 0.1\n"
                "  fpcosim show 7FC00000\n"
                "  fpcosim show am9511 0C916F02\n"
                "  fpcosim show bf16 3.14159\n"
                "  fpcosim show --nan legacy nan",
};

static bool show_typed(const char *name, const char *word, unsigned profile, problem *why) {
    fpm_format format;
    wide bits;
    if (!parse_format(name, &format, why))
        return false;
    if (fpm_is_integer(format))
        return bad_input(why, "%s is an integer; name a float format", name);
    if (!is_bit_pattern(word))
        return show_value(word, format, profile, why);
    if (!parse_value(word, plain_type(format, profile), &bits, why))
        return false;
    show_converted(format, profile, bits);
    return true;
}

static void show_32_bits(const char *word, unsigned profile, wide bits) {
    const fpm_format f32 = fpm_format_of(FPM_F32), f64 = fpm_format_of(FPM_F64);
    if (!word[strspn(word, "0123456789")])
        printf("For the decimal value, write +%s.\n", word);
    printf("The bit pattern %s, as each 32-bit format reads it:\n", word);
    show_pattern(f32, profile, bits);
    show_pattern(fpm_format_of(FPM_AM9511), profile, bits);
    show_pattern(fpm_format_of(FPM_C80), profile, bits);
    puts("The binary32, widened:");
    show_pattern(f64, profile, convert_float(f32, f64, profile, bits));
}

/* False if no float format has that width. */
static bool show_narrow(const char *word, unsigned width, unsigned profile, wide bits) {
    bool shown = false;
    for (size_t i = 0; fpm_format_row_at(i); i++) {
        const fpm_format format = fpm_format_row_at(i)->format;
        if (!fpm_is_float(format) || fpm_format_bits(format) != width)
            continue;
        if (!shown)
            printf("The bit pattern %s, as each %u-bit format reads it:\n", word, width);
        show_pattern(format, profile, bits);
        shown = true;
    }
    return shown;
}

static bool show_untyped(const char *word, unsigned profile, problem *why) {
    wide bits;
    const bool prefixed = !strncasecmp(word, "0x", 2);
    const size_t digits = bare_hex_digits(word + (prefixed ? 2 : 0), &bits);
    /* Alone on a command line, 10 is ten: no column of bit patterns stands beside it. */
    const bool is_numeral = !*read_numeral(word, &(fpm_number){0});
    if (digits == 20 && (prefixed || !is_numeral))
        return show_typed("extF80", word, profile, why);
    if (digits > 16 && (prefixed || (digits == 32 && !is_numeral)))
        return show_typed("f128", word, profile, why);
    if (digits && (prefixed || digits == 8 || digits == 16)) {
        if (digits > 8)
            return show_typed("f64", word, profile, why);
        show_32_bits(word, profile, bits);
        return true;
    }
    return (!is_numeral && show_narrow(word, 4 * (unsigned)digits, profile, bits)) ||
           show_value(word, fpm_format_of(FPM_F64), profile, why);
}

int show_main(const char *program, int argc, char **argv) {
    settings asked = default_settings(program, "show");
    asked.dialect.mips = FPM_MIPS_2008; /* as everywhere but on old MIPS */
    const option_group groups[] = {{shown_nan_options, &asked}, {0}};
    operand_list given;
    problem why = {0};
    if (!parse_arguments(argc, argv, &about, groups, &given, &why))
        return problem_report(&why);
    if (given.count == 1)
        show_untyped(given.words[0], asked.dialect.mips, &why);
    else if (given.count == 2)
        show_typed(given.words[0], given.words[1], asked.dialect.mips, &why);
    else
        bad_input(&why, "give one value, such as 0.1 or 3F800000\nTry 'fpcosim show --help'.");
    return why.status || !flush_output(&why) ? problem_report(&why) : EXIT_MATCHED;
}

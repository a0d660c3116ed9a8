#include "explain/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "operation/decode.h"
#include "operation/names.h"
#include "operation/quad.h"
#include "operation/value.h"
#include "support/suggest.h"

static const fpm_type usual_types[] = {FPM_F32, FPM_F64, FPM_AM9511, FPM_C80};

/* Enough for every digit of any binary128. */
enum {
    HIGHEST_PLACE = 4932,
    PLACES_AFTER_POINT = 16494,
    DIGITS = HIGHEST_PLACE + PLACES_AFTER_POINT + 16
};

static void print_row(const char *name, const char *value) {
    printf("  %-12s %s\n", name, value);
}

static void print_heading(fpm_format format) {
    const fpm_format_row *row = format_row_of(format);
    puts(row ? row->title : format_name(format).chars);
}

static const char *class_name(value_type type, wide bits, fpm_number number) {
    if (oddity_of(type, bits))
        return oddity_name(oddity_of(type, bits));
    if (fpm_is_float(type.format))
        return class_names[class_of(type, bits)];
    if (!from_bits(number.significand))
        return bits && type.format.encoding == FPM_ENCODING_AM9511 ? "unnormalised, read as zero"
                                                                   : "zero";
    return number.negative ? "-normal" : "+normal";
}

static void print_nan_readings(fpm_format format, wide bits) {
    static const fpm_profile encodings[] = {FPM_MIPS_LEGACY, FPM_MIPS_2008};
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        print_row(profile_name(encodings[i]),
                  class_of(plain_type(format, encodings[i]), bits) == FPM_QNAN ? "quiet NaN"
                                                                               : "signalling NaN");
}

void show_pattern(fpm_format format, unsigned profile, wide bits) {
    const value_type type = plain_type(format, profile);
    const decoded fields = decode_value(type, bits);
    fpm_number number = {0};
    const bool is_finite = fpm_unpack(format, to_bits(bits), &number);
    print_heading(format);
    for (size_t i = 0; i + 1 < fields.count; i++)
        print_row(fields.fields[i].name, fields.fields[i].value.chars);
    print_row("class", class_name(type, bits, number));
    char exact[DIGITS];
    if (is_finite)
        quad_to_text(exact, sizeof exact, "%.12000g", quad_of(number));
    if (oddity_of(type, bits) && is_nan(type, bits))
        print_row("x87", "an invalid operand");
    else if (is_nan(type, bits))
        print_nan_readings(format, bits);
    if (is_finite || !is_nan(type, bits))
        print_row("exact", is_finite                                       ? exact
                           : class_of(type, bits) == FPM_NEGATIVE_INFINITY ? "-inf"
                                                                           : "inf");
}

typedef struct {
    const char *digits;
    long length, point, exponent;
} numeral;

static numeral numeral_of(const char *chars) {
    chars += strspn(chars, "+-");
    const long length = (long)strcspn(chars, "eEfF");
    return (numeral){chars, length, (long)strcspn(chars, ".eEfF"),
                     (chars[length] | ' ') == 'e' ? strtol(chars + length + 1, NULL, 10) : 0};
}

/* The digit that is worth 10^place. */
static int digit_at(numeral decimal, long place) {
    const long power = place - decimal.exponent, index = decimal.point - power - (power >= 0);
    return index >= 0 && index < decimal.length ? decimal.digits[index] - '0' : 0;
}

/* Digit by digit, as no float type has bits to spare beside a binary128. */
static long double magnitude_error(const char *word, quad magnitude) {
    if (strpbrk(word, "xX"))
        return (long double)(magnitude - quad_from_text(word + strspn(word, "+-"), NULL));
    char exact[DIGITS];
    quad_to_text(exact, sizeof exact, "%.16494f", magnitude);
    const numeral stored = numeral_of(exact), written = numeral_of(word);
    long double error = 0;
    long place = HIGHEST_PLACE + 1;
    while (fabsl(error) < 1e18L && place-- > -PLACES_AFTER_POINT)
        error = error * 10 + (digit_at(stored, place) - digit_at(written, place));
    return error * powl(10, (long double)place);
}

static void print_error(const char *word, fpm_number stored) {
    const bool negative = stored.negative;
    stored.negative = false;
    const long double error =
        from_bits(stored.significand) ? magnitude_error(word, quad_of(stored)) : 0;
    if (error == 0)
        print_row("error", "0");
    else
        printf("  %-12s %+.3Lg (%.3Lg of the value)\n", "error", negative ? -error : error,
               fabsl(error / strtold(word, NULL)));
}

static void show_in(fpm_format format, const char *word, unsigned profile) {
    problem unreachable = {0};
    wide bits;
    fpm_number stored;
    if (!parse_number(word, plain_type(format, profile), &bits, &unreachable)) {
        print_heading(format);
        print_row("none", unreachable.text);
        return;
    }
    show_pattern(format, profile, bits);
    if (fpm_unpack(format, to_bits(bits), &stored))
        print_error(word, stored);
}

static bool is_usual(fpm_format format) {
    for (size_t i = 0; i < COUNT_OF(usual_types); i++)
        if (fpm_same_format(format, fpm_format_of(usual_types[i])))
            return true;
    return false;
}

bool show_value(const char *word, fpm_format named, unsigned profile, problem *why) {
    wide bits;
    if (!parse_number(word, plain_type(named, profile), &bits, why))
        return false;
    if (!is_usual(named))
        show_in(named, word, profile);
    for (size_t i = 0; i < COUNT_OF(usual_types); i++)
        show_in(fpm_format_of(usual_types[i]), word, profile);
    return true;
}

wide convert_float(fpm_format from, fpm_format to, unsigned profile, wide bits) {
    const fpm_operation op = {
        .kind = FPM_KIND_CONVERT, .format = from, .to = to, .rules = fpm_rules_of(profile, 0)};
    fpm_answer converted = {0};
    fpm_apply(&op, (fpm_bits[]){to_bits(bits)}, &converted);
    return from_bits(converted.value);
}

/* In decimal if a few digits give it exactly, and else in hex. */
static text spell_exactly(value_type type, wide bits) {
    text word = {0};
    fpm_number number, reread;
    if (!fpm_unpack(type.format, to_bits(bits), &number)) {
        text_addf(&word, "%s%s", fpm_split(type.format, to_bits(bits)).negative ? "-" : "",
                  is_nan(type, bits) ? "nan" : "inf");
        return word;
    }
    quad_to_text(word.chars, sizeof word.chars, "%.17g", quad_of(number));
    read_numeral(word.chars + number.negative, &reread);
    reread.negative = number.negative;
    if (reread.significand.low % 4 || quad_of(reread) != quad_of(number))
        quad_to_text(word.chars, sizeof word.chars, "%a", quad_of(number));
    word.length = strlen(word.chars);
    return word;
}

void show_converted(fpm_format named, unsigned profile, wide bits) {
    const value_type type = plain_type(named, profile);
    const text word = spell_exactly(type, bits);
    show_pattern(named, profile, bits);
    if (oddity_of(type, bits) && is_nan(type, bits)) /* it has no value to convert */
        return;
    for (size_t i = 0; i < COUNT_OF(usual_types); i++) {
        const fpm_format other = fpm_format_of(usual_types[i]);
        if (fpm_same_format(other, named))
            continue;
        if (is_nan(type, bits) && fpm_is_float(other))
            show_pattern(other, profile, convert_float(named, other, profile, bits));
        else
            show_in(other, word.chars, profile);
    }
}

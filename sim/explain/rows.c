#include "explain/rows.h"

#include <string.h>

#include "operation/decode.h"
#include "operation/names.h"
#include "operation/quad.h"

/* How much of an exact result that goes on is shown below the last bit that is kept. */
enum { BITS_PAST_THE_CUT = 8 };

enum { MOST_DIGITS = 20 }; /* of its decimal value */

void print_working_row(FILE *out, const char *name, const char *value) {
    fprintf(out, "#   %-7s %s\n", name, value);
}

text spell_value(value_type type, wide bits) {
    const decoded fields = decode_value(type, bits);
    return fields.fields[fields.count - 1].value;
}

static int length_of(wide bits) {
    return (int)digits_to_hold(bits, 1, 1);
}

/* The low `count` bits, with a point after the first. */
static void add_binary_fraction(text *out, bool negative, wide bits, int count) {
    text_add(out, negative ? "-" : "+");
    for (int place = count - 1; place >= 0; place--)
        text_addf(out, "%s%d", place == count - 2 ? "." : "", (int)(bits >> place & 1));
}

static text describe_exact(const fpm_rounding *r) {
    wide bits = from_bits(r->exact.significand);
    int count = length_of(bits);
    const int height = r->exact.exponent + count - 1, kept = height - r->unit + 1;
    const int most = (kept > 0 ? kept : 0) + BITS_PAST_THE_CUT;
    for (; r->continues ? count > most : count > 1 && !(bits & 1); count--)
        bits >>= 1;
    text out = {0};
    add_binary_fraction(&out, r->exact.negative, bits, count);
    text_addf(&out, "%s * 2^%d", r->continues ? "..." : "", height);

    /* Decimals come from binary128, so only its normal numbers have one. */
    const int reach = fpm_format_bias(fpm_format_named("f128"));
    if (height > -reach && height < reach) {
        const int known =
            r->continues ? length_of(from_bits(r->exact.significand)) * 3 / 10 : MOST_DIGITS;
        char conversion[16], decimal[64];
        snprintf(conversion, sizeof conversion, "%%.%dg",
                 known < MOST_DIGITS ? known : MOST_DIGITS);
        quad_to_text(decimal, sizeof decimal, conversion, quad_of(r->exact));
        text_addf(&out, ", about %s", decimal);
    }
    return out;
}

static text describe_kept(int precision, const fpm_rounding *r) {
    const wide kept = from_bits(r->kept);
    const int count = precision ? precision : length_of(kept);
    text out = {0};
    add_binary_fraction(&out, r->exact.negative, kept, count);
    text_addf(&out, " * 2^%d, with guard %d and sticky %d", r->unit + count - 1, r->guard,
              r->sticky);
    return out;
}

static const char *ground_of(fpm_round mode, const fpm_rounding *r) {
    if (mode == FPM_ROD)
        return "rod makes an inexact result odd";
    switch (mode) {
    case FPM_RTZ:
        return "rtz rounds toward zero";
    case FPM_RDN:
        return "rdn rounds toward minus infinity";
    case FPM_RUP:
        return "rup rounds toward plus infinity";
    default:
        return !r->guard         ? "Less than half of the last place is cut off"
               : r->sticky       ? "More than half of the last place is cut off"
               : mode == FPM_RMM ? "It is a tie, which rmm rounds away from zero"
                                 : "It is a tie, which rne rounds to the even neighbour";
    }
}

static void print_rounding(FILE *out, fpm_round mode, int precision, const fpm_rounding *r) {
    print_working_row(out, "exact", describe_exact(r).chars);
    print_working_row(out, "kept", describe_kept(precision, r).chars);
    if (!r->guard && !r->sticky)
        fputs("#   Nothing is cut off, so there is nothing to round.\n", out);
    else
        fprintf(out, "#   %s, so the kept bits %s.\n", ground_of(mode, r),
                r->increased ? "grow by one in the last place" : "stay as they are");
}

text spell_binary(fpm_number x) {
    wide bits = from_bits(x.significand);
    text out = {0};
    const int height = x.exponent + length_of(bits) - 1;
    while (bits && !(bits & 1))
        bits >>= 1;
    add_binary_fraction(&out, x.negative, bits, length_of(bits));
    if (bits)
        text_addf(&out, " * 2^%d", height);
    return out;
}

void print_trace(FILE *out, const fpm_trace *trace, fpm_round mode, int precision) {
    for (unsigned i = 0; i <= trace->reason_count; i++) {
        if (trace->rounded && i == trace->reasons_before_rounding)
            print_rounding(out, mode, precision, &trace->rounding);
        if (i < trace->reason_count &&
            (!i || strcmp(trace->reasons[i], trace->reasons[i - 1]) != 0))
            fprintf(out, "#   %s\n", trace->reasons[i]);
    }
}

void print_flags_row(FILE *out, uint8_t status) {
    text flags = {0};
    text_add_hex(&flags, status & FPM_STATUS_FLAGS, 2);
    add_flag_names(&flags, status);
    print_working_row(out, "flags", flags.chars);
}

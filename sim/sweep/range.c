#include "sweep/range.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "operation/decode.h"
#include "operation/names.h"
#include "operation/value.h"

/* An Am9511 or C/80 float has this many fraction bits below its leading one. */
enum { VINTAGE_BITS = 23, LEADING_ONE = 1 << VINTAGE_BITS };

static wide middle_of(fpm_format format) {
    return (wide)1 << (fpm_format_bits(format) - 1);
}

/* Their exponent fields, counted from the least. -1 for a zero. */
static int64_t vintage_binade(fpm_format format, fpm_fields fields) {
    if (format.encoding == FPM_ENCODING_C80)
        return (int64_t)fields.exponent - 1;
    return fields.fraction.low & LEADING_ONE ? (int64_t)(fields.exponent ^ 0x40) : -1;
}

/* A value's place among all those of its format, from the lowest up. */
static wide rank_of(fpm_format format, wide bits) {
    if (fpm_has(format, FPM_HAS_INTEGER_BIT))
        return rank_of(fpm_implicit_format(format),
                       from_bits(fpm_drop_integer_bit(format, to_bits(bits))));
    const wide middle = middle_of(format);
    if (format.encoding == FPM_ENCODING_SCALE)
        return bits;
    if (fpm_is_float(format))
        return bits & middle ? ~bits & (middle - 1) : (bits & (middle - 1)) | middle;
    if (fpm_is_integer(format))
        return format.encoding == FPM_ENCODING_SIGNED ? bits ^ middle : bits;
    const fpm_fields fields = fpm_split(format, to_bits(bits));
    const int64_t binade = vintage_binade(format, fields);
    const wide steps =
        binade < 0 ? 0 : ((wide)binade << VINTAGE_BITS | fields.fraction.low % LEADING_ONE) + 1;
    return fields.negative ? middle - steps : middle + steps;
}

static wide with_rank(fpm_format format, wide rank) {
    if (fpm_has(format, FPM_HAS_INTEGER_BIT))
        return from_bits(
            fpm_insert_integer_bit(format, to_bits(with_rank(fpm_implicit_format(format), rank))));
    const wide middle = middle_of(format);
    if (format.encoding == FPM_ENCODING_SCALE)
        return rank;
    if (fpm_is_float(format))
        return rank & middle ? rank ^ middle : (~rank & (middle - 1)) | middle;
    if (fpm_is_integer(format))
        return rank_of(format, rank);
    if (rank == middle)
        return 0;
    const uint64_t steps = (uint64_t)(rank < middle ? middle - rank : rank - middle) - 1;
    const uint32_t binade = (uint32_t)(steps >> VINTAGE_BITS);
    const fpm_fields fields = {rank < middle,
                               format.encoding == FPM_ENCODING_C80 ? binade + 1 : binade ^ 0x40,
                               {steps % LEADING_ONE | LEADING_ONE, 0}};
    return from_bits(fpm_join(format, fields));
}

static bool parse_stride(const char *word, value_type type, wide *stride, problem *why) {
    const unsigned digits = hex_digits_of(type.bits);
    if (strncasecmp(word, "0x", 2) != 0 && bare_hex_digits(word, stride) != digits) {
        uint64_t count = 0;
        const bool parsed = parse_count(word + (*word == '+'), "STEP", 1, UINT64_MAX, &count, why);
        *stride = count;
        return parsed;
    }
    if (word[0] != '0' && strspn(word, "0123456789") == digits)
        return bad_input(why, "the STEP '%s' is ambiguous; write 0x%s for hex or +%s for decimal",
                         word, word, word);
    return parse_bits(word, "STEP", type.bits, stride, why) &&
           (*stride || bad_input(why, "STEP must be 1 or more"));
}

/* Of a boxed operand, that is every value with its box. */
static bool parse_all(value_type type, range *parsed, problem *why) {
    const unsigned bits = fpm_format_bits(type.format);
    if (bits > 32)
        return bad_input(why, "'all' is for up to 32 bits, and %s has %u; write LO..HI/STEP",
                         format_name(type.format).chars, bits);
    parsed->first = box_of(type);
    parsed->count = 1ULL << bits;
    return true;
}

bool parse_range(const char *word, value_type type, bool by_value, range *parsed, problem *why) {
    *parsed = (range){.type = type, .stride = 1, .count = 1};
    if (!strcasecmp(word, "all"))
        return parse_all(type, parsed, why);
    char low[256];
    if (snprintf(low, sizeof low, "%s", word) >= (int)sizeof low)
        return bad_input(why, "a range is longer than the limit of %zu bytes", sizeof low - 1);
    char *high = strstr(low, "..");
    if (!high)
        return parse_value(word, type, &parsed->first, why);
    *high = '\0';
    high += 2;
    char *stride = strchr(high, '/');
    if (stride)
        *stride++ = '\0';
    wide last;
    if (!parse_value(low, type, &parsed->first, why) || !parse_value(high, type, &last, why) ||
        (stride && !parse_stride(stride, type, &parsed->stride, why)))
        return false;

    parsed->by_value = by_value || !is_bit_pattern(low) || !is_bit_pattern(high);
    if (parsed->by_value) {
        parsed->first = rank_of(type.format, parsed->first);
        last = rank_of(type.format, last);
    }
    if (last < parsed->first)
        return bad_input(why, "the range %s runs backwards; write %s..%s", word, high, low);
    const wide steps = (last - parsed->first) / parsed->stride;
    parsed->count = (uint64_t)steps + 1;
    return steps < UINT64_MAX ||
           bad_input(why, "the range %s has 2^64 values or more; give it a /STEP", word);
}

wide range_at(const range *values, uint64_t index) {
    const wide place = values->first + index * values->stride;
    return values->by_value ? with_rank(values->type.format, place) | box_of(values->type) : place;
}

static text hex_of(wide bits, unsigned digits) {
    text out = {0};
    text_add_hex(&out, bits, digits);
    return out;
}

void add_range_text(text *out, const range *values) {
    const unsigned digits = hex_digits_of(values->type.bits);
    text_add_hex(out, range_at(values, 0), digits);
    if (values->count == 1)
        return;
    text_addf(out, "..%s", hex_of(range_at(values, values->count - 1), digits).chars);
    if (values->stride > 1)
        text_addf(out, "/0x%s", hex_of(values->stride, digits_to_hold(values->stride, 1, 4)).chars);
    if (values->by_value)
        text_add(out, " by value");
}

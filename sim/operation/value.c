#include "operation/value.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "operation/names.h"
#include "operation/quad.h"

/* False unless all of `chars` is a numeral. C's suffix, as in 1.5f, sets `single`. */
static bool read_magnitude(const char *chars, fpm_number *number, bool *single) {
    if (!chars[0] || !strchr("0123456789.", chars[0]))
        return false;
    const char *end = read_numeral(chars, number);
    *single = end > chars && !strcasecmp(end, "f");
    return !end[*single];
}

static bool integer_bits(const char *word, value_type type, fpm_number number, wide *bits,
                         problem *why) {
    const bool is_signed = type.format.encoding == FPM_ENCODING_SIGNED;
    const uint64_t most = (uint64_t)low_ones(type.bits - is_signed),
                   most_negative = is_signed ? most + 1 : 0;
    const bool negative = number.negative;
    number.negative = false;
    const quad magnitude = quad_of(number);
    if (magnitude > (quad)(negative ? most_negative : most))
        return bad_input(why, "%.60s is outside the range of %s, %s%" PRIu64 " to %" PRIu64, word,
                         format_name(type.format).chars, is_signed ? "-" : "", most_negative, most);
    const uint64_t whole = (uint64_t)magnitude;
    if ((quad)whole != magnitude || number.significand.low % 4)
        return bad_input(why, "%.60s is not a whole number, as %s needs", word,
                         format_name(type.format).chars);
    *bits = (negative ? -(wide)whole : whole) & low_ones(type.bits);
    return true;
}

/* Rounded to nearest, as a float is. False if that is out of range. */
static bool fixed_point_bits(value_type type, fpm_number number, wide *bits) {
    const fpm_operation convert = {.kind = FPM_KIND_CONVERT,
                                   .format = fpm_format_named("f128"),
                                   .to = type.format,
                                   .rules = fpm_rules_of(FPM_ARM, 0)};
    fpm_answer answer = fpm_pack(convert.format, &convert.rules, FPM_ROD, number);
    fpm_apply(&convert, (fpm_bits[]){answer.value}, &answer);
    *bits = from_bits(answer.value);
    return !(answer.status & FPM_INVALID);
}

/* An Am9511 or C/80 float is 0.1fff... * 2^exponent, with 23 bits f. False if out of range. */
static bool vintage_bits(value_type type, fpm_number number, wide *bits) {
    const fpm_format unbounded = {FPM_ENCODING_IEEE, 15, 23};
    fpm_fields fields =
        fpm_split(unbounded, fpm_pack(unbounded, &type.rules, FPM_RNE, number).value);
    const int32_t exponent = (int32_t)fields.exponent - fpm_format_bias(unbounded) + 1;
    const bool is_zero = !from_bits(number.significand);
    fields.exponent = (uint32_t)(exponent + fpm_format_bias(type.format));
    fields.fraction.low |= 1 << 23;
    *bits = is_zero ? 0 : from_bits(fpm_join(type.format, fields));
    fpm_number stored;
    fpm_unpack(type.format, to_bits(*bits), &stored);
    return is_zero || (from_bits(stored.significand) && stored.exponent == exponent - 24);
}

/* False if the value would overflow, or round to zero from something else. */
static bool float_bits(value_type type, fpm_number number, wide *bits) {
    const fpm_rules plain = fpm_rules_of(FPM_ARM, 0);
    const fpm_answer packed = fpm_pack(type.format, &plain, FPM_RNE, number);
    fpm_number stored;
    *bits = from_bits(packed.value);
    if (!fpm_has(type.format, FPM_HAS_ZERO) && packed.status & FPM_UNDERFLOW)
        return false;
    return !(packed.status & FPM_OVERFLOW) && fpm_unpack(type.format, packed.value, &stored) &&
           (from_bits(stored.significand) || !from_bits(number.significand));
}

static bool number_bits(const char *word, value_type type, fpm_number number, wide *bits,
                        problem *why) {
    if (fpm_point_of(type.format))
        return fixed_point_bits(type, number, bits) ||
               bad_input(why, "%.60s is outside the range of %s", word,
                         format_name(type.format).chars);
    if (fpm_is_integer(type.format))
        return integer_bits(word, type, number, bits, why);
    if (number.negative && fpm_is_float(type.format) && !fpm_has(type.format, FPM_HAS_SIGN))
        return bad_input(why, "%s has no sign, and so no %.60s", format_name(type.format).chars,
                         word);
    if ((fpm_is_float(type.format) ? float_bits : vintage_bits)(type, number, bits))
        return true;
    number.negative = false;
    return bad_input(why, "%.60s is too %s for %s", word, quad_of(number) > 1 ? "large" : "small",
                     format_name(type.format).chars);
}

/* In C, 0.1f is a binary32 even where a wider number is wanted. */
static bool is_the_same_as_single(const char *word, value_type type, fpm_number number, wide bits,
                                  problem *why) {
    const value_type f32 = plain_type(fpm_format_of(FPM_F32), FPM_ARM);
    wide single, through_single;
    return (float_bits(f32, number, &single) && fpm_unpack(f32.format, to_bits(single), &number) &&
            fpm_is_float(type.format) && float_bits(type, number, &through_single) &&
            through_single == bits) ||
           (!fpm_is_float(type.format) && !fpm_is_integer(type.format)) ||
           bad_input(
               why,
               "'%.60s' is ambiguous for %s, as C would round it to f32 first; leave the f out",
               word, format_name(type.format).chars);
}

typedef enum { NOT_SPECIAL, INFINITE, QUIET_NAN, SIGNALING_NAN } special;

static special special_named(const char *name) {
    return !strcasecmp(name, "inf") || !strcasecmp(name, "infinity") ? INFINITE
           : !strcasecmp(name, "nan") || !strcasecmp(name, "qnan")   ? QUIET_NAN
           : !strcasecmp(name, "snan")                               ? SIGNALING_NAN
                                                                     : NOT_SPECIAL;
}

/* False if the format has no such value. A signalling NaN is the default one in the other encoding.
 */
static bool special_fields(special wanted, value_type type, fpm_fields *fields) {
    if (!fpm_has(type.format, FPM_HAS_NAN))
        return false;
    *fields = fpm_split(type.format, fpm_default_nan_of(type.format, &type.rules));
    const wide top_bit = (wide)1 << type.format.fraction_bits >> 1;
    if (wanted == INFINITE) {
        *fields = (fpm_fields){.exponent = fields->exponent};
    } else if (wanted == SIGNALING_NAN && fpm_has(type.format, FPM_HAS_INFINITY)) {
        const wide flipped = from_bits(fields->fraction) ^ top_bit;
        fields->fraction = to_bits(flipped ? flipped : top_bit - 1);
    }
    const fpm_class made = class_of(type, from_bits(fpm_join(type.format, *fields)));
    return wanted == QUIET_NAN ? made <= FPM_QNAN
                               : made == (wanted == INFINITE ? FPM_POSITIVE_INFINITY : FPM_SNAN);
}

static bool parse_unboxed(const char *word, value_type type, wide *bits, problem *why) {
    const bool negative = word[0] == '-', has_sign = negative || word[0] == '+';
    const special named = special_named(word + has_sign);
    if (named) {
        fpm_fields fields;
        if (!special_fields(named, type, &fields))
            return bad_input(why, "%s has no '%s'", format_name(type.format).chars, word);
        if (has_sign && fpm_has(type.format, FPM_HAS_MINUS_ZERO))
            fields.negative = negative;
        *bits = from_bits(fpm_join(type.format, fields));
        return true;
    }
    fpm_number number;
    bool single;
    if (!read_magnitude(word + has_sign, &number, &single))
        return bad_input(why,
                         "'%.60s' is not a number: %s takes %u hex digits, 0x and fewer, or a "
                         "value such as +7 or -2.0e3",
                         word, format_name(type.format).chars, hex_digits_of(type.bits));
    number.negative = negative;
    return number_bits(word, type, number, bits, why) &&
           (!single || is_the_same_as_single(word, type, number, *bits, why));
}

bool parse_number(const char *word, value_type type, wide *bits, problem *why) {
    if (!parse_unboxed(word, type, bits, why))
        return false;
    *bits |= box_of(type);
    return true;
}

void warn_of_bit_pattern(const char *word) {
    warn_user("'%s' is read as a %zu-bit pattern in hex; write +%s for the value", word,
              4 * strlen(word), word);
}

/* Such as 1e10 in bf16, but not in f16, which cannot hold it; nor 7e00, as nobody writes 7 so. */
static bool could_be_meant_as_value(const char *word, value_type type) {
    wide value = 0;
    return !fnmatch("[1-9]*([0-9])e[1-9]*([0-9])", word, FNM_EXTMATCH) &&
           parse_number(word, type, &value, &(problem){0});
}

bool parse_value(const char *word, value_type type, wide *bits, problem *why) {
    if (!strcmp(word, "0")) { /* a pattern, even where that is not zero */
        *bits = box_of(type);
        return true;
    }
    if (!is_bit_pattern(word))
        return parse_number(word, type, bits, why);
    const text name = format_name(type.format);
    const unsigned width = hex_digits_of(type.bits);
    const size_t digits = bare_hex_digits(word, bits);
    if (digits == width && digits == 4 && could_be_meant_as_value(word, type))
        warn_of_bit_pattern(word);
    if (!digits || digits == width)
        return parse_bits(word, name.chars, type.bits, bits, why);

    const bool could_be_bits = digits < width;
    bad_input(why, "'%.60s' is ambiguous, as %s%s has %u hex digits, not %zu", word,
              box_of(type) ? "a boxed " : "", name.chars, width, digits);
    if (could_be_bits)
        problem_append(why, "; write 0x%s for the bit pattern", word);
    if (!*read_numeral(word, &(fpm_number){0}))
        problem_append(why, "%s +%.60s for the value", could_be_bits ? " or" : "; write", word);
    return false;
}

bool check_operand(uint32_t op, unsigned index, wide bits, problem *why) {
    const int32_t count = (int32_t)bits;
    return index != 1 || !operation_of(op)->has_name ||
           kind_row_of(op)->family != FPM_FAMILY_SHIFT || (count >= -32 && count <= 31) ||
           bad_input(why, "a shift reaches from -32 (right) to +31 (left), not %+" PRId32, count);
}

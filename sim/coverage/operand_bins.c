/* Bins that go by the bits of the operands and of the right answer. */
#include "coverage/group.h"
#include "operation/names.h"

int class_or_sign(const value_type *type, wide bits) {
    if (fpm_is_float(type->format))
        return ~bits & box_of(*type) ? FPM_QNAN : (int)class_of(*type, bits);
    fpm_number number;
    fpm_unpack(type->format, to_bits(bits), &number);
    return !from_bits(number.significand) ? FPM_POSITIVE_ZERO
           : number.negative              ? FPM_NEGATIVE_NORMAL
                                          : FPM_POSITIVE_NORMAL;
}

const char *class_name(const value_type *type, int class) {
    return fpm_is_float(type->format)     ? class_names[class]
           : class == FPM_POSITIVE_ZERO   ? "zero"
           : class == FPM_NEGATIVE_NORMAL ? "negative"
                                          : "positive";
}

static void find_classes(const subject *of, const facts *known, hits *found) {
    int bin = 0;
    for (unsigned i = of->formats.operands; i-- > 0;)
        bin = bin * FPM_CLASS_COUNT + class_or_sign(&of->operand[i], known->line->operand[i]);
    hit_if(found, true, bin);
}

static void spell_classes(text *out, const subject *of, int bin) {
    for (unsigned i = 0; i < of->formats.operands; i++, bin /= FPM_CLASS_COUNT)
        text_addf(out, "%s%s", i ? " with " : "",
                  class_name(&of->operand[i], bin % FPM_CLASS_COUNT));
}

const bin_group class_bins = {"operand classes", FPM_CLASS_COUNT *FPM_CLASS_COUNT *FPM_CLASS_COUNT,
                              find_classes, NULL, spell_classes};

/* A result that is no number has at most four bits. The flags follow, and then no flag. */
enum { VALUES = 16, NO_FLAG = VALUES + EXCEPTION_COUNT };

static void find_results(const subject *of, const facts *known, hits *found) {
    const wide value = known->right->value;
    hit_if(found, true, of->formats.result.width ? class_or_sign(&of->result, value) : (int)value);
    for (int flag = 0; flag < EXCEPTION_COUNT; flag++)
        hit_if(found, known->right->status >> flag & 1, VALUES + flag);
    hit_if(found, !(known->right->status & FPM_STATUS_FLAGS), NO_FLAG);
}

static void spell_result(text *out, const subject *of, int bin) {
    if (bin >= VALUES)
        text_addf(out, "raises %s", bin == NO_FLAG ? "nothing" : exception_names[bin - VALUES]);
    else if (of->formats.result.width)
        text_addf(out, "gives %s", class_name(&of->result, bin));
    else
        text_addf(out, "gives %d", bin);
}

const bin_group result_bins = {"results and flags", NO_FLAG + 1, find_results, NULL, spell_result};

static void find_subnormals(const subject *of, const facts *known, hits *found) {
    for (unsigned i = 0; i < of->formats.operands; i++) {
        const layout *format = &of->formats.operand[i];
        const wide magnitude = known->line->operand[i] ^ of->formats.box[i];
        const int zeros = format->fraction_bits - bit_length(magnitude & ~format->sign);
        hit_if(found, zeros >= 0, zeros * FPM_MAX_OPERANDS + (int)i);
    }
}

static bool can_be_subnormal(const subject *of, int bin) {
    const layout *format = &of->formats.operand[bin % FPM_MAX_OPERANDS];
    return fpm_is_float(format->format) && bin / FPM_MAX_OPERANDS < format->fraction_bits &&
           !(of->skipped & SKIPS_TINY);
}

static void spell_subnormal(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "%c with %d leading zeros", 'A' + bin % FPM_MAX_OPERANDS,
              bin / FPM_MAX_OPERANDS);
}

const bin_group subnormal_operand_bins = {"subnormal operands", 112 * FPM_MAX_OPERANDS,
                                          find_subnormals, can_be_subnormal, spell_subnormal};

static void find_deciding_bit(const subject *of, const facts *known, hits *found) {
    const wide a = known->line->operand[0], b = known->line->operand[1];
    const int length = bit_length((a ^ b) & of->formats.operand[0].mask);
    hit_if(found, true, length ? 2 * length - (int)(a >> (length - 1) & 1) : 0);
}

static bool can_decide(const subject *of, int bin) {
    return is_of(of, FPM_FAMILY_COMPARISON) && bin <= 2 * of->formats.operand[0].width;
}

static void spell_deciding_bit(text *out, const subject *of, int bin) {
    (void)of;
    if (bin)
        text_addf(out, "bit %d, set in %c", (bin - 1) / 2, bin % 2 ? 'A' : 'B');
    else
        text_add(out, "none");
}

const bin_group deciding_bit_bins = {"first bit that differs", 2 * 128 + 1, find_deciding_bit,
                                     can_decide, spell_deciding_bit};

static void find_magnitudes(const subject *of, const facts *known, hits *found) {
    const wide sign = of->formats.operand[0].sign, a = known->line->operand[0];
    const wide difference = a ^ known->line->operand[1];
    const int length = bit_length(difference & (sign - 1));
    hit_if(found, difference & sign,
           2 * length + (int)(length ? a >> (length - 1) & 1 : !(a & sign)));
}

static bool can_oppose(const subject *of, int bin) {
    const layout *format = &of->formats.operand[0];
    return of->formats.by_magnitude && format->sign && bin / 2 < format->width;
}

static void spell_magnitudes(text *out, const subject *of, int bin) {
    (void)of;
    if (bin / 2)
        text_addf(out, "differ first at bit %d, set in %c", bin / 2 - 1, bin % 2 ? 'A' : 'B');
    else
        text_addf(out, "equal, with %c negative", bin % 2 ? 'B' : 'A');
}

const bin_group magnitude_bins = {"magnitudes of opposite sign", 2 * 128, find_magnitudes,
                                  can_oppose, spell_magnitudes};

/* Bins for the encodings whose integer bit disagrees with their exponent: each of them in each
 * operand, beside each class and each such encoding in every other. */
#include "coverage/group.h"
#include "operation/decode.h"

/* An operand has a class, or else an oddity, which counts on from those. */
enum { ODDITIES = FPM_ODDITY_COUNT - 1, CODES = FPM_CLASS_COUNT + ODDITIES };
enum { PAIRS = FPM_MAX_OPERANDS * FPM_MAX_OPERANDS };

static int code_of(const subject *of, const facts *known, unsigned index) {
    const value_type type = operand_type(of->op, index);
    const wide bits = known->odd_line->operand[index];
    if (!(~bits & box_of(type)) && oddity_of(type, bits))
        return FPM_CLASS_COUNT + (int)oddity_of(type, bits) - 1;
    return class_or_sign(&type, bits);
}

static void find_encodings(const subject *of, const facts *known, hits *found) {
    const unsigned operands = of->formats.operands;
    for (unsigned odd = 0; odd < operands; odd++) {
        const int oddity = code_of(of, known, odd) - FPM_CLASS_COUNT;
        for (unsigned other = 0; oddity >= 0 && other < operands; other++) {
            const int code = code_of(of, known, other);
            const bool is_listed = code >= FPM_CLASS_COUNT && other < odd;
            hit_if(found, operands == 1 || (other != odd && !is_listed),
                   (oddity * CODES + code) * PAIRS + (int)(odd * FPM_MAX_OPERANDS + other));
        }
    }
}

static void spell_encodings(text *out, const subject *of, int bin) {
    const int odd = bin % PAIRS / FPM_MAX_OPERANDS, other = bin % FPM_MAX_OPERANDS;
    const int code = bin / PAIRS % CODES;
    text_addf(out, "%c %s", 'A' + odd, oddity_name((fpm_oddity)(bin / PAIRS / CODES + 1)));
    if (other != odd)
        text_addf(out, " with %c %s", 'A' + other,
                  code < FPM_CLASS_COUNT ? class_name(&of->operand[other], code)
                                         : oddity_name((fpm_oddity)(code - FPM_CLASS_COUNT + 1)));
}

const bin_group encoding_bins = {"noncanonical operands", ODDITIES *CODES *PAIRS, find_encodings,
                                 NULL, spell_encodings};

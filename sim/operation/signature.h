/* What an operation takes and gives: named fields, each a scalar or an array.
 *
 * Values are packed into words of 128 bits, which a batch keeps as two 64-bit columns each. An
 * array's element 0 is lowest, as on a port. Each input starts a new word, so scalar input i is
 * word i. The outputs follow one another with no gaps.
 *
 * The mode, the flags and the trap are fields too, after the values, but are in no word. A mode is
 * the same for a run of vectors, so an operation's index carries it. The other two share a status
 * byte. */
#ifndef OPERATION_SIGNATURE_H
#define OPERATION_SIGNATURE_H

#include "support/array.h"
#include "support/problem.h"
#include "support/wide.h"
#include "unit/words.h"

enum { FIELD_NAME_BYTES = 24 };

typedef enum {
    FIELD_NUMBER, /* in `format` */
    FIELD_BITS,   /* written in hex */
    FIELD_BINARY, /* written bit by bit: a truth, or a compare's flags */
    FIELD_CLASS,  /* an fpm_class */
    FIELD_MODE,
    FIELD_FLAGS,
    FIELD_TRAP,
} field_kind;

typedef struct {
    char name[FIELD_NAME_BYTES]; /* also its role in a binding */
    fpm_format format;
    uint16_t kind;
    uint16_t bits;   /* of an element, with any NaN-boxing */
    uint16_t count;  /* of elements */
    uint16_t offset; /* in bits, from the start of the first word */
} signature_field;

typedef struct {
    uint16_t count;
    uint16_t values; /* how many of the first fields are in the words */
    uint16_t bits;   /* of all those together */
    signature_field at[MAX_OUTPUTS + 2];
} field_list;
_Static_assert(MAX_INPUTS <= +MAX_OUTPUTS, "one list serves for both");

/* Two that are equal have the same address. */
typedef struct {
    uint16_t words;   /* of input */
    uint16_t is_wide; /* some input reaches above the low half of a word */
    field_list in, out;
} signature;

/* The same fields laid out, and kept until the program ends. A `count` of 0 stands for 1, and
 * `bits` of 0 for the format's or the kind's own. NULL if they break a rule or pass a limit. May be
 * called on any thread. */
const signature *enter_signature(const signature_field *inputs, size_t input_count,
                                 const signature_field *outputs, size_t output_count, problem *why);

/* The same for fields that are counts of whole words, and so may pass MAX_SIGNATURE_BITS. */
const signature *enter_roles(const signature_field *inputs, size_t input_count,
                             const signature_field *outputs, size_t output_count, problem *why);

/* Each is NULL if there is none. */
const signature_field *field_named(const field_list *fields, const char *name);
const signature_field *field_of_kind(const field_list *fields, field_kind kind);

#define FOR_EACH_VALUE(one, fields)                                                                \
    FOR_EACH(const signature_field, one, (fields)->at, (fields)->values)

static inline unsigned field_bits(const signature_field *one) {
    return (unsigned)one->bits * one->count;
}

static inline unsigned first_word(const signature_field *input) {
    return input->offset / WORD_BITS;
}

static inline unsigned words_for(unsigned bits) {
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

static inline unsigned output_words(const signature *shape) {
    return words_for(shape->out.bits);
}

/* The part of a run of `bits` ones that lies in this word. */
static inline wide ones_in_word(unsigned bits, unsigned word) {
    const unsigned below = word * WORD_BITS;
    return bits <= below ? 0 : low_ones(bits - below < WORD_BITS ? bits - below : WORD_BITS);
}

/* The bits of input word `word` that hold a value. */
wide input_mask(const signature *shape, unsigned word);

/* Field by field, `roles` has at least the words of `shape`. Gives the word of `shape` that stands
 * in this word of `roles`, or NO_WORD. */
enum { NO_WORD = MAX_INPUT_WORDS };
unsigned own_word(const signature *roles, const signature *shape, unsigned word);

/* Whether all that it gives, beside a status, is one element. */
static inline bool has_one_result(const signature *shape) {
    return shape->out.values == 1 && shape->out.at[0].count == 1;
}

/* An element may lie across two words. */
static inline wide element_of(const wide *words, const signature_field *one, unsigned index) {
    const unsigned first = one->offset + index * one->bits, shift = first % WORD_BITS;
    const wide *word = words + first / WORD_BITS;
    const wide above = shift && shift + one->bits > WORD_BITS ? word[1] << (WORD_BITS - shift) : 0;
    return (word[0] >> shift | above) & low_ones(one->bits);
}

static inline void set_element(wide *words, const signature_field *one, unsigned index,
                               wide value) {
    const unsigned first = one->offset + index * one->bits, shift = first % WORD_BITS;
    const wide change = (element_of(words, one, index) ^ value) & low_ones(one->bits);
    wide *word = words + first / WORD_BITS;
    word[0] ^= change << shift;
    if (shift && shift + one->bits > WORD_BITS)
        word[1] ^= change >> (WORD_BITS - shift);
}

/* The first element from `index` on in which the two differ, or else the field's count. */
unsigned next_difference(const wide *one, const wide *other, const signature_field *within,
                         unsigned index);

static inline bool field_differs(const wide *one, const wide *other,
                                 const signature_field *within) {
    return next_difference(one, other, within, 0) < within->count;
}

#endif

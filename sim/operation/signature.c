#include "operation/signature.h"

#include <ctype.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *entered; /* a tree of signatures */

const signature_field *field_named(const field_list *fields, const char *name) {
    for (unsigned i = 0; i < fields->count; i++)
        if (!strcmp(fields->at[i].name, name))
            return &fields->at[i];
    return NULL;
}

const signature_field *field_of_kind(const field_list *fields, field_kind kind) {
    for (unsigned i = fields->count; i-- > 0;)
        if (fields->at[i].kind == kind)
            return &fields->at[i];
    return NULL;
}

static bool is_identifier(const char name[FIELD_NAME_BYTES]) {
    size_t length = 0;
    while (length < FIELD_NAME_BYTES &&
           (isalnum((unsigned char)name[length]) || name[length] == '_'))
        length++;
    return length && length < FIELD_NAME_BYTES && !name[length] && !isdigit((unsigned char)*name);
}

static unsigned usual_bits(const signature_field *one) {
    static const uint8_t of_kind[] = {
        [FIELD_CLASS] = 4, [FIELD_MODE] = 3, [FIELD_FLAGS] = 5, [FIELD_TRAP] = 1};
    return one->kind == FIELD_NUMBER ? fpm_format_bits(one->format) : of_kind[one->kind];
}

static bool add_value(signature *made, field_list *fields, signature_field *added, problem *why) {
    const bool is_input = fields == &made->in;
    const unsigned bits = field_bits(added);
    if (fields->values != fields->count)
        return bad_input(why, "the field %s must come before %s", added->name,
                         fields->at[fields->values].name);
    if (is_input && made->words + words_for(bits) > MAX_INPUT_WORDS)
        return bad_input(why,
                         "with the field %s, the inputs pass the limit of %d words of %d bits; "
                         "each field starts a new word",
                         added->name, MAX_INPUT_WORDS, WORD_BITS);
    if (!is_input && (fields->bits + bits > WORD_BITS || fields->values == MAX_OUTPUTS))
        return bad_input(why,
                         "with the field %s, the outputs pass the limit of %d fields or %d bits",
                         added->name, MAX_OUTPUTS, WORD_BITS);
    added->offset = is_input ? made->words * WORD_BITS : fields->bits;
    made->words += is_input ? words_for(bits) : 0;
    made->is_wide |= is_input && bits > WORD_BITS / 2;
    fields->bits += bits;
    fields->values++;
    return true;
}

static bool add_to(signature *made, field_list *fields, const signature_field *given,
                   problem *why) {
    if (!is_identifier(given->name))
        return bad_input(why, "a field's name must be an identifier of at most %d bytes",
                         FIELD_NAME_BYTES - 1);
    if (field_named(&made->in, given->name) || field_named(&made->out, given->name))
        return bad_input(why, "two fields have the name %s", given->name);
    signature_field added = {.format = given->format,
                             .kind = given->kind,
                             .bits = given->bits ? given->bits : usual_bits(given),
                             .count = given->count ? given->count : 1};
    memcpy(added.name, given->name, strlen(given->name));
    if (!added.bits || added.bits > WORD_BITS)
        return bad_input(why, "an element of %s must have 1 to %d bits", added.name, WORD_BITS);
    if (added.kind < FIELD_MODE && !add_value(made, fields, &added, why))
        return false;
    if (added.kind >= FIELD_MODE && ((added.kind == FIELD_MODE) != (fields == &made->in) ||
                                     added.count > 1 || field_of_kind(fields, added.kind)))
        return bad_input(why,
                         "%s: there may be one mode among the inputs, and one set of flags "
                         "and one trap among the outputs",
                         added.name);
    fields->at[fields->count++] = added;
    return true;
}

static unsigned digits_in(const field_list *fields) {
    enum { LONGEST_CLASS = 10 };
    unsigned digits = 0;
    FOR_EACH_VALUE(one, fields)
        digits += one->count * (1U + (one->kind == FIELD_CLASS    ? LONGEST_CLASS
                                      : one->kind == FIELD_BINARY ? one->bits
                                                                  : (one->bits + 3U) / 4));
    return digits;
}

static int compare_signatures(const void *one, const void *other) {
    return memcmp(one, other, sizeof(signature));
}

const signature *enter_signature(const signature_field *inputs, size_t input_count,
                                 const signature_field *outputs, size_t output_count,
                                 problem *why) {
    signature *made = allocate(sizeof *made);
    bool fits = true;
    for (size_t i = 0; fits && i < input_count; i++)
        fits = add_to(made, &made->in, &inputs[i], why);
    for (size_t i = 0; fits && i < output_count; i++)
        fits = add_to(made, &made->out, &outputs[i], why);
    if (fits && digits_in(&made->in) + 2 * digits_in(&made->out) > MAX_LINE_DIGITS)
        fits = bad_input(why, "a line's inputs and twice its outputs may take at most %d bytes",
                         MAX_LINE_DIGITS);
    const signature *kept = NULL;
    if (fits) {
        pthread_mutex_lock(&lock);
        const signature *const *node = tsearch(made, &entered, compare_signatures);
        if (!node)
            abort();
        kept = *node;
        pthread_mutex_unlock(&lock);
    }
    if (kept != made)
        free(made);
    return kept;
}

wide input_mask(const signature *shape, unsigned word) {
    FOR_EACH_VALUE(one, &shape->in) {
        const unsigned end = one->offset + field_bits(one), start = word * WORD_BITS;
        if (start < end)
            return low_ones(end - start < WORD_BITS ? end - start : WORD_BITS);
    }
    return 0;
}

wide element_of(const wide *words, const signature_field *one, unsigned index) {
    const unsigned first = one->offset + index * one->bits, shift = first % WORD_BITS;
    const wide *word = words + first / WORD_BITS;
    const wide above = shift + one->bits > WORD_BITS ? word[1] << (WORD_BITS - shift) : 0;
    return (word[0] >> shift | above) & low_ones(one->bits);
}

void set_element(wide *words, const signature_field *one, unsigned index, wide value) {
    const unsigned first = one->offset + index * one->bits, shift = first % WORD_BITS;
    const wide change = (element_of(words, one, index) ^ value) & low_ones(one->bits);
    wide *word = words + first / WORD_BITS;
    word[0] ^= change << shift;
    if (shift + one->bits > WORD_BITS)
        word[1] ^= change >> (WORD_BITS - shift);
}

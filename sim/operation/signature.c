#include "operation/signature.h"

#include <ctype.h>
#include <limits.h>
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

static bool has_too_many_bits(const signature_field *last, problem *why) {
    return bad_input(why,
                     "with the field %s, the inputs and outputs pass the limit of %d bits in all",
                     last->name, MAX_SIGNATURE_BITS);
}

static bool add_value(signature *made, field_list *fields, signature_field *added, problem *why) {
    const bool is_input = fields == &made->in;
    const unsigned bits = field_bits(added);
    if (fields->values != fields->count)
        return bad_input(why, "the field %s must come before %s", added->name,
                         fields->at[fields->values].name);
    if (added->count > MAX_ELEMENTS)
        return bad_input(why, "the field %s has %u elements, and the limit is %d", added->name,
                         added->count, MAX_ELEMENTS);
    if (fields->values == (is_input ? MAX_INPUTS : MAX_OUTPUTS))
        return bad_input(why, "with the field %s, it passes the limit of %d %s", added->name,
                         fields->values, is_input ? "inputs" : "outputs");
    if (is_input ? made->words + words_for(bits) > MAX_INPUT_WORDS
                 : fields->bits + bits > MAX_SIGNATURE_BITS)
        return has_too_many_bits(added, why);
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

static int compare_signatures(const void *one, const void *other) {
    return memcmp(one, other, sizeof(signature));
}

static const signature *enter(const signature_field *inputs, size_t input_count,
                              const signature_field *outputs, size_t output_count,
                              unsigned most_bits, problem *why) {
    signature *made = allocate(sizeof *made);
    bool fits = true;
    for (size_t i = 0; fits && i < input_count + output_count; i++) {
        const signature_field *next = i < input_count ? &inputs[i] : &outputs[i - input_count];
        fits =
            add_to(made, i < input_count ? &made->in : &made->out, next, why) &&
            ((unsigned)made->in.bits + made->out.bits <= most_bits || has_too_many_bits(next, why));
    }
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

const signature *enter_signature(const signature_field *inputs, size_t input_count,
                                 const signature_field *outputs, size_t output_count,
                                 problem *why) {
    return enter(inputs, input_count, outputs, output_count, MAX_SIGNATURE_BITS, why);
}

const signature *enter_roles(const signature_field *inputs, size_t input_count,
                             const signature_field *outputs, size_t output_count, problem *why) {
    return enter(inputs, input_count, outputs, output_count, UINT_MAX, why);
}

wide input_mask(const signature *shape, unsigned word) {
    FOR_EACH_VALUE(one, &shape->in) {
        const unsigned end = one->offset + field_bits(one), start = word * WORD_BITS;
        if (start < end)
            return low_ones(end - start < WORD_BITS ? end - start : WORD_BITS);
    }
    return 0;
}

unsigned own_word(const signature *roles, const signature *shape, unsigned word) {
    for (unsigned i = 0; i < shape->in.values; i++) {
        const unsigned within = word - first_word(&roles->in.at[i]);
        if (within < words_for(field_bits(&shape->in.at[i])))
            return first_word(&shape->in.at[i]) + within;
    }
    return NO_WORD;
}

unsigned next_difference(const wide *one, const wide *other, const signature_field *within,
                         unsigned index) {
    while (index < within->count &&
           element_of(one, within, index) == element_of(other, within, index))
        index++;
    return index;
}

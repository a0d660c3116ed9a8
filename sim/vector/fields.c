#include "vector/fields.h"

#include <string.h>

#include "operation/decode.h"
#include "operation/names.h"
#include "operation/value.h"
#include "support/suggest.h"

static bool parse_binary(const char *word, uint32_t op, const signature_field *one, wide *value,
                         problem *why) {
    size_t digits = 0;
    for (*value = 0; word[digits] == '0' || word[digits] == '1'; digits++)
        *value = *value << 1 | (word[digits] == '1');
    if (digits == one->bits && !word[digits])
        return true;
    if (one->bits == 1)
        return bad_input(why, "the %s must be 0 or 1, not '%.60s'", one->name, word);
    const operation *entry = operation_of(op);
    return bad_input(why, "the %s must be %u binary digits%s%s, not '%.60s'", one->name, one->bits,
                     entry->has_name ? ", " : "",
                     entry->has_name ? flag_names(entry->spec.profile) : "", word);
}

static bool parse_element(const char *word, uint32_t op, const signature_field *one, wide *value,
                          problem *why) {
    if (one->kind == FIELD_NUMBER)
        return parse_value(word, type_of(op, one), value, why);
    if (one->kind == FIELD_BITS)
        return parse_bits(word, capital_name(one).chars, one->bits, value, why);
    if (one->kind == FIELD_BINARY)
        return parse_binary(word, op, one, value, why);
    const int class = require_name(why, "class", word, class_names, FPM_CLASS_COUNT);
    *value = (unsigned)class;
    return class >= 0;
}

bool split_elements(const char *word, const signature_field *one, word_vector *parts,
                    problem *why) {
    for (bool goes_on = true; goes_on; word++) {
        const size_t length = one->count > 1 ? strcspn(word, ",") : strlen(word);
        add_word(parts, "%.*s", (int)length, word);
        word += length;
        goes_on = *word;
    }
    return parts->count == one->count ||
           bad_input(why, "the field %s has %u elements, not %zu; join them by commas", one->name,
                     one->count, parts->count);
}

bool parse_field(const char *word, uint32_t op, const signature_field *one, wide *words,
                 problem *why) {
    word_vector parts = {0};
    bool is_read = one->count == 1 || split_elements(word, one, &parts, why);
    for (unsigned i = 0; is_read && i < one->count; i++) {
        wide value = 0;
        is_read = parse_element(parts.count ? parts.words[i] : word, op, one, &value, why);
        set_element(words, one, i, value);
    }
    free_words(&parts);
    return is_read;
}

void add_element(text *out, const signature_field *one, wide value) {
    if (one->kind == FIELD_NUMBER || one->kind == FIELD_BITS)
        text_add_hex(out, value, digits_to_hold(value, hex_digits_of(one->bits), 4));
    else if (one->kind == FIELD_CLASS && value < FPM_CLASS_COUNT)
        text_add_word(out, class_names[value]);
    else
        text_add_binary(out, value, digits_to_hold(value, one->bits, 1));
}

void add_field_word(text *out, const signature_field *one, const wide *words) {
    for (unsigned i = 0; i < one->count; i++) {
        const size_t joint = out->length;
        add_element(out, one, element_of(words, one, i));
        if (i)
            out->chars[joint] = ',';
    }
}

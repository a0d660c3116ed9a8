#include "vector/fields.h"

#include <string.h>

#include "operation/decode.h"
#include "operation/names.h"
#include "operation/value.h"
#include "support/suggest.h"
#include "support/tool.h"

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
                     entry->has_name ? flag_names(entry->model.rules.flag_style) : "", word);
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

bool has_elements(const signature_field *one, size_t count, problem *why) {
    return count == one->count || bad_input(why, "the field %s has %u element%s, not %zu%s",
                                            one->name, one->count, one->count > 1 ? "s" : "", count,
                                            one->count > 1 ? "; join them by commas" : "");
}

static bool split_elements(const char *word, const signature_field *one, word_vector *parts,
                           problem *why) {
    size_t count = 1;
    for (const char *at = word; (at = strchr(at, ',')) != NULL; at++)
        count++;
    if (!has_elements(one, count, why))
        return false;
    for (; count--; word += strcspn(word, ",") + 1)
        add_word(parts, "%.*s", (int)strcspn(word, ","), word);
    return true;
}

bool parse_field(const char *word, uint32_t op, const signature_field *one, wide *words,
                 problem *why) {
    word_vector parts = {0};
    bool is_read = (one->count == 1 && (operation_of(op)->has_name || !strchr(word, ','))) ||
                   split_elements(word, one, &parts, why);
    for (unsigned i = 0; is_read && i < one->count; i++) {
        wide value = 0;
        is_read = parse_element(parts.count ? parts.words[i] : word, op, one, &value, why);
        set_element(words, one, i, value);
        if (!is_read && one->count > 1)
            problem_append(why, " (in %s[%u])", one->name, i);
    }
    free_words(&parts);
    return is_read;
}

void add_element(line_text *out, const signature_field *one, wide value) {
    if (one->kind == FIELD_NUMBER || one->kind == FIELD_BITS)
        line_add_digits(out, value, digits_to_hold(value, hex_digits_of(one->bits), 4), 4);
    else if (one->kind == FIELD_CLASS && value < FPM_CLASS_COUNT)
        line_add_word(out, class_names[value]);
    else
        line_add_digits(out, value, digits_to_hold(value, one->bits, 1), 1);
}

void add_field_word(line_text *out, const signature_field *one, const wide *words) {
    for (unsigned i = 0; i < one->count; i++) {
        const size_t joint = out->length;
        add_element(out, one, element_of(words, one, i));
        if (i)
            out->chars[joint] = ',';
    }
}

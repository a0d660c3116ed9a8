#include "user/declaration.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/text.h"
#include "vector/operation_name.h"
#include "vector/parse_operation.h"

static bool is_identifier(const char *name, size_t room) {
    return strlen(name) < room && !fnmatch("[A-Za-z_]*([A-Za-z0-9_])", name, FNM_EXTMATCH);
}

static bool parse_type(const char *type, signature_field *made, problem *why) {
    if (!strcmp(type, "round") || !strcmp(type, "flags")) {
        made->kind = *type == 'r' ? FIELD_MODE : FIELD_FLAGS;
        return true;
    }
    if (strncmp(type, "bits", strlen("bits")) != 0) {
        if (parse_format(type, &made->format, why))
            return true;
        problem_append(why, "\nA type may also be bitsN, round or flags.");
        return false;
    }
    char *end;
    const unsigned long bits = strtoul(type + strlen("bits"), &end, 10);
    made->kind = FIELD_BITS;
    made->bits = (uint16_t)bits;
    return (!fnmatch("bits[1-9]*", type, 0) && !*end && bits <= WORD_BITS) ||
           bad_input(why, "the field %s: bitsN has 1 to %d bits, not '%.60s'", made->name,
                     WORD_BITS, type);
}

static bool parse_count_of(const char *brackets, signature_field *made, problem *why) {
    char *end;
    const unsigned long count = strtoul(brackets + 1, &end, 10);
    made->count = (uint16_t)count;
    if (brackets[1] < '0' || brackets[1] > '9' || strcmp(end, "]") != 0)
        return bad_input(why, "the field %s: write an array as TYPE[N], not with '%.60s'",
                         made->name, brackets);
    return (count && count <= MAX_ELEMENTS) ||
           bad_input(why, "the field %s may have 1 to %d elements, not %.*s", made->name,
                     MAX_ELEMENTS, (int)strnlen(brackets + 2, 60), brackets + 1);
}

static bool parse_field_word(const char *word, signature_field *made, problem *why) {
    const char *colon = strchr(word, ':');
    if (!colon || strlen(word) > MAX_TEXT_BYTES)
        return bad_input(why, "write a field as NAME:TYPE, such as x:f16[4], not '%.60s'", word);
    text name = {0}, type = {0};
    const char *brackets = strchrnul(colon, '[');
    text_addf(&name, "%.*s", (int)(colon - word), word);
    text_addf(&type, "%.*s", (int)(brackets - colon - 1), colon + 1);
    if (!is_identifier(name.chars, FIELD_NAME_BYTES))
        return bad_input(why,
                         "a field's name must be an identifier of at most %d bytes, not '%.60s'",
                         FIELD_NAME_BYTES - 1, name.chars);
    *made = (signature_field){0};
    memcpy(made->name, name.chars, name.length);
    return parse_type(type.chars, made, why) && (!*brackets || parse_count_of(brackets, made, why));
}

/* A signature has the mode and the flags last. */
static bool parse_fields(const char *const *words, size_t count, signature_field *fields,
                         int *place, problem *why) {
    size_t values = 0, others = 0;
    for (size_t i = 0; i < count; i++) {
        signature_field one = {0};
        if (!parse_field_word(words[i], &one, why))
            return false;
        if (one.kind >= FIELD_MODE)
            *place = (int)values;
        fields[one.kind >= FIELD_MODE ? count - ++others : values++] = one;
    }
    return true;
}

static bool parse_own_fields(const word_list *words, declaration *parsed, problem *why) {
    signature_field inputs[MAX_WORDS], outputs[MAX_WORDS];
    const size_t input_count = words->arrow - 1, output_count = words->count - words->arrow;
    if (!words->has_arrow)
        return bad_input(why,
                         "write 'NAME FIELD:TYPE... -> FIELD:TYPE...', or 'NAME like PROFILE OP'");
    if (!parse_fields(words->word + 1, input_count, inputs, &parsed->places.mode, why) ||
        !parse_fields(words->word + words->arrow, output_count, outputs, &parsed->places.flags,
                      why))
        return false;
    parsed->shape = enter_signature(inputs, input_count, outputs, output_count, why);
    return parsed->shape &&
           ((parsed->shape->in.values && parsed->shape->out.values) ||
            bad_input(why, "a function needs an input and an output, beside any round and flags"));
}

static bool parse_like(word_list *words, dialect spoken, declaration *parsed, problem *why) {
    enum { WORDS_BEFORE_ROUND = 4 };
    words->next++;
    if (!take_whole_operation(words, spoken, &parsed->like, why) || !take_end(words, why))
        return false;
    parsed->shape = signature_of(parsed->like);
    parsed->names_round = takes_a_mode(parsed->like) && words->count > WORDS_BEFORE_ROUND;
    parsed->places = places_after_values(parsed->shape);
    return !operation_of(parsed->like)->function ||
           bad_input(why, "a function can be like a built-in operation only");
}

static bool parse_words(word_list *words, dialect spoken, declaration *parsed, problem *why) {
    const char *name = take_word(words, "the function's name", why);
    if (!name)
        return false;
    if (!is_identifier(name, sizeof parsed->name))
        return bad_input(
            why, "a function's name must be an identifier of at most %zu bytes, not '%.60s'",
            sizeof parsed->name - 1, name);
    snprintf(parsed->name, sizeof parsed->name, "%s", name);
    return peek_word(words) && !strcmp(peek_word(words), "like")
               ? parse_like(words, spoken, parsed, why)
               : parse_own_fields(words, parsed, why);
}

bool parse_declaration(const char *words, dialect spoken, declaration *parsed, problem *why) {
    char *copy = require_memory(strdup(words));
    word_list list;
    *parsed = (declaration){.like = NO_OPERATION, .places = {NO_PLACE, NO_PLACE}};
    for (char *at = copy; (at = strpbrk(at, "\r\n")) != NULL;)
        *at = ' ';
    const bool is_parsed = split_words(copy, &list, why) && parse_words(&list, spoken, parsed, why);
    free(copy);
    return is_parsed;
}

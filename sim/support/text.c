#include "support/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn static void refuse(const char *start, const char *added) {
    problem why;
    bad_input(&why, "'%.60s%.60s...' is longer than the limit of %d bytes", start, added,
              MAX_TEXT_BYTES);
    _Exit(problem_report(&why));
}

void text_add(text *line, const char *added) {
    const size_t length = strlen(added);
    if (line->length + length > MAX_TEXT_BYTES)
        refuse(line->chars, added);
    memmove(line->chars + line->length, added, length + 1);
    line->length += length;
}

void text_addf(text *line, const char *format, ...) {
    char added[sizeof line->chars + 1]; /* so that too much stays too much */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added, sizeof added, format, arguments);
    va_end(arguments);
    text_add(line, added);
}

void text_add_word(text *line, const char *word) {
    if (line->length)
        text_add(line, " ");
    text_add(line, word);
}

static void add_digits(text *line, wide bits, unsigned digits, unsigned digit_bits) {
    char word[129];
    word[digits] = '\0';
    for (; digits--; bits >>= digit_bits)
        word[digits] = "0123456789ABCDEF"[(unsigned)bits % (1U << digit_bits)];
    text_add_word(line, word);
}

void text_add_hex(text *line, wide bits, unsigned digits) {
    add_digits(line, bits, digits, 4);
}

void text_add_binary(text *line, wide bits, unsigned digits) {
    add_digits(line, bits, digits, 1);
}

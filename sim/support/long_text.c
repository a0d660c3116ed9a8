#include "support/long_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add(long_text *whole, const char *added) {
    const size_t length = strlen(added);
    whole->chars = require_memory(realloc(whole->chars, whole->length + length + 1));
    memcpy(whole->chars + whole->length, added, length + 1);
    whole->length += length;
}

void list_vadd(long_text *list, const char *separator, const char *format, va_list arguments) {
    char *item = format_string(format, arguments);
    add(list, list->length ? separator : "");
    add(list, item);
    free(item);
}

void list_add(long_text *list, const char *separator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    list_vadd(list, separator, format, arguments);
    va_end(arguments);
}

void long_text_add(long_text *whole, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    list_vadd(whole, "", format, arguments);
    va_end(arguments);
}

void free_long_text(long_text *whole) {
    free(whole->chars);
    *whole = (long_text){0};
}

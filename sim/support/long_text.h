/* Text that grows, for lists and for anything of a size that the user decides. */
#ifndef SUPPORT_LONG_TEXT_H
#define SUPPORT_LONG_TEXT_H

#include <stdarg.h>

#include "support/problem.h"

/* Starts as all zeros. */
typedef struct {
    char *chars; /* NULL until something is added */
    size_t length;
} long_text;

PRINTF_LIKE(2) void long_text_add(long_text *whole, const char *format, ...);

/* These put `separator` first, unless the list is empty. */
PRINTF_LIKE(3) void list_add(long_text *list, const char *separator, const char *format, ...);
void list_vadd(long_text *list, const char *separator, const char *format, va_list arguments);

static inline const char *chars_of(long_text whole) {
    return whole.chars ? whole.chars : "";
}

void free_long_text(long_text *whole);

#endif

#include "report/quoting.h"

#include <stdlib.h>
#include <string.h>

json_t *valid_string(const char *any) {
    if (!any)
        return json_null();
    json_t *string = json_string(any);
    if (string)
        return string;
    char *ascii = strdup(any);
    for (char *at = ascii; *at; at++)
        if (*at & 0x80)
            *at = '?';
    string = json_string(ascii);
    free(ascii);
    return string;
}

void print_markup_text(FILE *file, const char *any) {
    json_t *string = valid_string(any);
    for (const char *at = json_string_value(string); *at; at++)
        if (strchr("<>&\"", *at))
            fprintf(file, "&#%d;", *at);
        else
            fputc((unsigned char)*at < ' ' && *at != '\n' && *at != '\t' ? '?' : *at, file);
    json_decref(string);
}

void print_element(FILE *file, const char *open, const char *content, const char *close) {
    fputs(open, file);
    print_markup_text(file, content);
    fputs(close, file);
}

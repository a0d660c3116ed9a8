#include "report/html_source.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "report/quoting.h"

enum { IN_CONTEXT = 3, REACH = 3, LONGEST_LINE = 400 };

static void print_numbered(FILE *out, unsigned number, const char *code, bool is_suspect) {
    const size_t length = strcspn(code, "\r\n");
    char shown[LONGEST_LINE + sizeof "..."];
    snprintf(shown, sizeof shown, "%.*s%s", length > LONGEST_LINE ? LONGEST_LINE : (int)length,
             code, length > LONGEST_LINE ? "..." : "");
    fprintf(out, "%s<i>%5u</i>  ", is_suspect ? "<mark>" : "", number);
    print_element(out, "", shown, is_suspect ? "</mark>\n" : "\n");
}

/* False if the file is not there to be read. */
static bool print_context(FILE *out, const suspect_line *suspect) {
    FILE *source = fopen(suspect->file, "r");
    if (!source)
        return false;
    char *code = NULL;
    size_t room = 0;
    for (unsigned number = 1; number <= suspect->line + REACH && getline(&code, &room, source) >= 0;
         number++)
        if (number + REACH >= suspect->line)
            print_numbered(out, number, code, number == suspect->line);
    free(code);
    fclose(source);
    return true;
}

void print_suspects_html(FILE *out, const suspect_list *lines) {
    if (!lines->count)
        return;
    fputs("<p>Suspect lines, likeliest first:</p>\n<ol class=\"suspects\">\n", out);
    for (size_t i = 0; i < lines->count; i++) {
        const suspect_line *one = &lines->at[i];
        print_element(out, "<li><code>", one->file, "");
        fprintf(out, ":%u</code><pre>", one->line);
        if (i >= IN_CONTEXT || !print_context(out, one))
            print_numbered(out, one->line, one->code ? one->code : "", true);
        fputs("</pre></li>\n", out);
    }
    fputs("</ol>\n", out);
}

#include "report/suspects.h"

#include <stdlib.h>
#include <string.h>

#include "report/quoting.h"
#include "support/array.h"

const suspect_line *find_suspect(const suspect_list *lines, const suspect_line *wanted) {
    FOR_EACH(const suspect_line, one, lines->at, lines->count)
        if (one->line == wanted->line && !strcmp(one->file, wanted->file))
            return one;
    return NULL;
}

void rank_suspect(suspect_list *lines, suspect_line added) {
    size_t place = lines->count;
    lines->count += lines->count < MAX_SUSPECTS;
    for (; place && lines->at[place - 1].score < added.score; place--)
        if (place < MAX_SUSPECTS)
            lines->at[place] = lines->at[place - 1];
    if (place < MAX_SUSPECTS)
        lines->at[place] = added;
}

void print_suspects(FILE *out, const char *indent, const suspect_list *lines) {
    enum { PRINTED = 5, LONGEST_CODE = 100 };
    if (lines->count)
        fprintf(out, "%sSuspects, likeliest first:\n", indent);
    FOR_EACH(const suspect_line, one, lines->at, lines->count < PRINTED ? lines->count : PRINTED)
        fprintf(out, "%s  %s:%u: %.*s%s\n", indent, one->file, one->line, LONGEST_CODE, one->code,
                strlen(one->code) > LONGEST_CODE ? "..." : "");
}

json_t *suspects_json(const suspect_list *lines) {
    json_t *array = json_array();
    FOR_EACH(const suspect_line, one, lines->at, lines->count)
        json_array_append_new(array, json_pack("{so si so sf}", "file", valid_string(one->file),
                                               "line", (int)one->line, "text",
                                               valid_string(one->code), "score", one->score));
    return array;
}

void free_suspects(suspect_list *lines) {
    FOR_EACH(suspect_line, one, lines->at, lines->count) {
        free(one->file);
        free(one->code);
    }
    lines->count = 0;
}

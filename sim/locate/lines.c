#include "locate/lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/long_text.h"

static const char *line_of(const json_t *place, size_t index) {
    return json_string_value(json_array_get(json_object_get(place, "lines"), index));
}

line_table read_line_table(const word_vector *places) {
    line_table table = {.places = json_array(), .numbers = json_object()};
    for (size_t i = 0; i < places->count; i++) {
        json_t *place = json_loads(places->words[i], 0, NULL);
        json_array_append_new(table.places, place ? place : json_null());
        const char *name;
        for (size_t n = 0; (name = line_of(place, n)) != NULL; n++)
            if (!json_object_get(table.numbers, name)) {
                json_object_set_new(table.numbers, name,
                                    json_integer((json_int_t)table.names.count));
                add_word(&table.names, "%s", name);
            }
    }
    return table;
}

void free_line_table(line_table *table) {
    json_decref(table->places);
    json_decref(table->numbers);
    free_words(&table->names);
}

/* A wrong value is as well mended where it is read, so the line that makes it wins that tie. */
void credit_place(const line_table *table, uint32_t place, double score, double *scores) {
    const json_t *about = json_array_get(table->places, place);
    const bool is_read = !strcmp(json_string_value(json_object_get(about, "role")), "read");
    const char *name;
    for (size_t n = 0; (name = line_of(about, n)) != NULL; n++) {
        const double share = score * (n ? 0.9 : is_read ? 0.97 : 1);
        double *best = &scores[json_integer_value(json_object_get(table->numbers, name))];
        *best = share > *best ? share : *best;
    }
}

/* Empty if the file has gone. It goes to a terminal, so a control character becomes a space. */
static char *read_code(const char *path, unsigned number) {
    FILE *file = fopen(path, "r");
    char *line = NULL;
    size_t capacity = 0, length = 0;
    while (file && number && getline(&line, &capacity, file) >= 0)
        number--;
    char *code = strdup(number || !line ? "" : line + strspn(line, " \t"));
    for (size_t i = 0; code[i]; i++) {
        code[i] = iscntrl((unsigned char)code[i]) ? ' ' : code[i];
        length = code[i] == ' ' ? length : i + 1;
    }
    code[length] = '\0';
    free(line);
    if (file)
        fclose(file);
    return code;
}

suspect_list best_lines(const line_table *table, const double *scores) {
    suspect_list best = {0};
    for (size_t i = 0; i < table->names.count; i++)
        if (scores[i] > 0)
            rank_suspect(&best, (suspect_line){.file = table->names.words[i], .score = scores[i]});
    FOR_EACH(suspect_line, one, best.at, best.count) {
        const char *colon = strrchr(one->file, ':');
        one->line = (unsigned)strtoul(colon + 1, NULL, 10);
        one->file = strndup(one->file, (size_t)(colon - one->file));
        one->code = read_code(one->file, one->line);
    }
    return best;
}

void add_signals_of(const line_table *table, const suspect_line *line, word_vector *signals) {
    long_text name = {0};
    long_text_add(&name, "%s:%u", line->file, line->line);
    for (size_t i = 1; i < json_array_size(table->places); i++) {
        const json_t *place = json_array_get(table->places, i);
        const json_t *own = json_object_get(place, "signals");
        for (size_t n = 0; n < json_array_size(own) && !strcmp(line_of(place, 0), name.chars); n++)
            if (!has_word(signals, json_string_value(json_array_get(own, n))))
                add_word(signals, "%s", json_string_value(json_array_get(own, n)));
    }
    free_long_text(&name);
}

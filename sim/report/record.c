#include "report/record.h"

#include <sha2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "report/quoting.h"
#include "support/files.h"

/* From the kernel, as getopt() has reordered our own copy. */
static char *command_line(void) {
    char *command = NULL, *word = NULL;
    size_t length, room = 0;
    FILE *out = require_memory(open_memstream(&command, &length));
    FILE *words = fopen("/proc/self/cmdline", "r");
    for (const char *gap = ""; words && getdelim(&word, &room, '\0', words) > 0; gap = " ") {
        fputs(gap, out);
        print_shell_word(out, word);
    }
    if (words)
        fclose(words);
    fclose(out);
    free(word);
    return command;
}

void begin_record(run_record *record) {
    *record =
        (run_record){.command = command_line(), .tools = json_object(), .sources = json_object()};
    const time_t now = time(NULL);
    strftime(record->date, sizeof record->date, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));
}

void record_tool(run_record *record, const char *name, const char *version) {
    json_object_set_new(record->tools, name, valid_string(version));
}

void record_source(run_record *record, const char *path) {
    json_t *key = valid_string(path);
    char sum[SHA256_DIGEST_STRING_LENGTH];
    struct stat about;
    if (!json_object_get(record->sources, json_string_value(key)) && !stat(path, &about) &&
        S_ISREG(about.st_mode) && SHA256File(path, sum))
        json_object_set_new(record->sources, json_string_value(key), json_string(sum));
    json_decref(key);
}

void free_record(run_record *record) {
    free(record->command);
    json_decref(record->tools);
    json_decref(record->sources);
}

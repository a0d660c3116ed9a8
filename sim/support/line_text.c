#include "support/line_text.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/problem.h"

typedef char room[MAX_LINE_BYTES + 1];

static pthread_key_t owner;

static void make_owner(void) {
    pthread_key_create(&owner, free);
}

line_text start_line(const char *first) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Thread_local room *rooms;
    static _Thread_local unsigned started;
    if (!rooms) {
        pthread_once(&once, make_owner);
        rooms = allocate(LENT_LINES * sizeof *rooms);
        pthread_setspecific(owner, rooms);
    }
    line_text line = {rooms[started++ % LENT_LINES], 0};
    line_add(&line, first);
    return line;
}

static char *extend(line_text *line, size_t length) {
    if (line->length + length > MAX_LINE_BYTES) {
        problem why;
        bad_input(&why, "'%.60s...' is longer than the limit of %d bytes", line->chars,
                  MAX_LINE_BYTES);
        _Exit(problem_report(&why));
    }
    char *start = line->chars + line->length;
    line->length += length;
    start[length] = '\0';
    return start;
}

void line_add(line_text *line, const char *added) {
    const size_t length = strlen(added);
    memcpy(extend(line, length), added, length);
}

void line_add_word(line_text *line, const char *word) {
    if (line->length)
        *extend(line, 1) = ' ';
    line_add(line, word);
}

void line_add_digits(line_text *line, wide bits, unsigned digits, unsigned digit_bits) {
    if (line->length)
        *extend(line, 1) = ' ';
    for (char *word = extend(line, digits); digits--; bits >>= digit_bits)
        word[digits] = "0123456789ABCDEF"[(unsigned)bits % (1U << digit_bits)];
}

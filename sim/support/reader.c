#include "support/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/gunzip.h"

enum { BUFFER_BYTES = 2 * MAX_LINE_BYTES };

struct reader {
    const char *name;
    int descriptor;
    gunzip *packed; /* NULL for plain text */
    off_t size;     /* 0 for a pipe or terminal */
    uint64_t line_number;
    bool at_end, after_cr;
    char *next, *end; /* the unread part of the buffer, followed by a NUL */
    char buffer[BUFFER_BYTES + 1];
};

reader *reader_open(const char *path, problem *why) {
    const bool is_stdin = !strcmp(path, "-");
    const int descriptor = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    struct stat about;
    if (descriptor < 0 || fstat(descriptor, &about)) {
        bad_input(why, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    reader *input = allocate(sizeof *input);
    input->name = is_stdin ? "<stdin>" : path;
    input->descriptor = descriptor;
    input->next = input->end = input->buffer;
    if (S_ISREG(about.st_mode)) {
        input->packed = gunzip_open(descriptor, input->name);
        input->size = about.st_size;
    }
    return input;
}

void reader_close(reader *input) {
    gunzip_close(input->packed);
    close(input->descriptor);
    free(input);
}

static bool refill(reader *input, problem *why) {
    const size_t kept = (size_t)(input->end - input->next), room = BUFFER_BYTES - kept;
    input->next = memmove(input->buffer, input->next, kept);
    input->end = input->buffer + kept;
    const ssize_t got = input->packed ? gunzip_read(input->packed, input->end, room, why)
                                      : read(input->descriptor, input->end, room);
    input->end += got > 0 ? got : 0;
    *input->end = '\0';
    input->at_end = got == 0;
    if (got < 0 && !input->packed && errno != EINTR)
        return bad_input(why, "cannot read %s: %s", input->name, strerror(errno));
    return got >= 0;
}

static char *refuse_line(reader *input, const char *cause, problem *why) {
    bad_input(why, "%s", cause);
    problem_locate(why, input->name, input->line_number + 1);
    return NULL;
}

char *reader_next(reader *input, problem *why) {
    for (;;) {
        if (input->after_cr && input->next < input->end) {
            input->next += *input->next == '\n';
            input->after_cr = false;
        }
        char *line = input->next + (strncmp(input->next, "\xEF\xBB\xBF", 3) ? 0 : 3);
        char *stop = line + strcspn(line, "\r\n");
        if (stop - line > MAX_LINE_BYTES)
            return refuse_line(input, "the line is longer than the limit of 65536 bytes", why);
        if (stop < input->end && !*stop)
            return refuse_line(
                input, "this is not UTF-8 text, as it has a NUL byte; save it as UTF-8", why);
        if (stop < input->end || (input->at_end && stop > line)) {
            input->after_cr = *stop == '\r';
            input->next = stop + (stop < input->end);
            input->line_number++;
            *stop = '\0';
            return line;
        }
        if (input->at_end || !refill(input, why))
            return NULL;
    }
}

bool reader_would_wait(const reader *input) {
    struct pollfd waiting = {.fd = input->descriptor, .events = POLLIN};
    return !input->size && !input->at_end &&
           !strpbrk(input->next + (input->after_cr && *input->next == '\n'), "\r\n") &&
           poll(&waiting, 1, 0) == 0;
}

const char *reader_name(const reader *input) {
    return input->name;
}

uint64_t reader_line_number(const reader *input) {
    return input->line_number;
}

double reader_fraction(const reader *input) {
    return input->size ? (double)lseek(input->descriptor, 0, SEEK_CUR) / (double)input->size : 0;
}

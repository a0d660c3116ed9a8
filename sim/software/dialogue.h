/* One run of a command: it is written to for as long as it will read, and so it may keep its
 * answers until its input ends. */
#ifndef SOFTWARE_DIALOGUE_H
#define SOFTWARE_DIALOGUE_H

#include "software/process.h"
#include "software/software.h"
#include "support/line_text.h"

typedef enum {
    HEARD_LINE,
    HEARD_END,     /* it has exited, and all that it printed has been heard */
    HEARD_NOTHING, /* for too long, or until an interrupt */
    HEARD_NO_TEXT, /* a NUL, or a line that is too long */
} hearing;

/* The words before a vector's operands, which take long to spell. */
typedef struct {
    uint32_t op;
    text words;
} line_head;

enum { REMEMBERED_HEADS = 256 };

/* Starts as all zeros. */
typedef struct {
    const software *code;
    process child;
    step_feed steps;
    uint64_t next; /* of those, to be written; `steps.count` is where that ends */
    uint64_t lines_put, lines_heard;
    double patience;             /* in seconds of silence; 0 for the usual */
    double longest_wait, waited; /* before any line, and for the last */
    bool output_has_ended;
    size_t written, to_write, taken, held;
    char questions[2 * MAX_LINE_BYTES + 2], replies[2 * MAX_LINE_BYTES + 1];
    line_head heads[REMEMBERED_HEADS];
} dialogue;

/* Starts the command on the steps from `first` on. A trial has a `patience`, and prints nothing. */
bool begin_dialogue(dialogue *talk, const software *code, step_feed steps, uint64_t first,
                    double patience, problem *why);

/* Passes over blank lines and comments. `*line` may be overwritten, until the next call. */
hearing hear_line(dialogue *talk, char **line);

/* A vector as the command is given it. */
line_text question_of(dialogue *talk, const step *line);

#endif

/* A design that is software: what its two kinds of device share. */
#ifndef SOFTWARE_SOFTWARE_H
#define SOFTWARE_SOFTWARE_H

#include <fenv.h>

#include "report/verdict.h"
#include "user/call.h"

typedef struct {
    user_call how;
    const char *name;
} named_call;

typedef struct software {
    device_type type; /* first, so that a choice leads back here */
    long_text description;
    verdict *result;
    const design_contract *contract;
    uint64_t seconds; /* of --timeout, or 0 */

    const char *command;

    /* Or else: */
    named_call *calls; /* by the operation's index in the contract */
    word_vector names;
    fenv_t environment; /* as loading the code left it */
    text fingerprint;
    bool may_open_files; /* which the fingerprint would not cover */
} software;

static inline const software *software_of(const device_choice *choice) {
    return (const software *)choice->type;
}

/* Whether a later run can tell that it is the same software, and so take up a sweep's results. */
static inline bool can_be_recognised(const software *code) {
    return !code->command && !code->may_open_files;
}

/* Software never sees traffic, nor a vector that --skip leaves out, on which it may well crash. */
bool is_asked(const software *code, const step *line);

/* Ends a message with the vector. Returns false. */
bool name_vector(const step *line, problem *why);

/* Whether the device itself fails on this vector when it is given no other. */
bool fails_alone(const software *code, const step *line);

/* The same as name_vector() for a vector that does, and then the command that replays it. */
bool name_with_replay(const software *code, const step *line, problem *why);

/* Such as "crashes (Aborted)", from a status of waitpid(). */
text describe_end(int status);

/* For a wait that Ctrl-C has cut short. Returns false. */
bool give_up_waiting(problem *why);

/* How long one wait may last, so that an interrupt is soon seen. */
enum { WAIT_MILLISECONDS = 100 };

#endif

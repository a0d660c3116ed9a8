#include "user/function.h"

#include <stdlib.h>
#include <string.h>

#include "user/guard.h"
#include "vector/print.h"

typedef struct {
    declaration declared;
    char *words;
    user_call call;
    digest contents;
    text who;
} function;

typedef struct {
    const function *called;
    fpm_round mode;
    const fpm_column *in;
    volatile size_t at;
} question;

static void name_vector(const void *context, problem *why) {
    const question *asked = context;
    step line;
    start_step(&line, with_round(find_function(asked->called->declared.name), asked->mode));
    inputs_at(asked->called->declared.shape, asked->in, asked->at, line.operand);
    problem_append(why, ", on the vector\n  %s", print_step(line).chars);
}

static void ask(question *asked, size_t count, output_columns out) {
    text deed = {0};
    if (!call_on_columns(&asked->called->call, asked->mode, count, asked->in, out, &asked->at,
                         &deed))
        blame_user_code(deed.chars);
}

static bool same_outputs(const signature *shape, output_columns one, output_columns other,
                         size_t index) {
    for (size_t i = 0; i + 1 < output_words(shape); i++)
        if (one.more[i * one.stride + index] != other.more[i * other.stride + index])
            return false;
    return one.low[index] == other.low[index] && one.status[index] == other.status[index] &&
           (shape->out.bits <= 64 || one.high[index] == other.high[index]);
}

/* A few vectors are asked again, as a model that keeps state would get the design the blame. */
static void answer_by_function(const void *context, fpm_round mode, size_t count,
                               const fpm_column *in, output_columns out) {
    enum { ASKED_AGAIN = 4 };
    question asked = {context, mode, in, 0};
    const user_work work = {asked.called->who.chars, name_vector, &asked, &asked.at};
    if (!enter_user_code(&work))
        return;
    ask(&asked, count, out);
    uint64_t low[ASKED_AGAIN], high[ASKED_AGAIN];
    uint8_t status[ASKED_AGAIN];
    wide more[MAX_OUTPUT_WORDS * ASKED_AGAIN];
    const output_columns again = {low, high, status, more, ASKED_AGAIN};
    count = count < ASKED_AGAIN ? count : ASKED_AGAIN;
    ask(&asked, count, again);
    for (asked.at = 0; asked.at < count; asked.at++)
        if (!same_outputs(asked.called->declared.shape, out, again, asked.at))
            blame_user_code("must keep no state, but gives two answers");
    leave_user_code();
}

static bool find_in(const user_library *library, function *made, problem *why) {
    const declaration *declared = &made->declared;
    made->call = (user_call){.function = find_user_function(library, declared->name, why),
                             .shape = declared->shape,
                             .places = declared->places};
    made->contents = library->contents;
    digest_string(&made->contents, made->words);
    text_addf(&made->who, "the model's function %s", declared->name);
    return made->call.function;
}

static bool enter(function *made, problem *why) {
    const declaration *declared = &made->declared;
    if (find_function(declared->name) != NO_OPERATION)
        return bad_input(why, "the function %s is declared twice", declared->name);
    const reference answers = {made->call.function ? answer_by_function : NULL, made};
    const uint32_t like =
        declared->like == NO_OPERATION ? NO_OPERATION : with_round(declared->like, FPM_RNE);
    return enter_function(declared->name, declared->shape, answers, like) != NO_OPERATION ||
           bad_input(why, "a run is limited to %d functions", MAX_FUNCTIONS);
}

const declaration *declare_function(const char *words, dialect spoken, const user_library *library,
                                    problem *why) {
    function *made = allocate(sizeof *made);
    made->words = require_memory(strdup(words));
    if (parse_declaration(words, spoken, &made->declared, why) &&
        (!library || find_in(library, made, why)) && enter(made, why))
        return &made->declared;
    free(made->words);
    free(made);
    return NULL;
}

static const function *function_of(uint32_t op) {
    return is_vector(op) && operation_of(op)->function ? operation_of(op)->reference.context : NULL;
}

const char *declaration_of(uint32_t op) {
    return function_of(op) ? function_of(op)->words : NULL;
}

word_places places_of(uint32_t op) {
    return function_of(op) ? function_of(op)->declared.places
                           : places_after_values(signature_of(op));
}

void digest_function(digest *sum, uint32_t op) {
    if (function_of(op))
        digest_string(sum, digest_text(function_of(op)->contents).chars);
}

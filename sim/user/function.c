#include "user/function.h"

#include <stdlib.h>
#include <string.h>

#include "vector/print.h"

/* An element of one bit takes a word. One more is for the mode. */
enum { MAX_C_WORDS = MAX_INPUTS * MAX_ELEMENTS * 2 + 1 };

typedef struct {
    declaration declared;
    char *words;
    user_function *call;
    digest contents;
    text who;
    size_t out_words;
} function;

typedef struct {
    const function *called;
    fpm_round mode;
    step line; /* its op word is not known */
} call;

static void name_vector(const void *context, problem *why) {
    const call *made = context;
    step line = made->line;
    line.op = with_round(find_function(made->called->declared.name), made->mode);
    problem_append(why, ", on the vector\n  %s", print_step(line).chars);
}

static void write_inputs(const declaration *declared, const call *made, uint64_t *in) {
    const field_list *inputs = &declared->shape->in;
    for (int i = 0; i <= inputs->values; i++) {
        if (i == declared->mode_place)
            *in++ = made->mode;
        for (unsigned element = 0; i < inputs->values && element < inputs->at[i].count; element++) {
            const wide value = element_of(made->line.operand, &inputs->at[i], element);
            *in++ = (uint64_t)value;
            if (inputs->at[i].bits > 64)
                *in++ = high_half(value);
        }
    }
    *in = 0;
}

_Noreturn static void refuse_output(const signature_field *output, unsigned element, wide value) {
    text deed = {0};
    text_addf(&deed, "sets bits outside the %u of %s", output->bits, output->name);
    if (output->count > 1)
        text_addf(&deed, "[%u]", element);
    text_add(&deed, ": it gives");
    text_add_hex(&deed, value, output->bits > 64 ? 32 : 16);
    blame_user_code(deed.chars);
}

/* Gives the flags. */
static uint8_t read_outputs(const declaration *declared, const uint64_t *out, wide *words) {
    const field_list *outputs = &declared->shape->out;
    uint64_t flags = 0;
    memset(words, 0, output_words(declared->shape) * sizeof *words);
    for (int i = 0; i <= outputs->values; i++) {
        if (i == declared->flags_place)
            flags = *out++;
        for (unsigned element = 0; i < outputs->values && element < outputs->at[i].count;
             element++) {
            const signature_field *output = &outputs->at[i];
            wide value = *out++;
            if (output->bits > 64)
                value |= (wide)*out++ << 64;
            if (value & ~low_ones(output->bits))
                refuse_output(output, element, value);
            set_element(words, output, element, value);
        }
    }
    if (flags > FPM_STATUS_FLAGS)
        refuse_output(field_of_kind(outputs, FIELD_FLAGS), 0, flags);
    return (uint8_t)flags;
}

/* Gives the flags. */
static uint8_t make_call(call *made, const fpm_column *in, size_t index, wide *words) {
    static uint64_t c_inputs[MAX_C_WORDS + 1]; /* under the guard's lock */
    const function *called = made->called;
    inputs_at(called->declared.shape, in, index, made->line.operand);
    write_inputs(&called->declared, made, c_inputs);
    return read_outputs(&called->declared,
                        call_user_function(called->call, c_inputs, called->out_words), words);
}

/* A few vectors are asked again, as a model that keeps state would get the design the blame. */
static void answer_by_function(const void *context, fpm_round mode, size_t count,
                               const fpm_column *in, output_columns out) {
    enum { ASKED_AGAIN = 4 };
    const function *called = context;
    const signature *shape = called->declared.shape;
    call made;
    made.called = called;
    made.mode = mode;
    const user_work work = {called->who.chars, name_vector, &made};
    if (!enter_user_code(&work))
        return;
    wide first[ASKED_AGAIN][MAX_OUTPUT_WORDS], words[MAX_OUTPUT_WORDS];
    for (size_t i = 0; i < count; i++) {
        wide *given = i < ASKED_AGAIN ? first[i] : words;
        out.status[i] = make_call(&made, in, i, given);
        put_outputs(shape, out, i, given);
    }
    for (size_t i = 0; i < ASKED_AGAIN && i < count; i++)
        if (make_call(&made, in, i, words) != out.status[i] ||
            memcmp(words, first[i], output_words(shape) * sizeof *words) != 0)
            blame_user_code("must keep no state, but gives two answers");
    leave_user_code();
}

static bool find_in(const user_library *library, function *made, problem *why) {
    const char *name = made->declared.name;
    made->call = find_user_function(library, name);
    made->contents = library->contents;
    digest_string(&made->contents, made->words);
    text_addf(&made->who, "the model's function %s", name);
    made->out_words = made->declared.flags_place != NO_PLACE;
    FOR_EACH_VALUE(output, &made->declared.shape->out)
        made->out_words += (size_t)output->count * (output->bits > 64 ? 2 : 1);
    return made->call || bad_input(why,
                                   "the model has no function %1$s; define it, not static, as\n  "
                                   "void %1$s(const uint64_t in[], uint64_t out[])",
                                   name);
}

static bool enter(function *made, problem *why) {
    const declaration *declared = &made->declared;
    if (find_function(declared->name) != NO_OPERATION)
        return bad_input(why, "the function %s is declared twice", declared->name);
    const reference answers = {made->call ? answer_by_function : NULL, made};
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

void digest_function(digest *sum, uint32_t op) {
    if (function_of(op))
        digest_string(sum, digest_text(function_of(op)->contents).chars);
}

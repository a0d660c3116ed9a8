#include "cli/model_options.h"

#include <fnmatch.h>

#include "operation/names.h"
#include "user/function.h"

static bool take_model(void *context, const char *path, problem *why) {
    design_choice *choice = context;
    (void)why;
    note_option(choice, "model", path);
    add_word(&choice->model.files, "%s", path);
    return true;
}

static bool take_function(void *context, const char *words, problem *why) {
    design_choice *choice = context;
    statement *said = note_statement(choice, SAYS_FUNCTION, "function", words, why);
    if (said)
        said->text = words;
    choice->ops_end = choice->request.count;
    return said;
}

static bool take_compiler(void *context, const char *word, problem *why) {
    design_choice *choice = context;
    (void)why;
    note_option(choice, "compiler", word);
    add_word(&choice->model.options, "%s", word);
    return true;
}

const option_entry model_options[] = {
    {"model", 0, "FILE", "Your own references: C, C++ or a library", take_model},
    {"function", 0, "FIELDS", "One of those, as 'NAME x:f16[4] k:bits3 -> y:f32'", take_function},
    {"compiler", 0, "WORD", "Pass a word to the model's compiler, such as -lmpfr", take_compiler},
    {0},
};

static bool is_named_by_an_op(const design_request *asked, const char *name) {
    text pattern = {0};
    text_addf(&pattern, "*([[:blank:]])model+([[:blank:]])%s?([[:blank:]]*)", name);
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_OP && !fnmatch(pattern.chars, said->text, FNM_EXTMATCH))
            return true;
    return false;
}

static bool declare(design_request *asked, statement *said, dialect spoken,
                    const user_library *library, problem *why) {
    const declaration *declared = declare_function(said->text, spoken, library, why);
    if (!declared || is_named_by_an_op(asked, declared->name))
        return declared;
    text words = {0};
    text_addf(&words, "model %s", declared->name);
    if (declared->names_round)
        text_add_word(&words, round_names[operation_of(declared->like)->spec.round]);
    said->kind = SAYS_OP;
    said->text = keep_string(asked, words.chars, words.length);
    return true;
}

bool load_model(design_choice *choice, dialect spoken, problem *why) {
    design_request *asked = &choice->request;
    const bool has_functions = has_statement(asked, SAYS_FUNCTION);
    if (!choice->model.files.count)
        return !(has_functions || choice->model.options.count) ||
               bad_input(why, "--function and --compiler need --model, to name the file that has "
                              "the function");
    if (!has_functions)
        return bad_input(why, "--model needs --function, to name a function of it and its fields");
    user_library library = {0};
    bool going = load_user_library(&choice->model, &library, why);
    for (size_t i = 0; i < library.files_read.count; i++)
        add_word(&choice->named, "%s", library.files_read.words[i]);
    free_words(&library.files_read);
    FOR_EACH(statement, said, asked->statements, asked->count)
        if (going && said->kind == SAYS_FUNCTION)
            going = declare(asked, said, spoken, &library, why) || blame(said->from, why);
    return going;
}

bool load_model_for_lines(design_choice *choice, settings *asked, problem *why) {
    for (size_t i = 0; i < asked->input_count; i++)
        add_word(&choice->named, "%s", asked->inputs[i]);
    const bool is_loaded = load_model(choice, asked->dialect, why);
    asked->inputs = choice->named.words;
    asked->input_count = choice->named.count;
    asked->model_words = &choice->as_typed;
    return is_loaded;
}

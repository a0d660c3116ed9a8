#include "cli/software_options.h"

#include <fnmatch.h>
#include <string.h>

#include "support/suggest.h"
#include "user/declaration.h"

static bool take_call(void *context, const char *name, problem *why) {
    statement *said = note_statement(context, SAYS_CALL, "call", name, why);
    if (!said)
        return false;
    said->text = name;
    return (strlen(name) < FUNCTION_NAME_BYTES &&
            !fnmatch("*([A-Za-z0-9_])?([*])*([A-Za-z0-9_])", name, FNM_EXTMATCH)) ||
           bad_input(why, "--call takes a function's name, of at most %d bytes, not '%.60s'",
                     FUNCTION_NAME_BYTES - 1, name);
}

const option_entry call_options[] = {
    {"call", 0, "NAME", "The design is this C function; * is the operation", take_call},
    {0},
};

bool refuse_for_software(const software_request *code, const char *option, problem *why) {
    return bad_input(why, "--%s has no meaning with %s; leave it out", option,
                     code->command ? "--dut exec:" : "--call");
}

static bool is_one_of(const char *name, const char *pattern) {
    return !fnmatch(pattern, name, FNM_EXTMATCH);
}

static bool take_given(design_choice *choice, const given_option *given, software_request *code,
                       problem *why) {
    const char *name = given->from.option;
    if (is_one_of(name, "@(binding|op|only|for|model|function|ignore|skip|ulp|waive|dut)") ||
        (!strcmp(name, "compiler") && choice->model.files.count && code->command))
        return true;
    if (code->command || !is_one_of(name, "@(call|upper|source|include|define|compiler)"))
        return refuse_for_software(code, name, why);
    if (!strcmp(name, "source"))
        add_word(&code->sources.files, "%s", given->argument);
    else if (is_one_of(name, "@(include|define|compiler)"))
        add_word(&code->sources.options, "%s%s",
                 *name == 'i'   ? "-I"
                 : *name == 'd' ? "-D"
                                : "",
                 given->argument);
    return true;
}

static bool check_ignored(const statement *said, const software_request *code, problem *why) {
    const uint64_t ignored = said->kind == SAYS_IGNORE ? said->number : 0;
    const char *name = ignored & IGNORE_STALL       ? "ignore stall"
                       : ignored & IGNORE_DRIVERS   ? "ignore drivers"
                       : ignored & IGNORE_RACES     ? "ignore races"
                       : ignored & IGNORE_SYNTHESIS ? "ignore synthesis"
                                                    : NULL;
    return !name || refuse_for_software(code, name, why);
}

/* The design's name in reports. */
static const char *name_of(const design_request *asked) {
    const char *name = NULL;
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_CALL)
            name = !name || !strcmp(name, said->text) ? said->text : "the functions";
    return !name ? "exec" : strchr(name, '*') ? "the functions" : name;
}

bool finish_software(design_choice *choice, operand_list files, software_request *code,
                     problem *why) {
    design_request *asked = &choice->request;
    asked->is_software = code->sources.is_design = true;
    for (size_t i = 0; i < files.count; i++) {
        add_word(&choice->as_typed, "%s%s", *files.words[i] == '-' ? "./" : "", files.words[i]);
        add_word(&choice->named, "%s", files.words[i]);
        add_word(&code->sources.files, "%s", files.words[i]);
    }
    FOR_EACH(const given_option, given, choice->given, choice->given_count)
        if (!take_given(choice, given, code, why))
            return blame(given->from, why);
    FOR_EACH_STATEMENT(said, asked)
        if (!check_ignored(said, code, why))
            return blame(said->from, why);
    asked->top = name_of(asked);
    if (!choice->model.files.count)
        free_words(&choice->model.options);
    if (code->command)
        return !files.count ||
               bad_input(why,
                         "--dut exec: takes no sources, but has '%.60s'; put the whole command in "
                         "quotes, and a vector file after --vectors",
                         files.words[0]);
    return code->sources.files.count ||
           bad_input(why, "name the C or C++ sources, or the library, that --call is to find %s in",
                     asked->top);
}

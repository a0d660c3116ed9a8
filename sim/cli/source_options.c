#include "cli/source_options.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "binding/expression.h"
#include "verilator/from_vhdl.h"
#include "verilator/verilate.h"

static bool is_readable(design_choice *choice, const char *path, problem *why) {
    add_word(&choice->named, "%s", path);
    return !access(path, R_OK) || bad_input(why, "cannot read %s: %s", path, strerror(errno));
}

static bool add_path(design_choice *choice, const char *flag, const char *path, problem *why) {
    if (!is_readable(choice, path, why))
        return false;
    add_verilator_path(&choice->request.sources, flag, path);
    return true;
}

static bool add_source(design_choice *choice, const char *path, problem *why) {
    design_request *asked = &choice->request;
    asked->has_sources = true;
    if (!fnmatch("[+]@(define|incdir)+*", path, FNM_EXTMATCH)) {
        add_word(&asked->sources, "%s", path);
        return true;
    }
    char whole[PATH_MAX]; /* the linker runs in another folder */
    if (!fnmatch("*.@(a|o|so)", path, FNM_EXTMATCH) && realpath(path, whole))
        return add_path(choice, "", whole, why);
    if (fnmatch("*.vhd?(l)", path, FNM_EXTMATCH | FNM_CASEFOLD))
        return add_path(choice, "", path, why);
    add_word(&asked->vhdl_sources, "%s%s", *path == '-' ? "./" : "", path);
    return is_readable(choice, path, why);
}

static bool take_source(void *context, const char *path, problem *why) {
    note_option(context, "source", path);
    return add_source(context, path, why);
}

static bool is_one_word(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at <= ' ' || *at > '~')
            return false;
    return true;
}

static bool take_top(void *context, const char *name, problem *why) {
    design_request *asked = &((design_choice *)context)->request;
    asked->top_from = note_option(context, "top", name);
    asked->top = name;
    return is_one_word(name) || bad_input(why, "'%.60s' is no module's name", name);
}

static bool require_identifier(const char *name, const char *what, problem *why) {
    return !name[identifier_length(name)] || bad_input(why, "'%.60s' is no %s's name", name, what);
}

static bool take_import(void *context, const char *word, problem *why) {
    statement *said = note_statement(context, SAYS_IMPORT, "import", word, why);
    if (!said)
        return false;
    const char *wildcard = fnmatch("*::[*]?(;)", word, FNM_EXTMATCH) ? NULL : strstr(word, "::");
    said->name = keep_string(&((design_choice *)context)->request, word,
                             wildcard ? (size_t)(wildcard - word) : strlen(word));
    return require_identifier(said->name, "package", why);
}

/* Verilator's -G takes C's hexadecimal and octal too. */
static const char *as_verilog(design_choice *choice, const char *value) {
    const bool is_c = !fnmatch("0[xX]+([[:xdigit:]])", value, FNM_EXTMATCH) ||
                      (!choice->file && !fnmatch("0+([0-7])", value, FNM_EXTMATCH));
    if (!is_c)
        return value;
    const unsigned long long number = strtoull(value, NULL, 0);
    text spelt = {0};
    text_addf(&spelt, "%s%llu",
              number > UINT32_MAX  ? "64'd"
              : number > INT32_MAX ? "32'd"
                                   : "",
              number);
    return keep_string(&choice->request, spelt.chars, spelt.length);
}

static bool take_parameter(void *context, const char *word, problem *why) {
    const char *parts[2];
    statement *said = split_at_equals(context, "parameter", "NAME=VALUE", word, parts, why)
                          ? note_statement(context, SAYS_PARAMETER, "parameter", word, why)
                          : NULL;
    if (!said)
        return false;
    said->name = parts[0];
    said->text = as_verilog(context, parts[1]);
    return require_identifier(said->name, "parameter", why) && check_expression(said->text, why);
}

static bool take_include(void *context, const char *folder, problem *why) {
    note_option(context, "include", folder);
    return add_path(context, "-I", folder, why);
}

static bool take_define(void *context, const char *definition, problem *why) {
    design_choice *choice = context;
    const char *parts[2];
    note_option(choice, "define", definition);
    if (!choice->file || !strchr(definition, '='))
        add_word(&choice->request.sources, "-D%s", definition);
    else if (split_at_equals(choice, "define", "NAME or NAME=VALUE", definition, parts, why))
        add_word(&choice->request.sources, "-D%s=%s", parts[0], parts[1]);
    return !why->status;
}

static bool add_list(design_choice *choice, const char *flag, const char *path, problem *why) {
    choice->request.has_sources = true;
    add_word(&choice->request.sources, "%s", flag);
    return add_path(choice, "", path, why);
}

static bool take_list(void *context, const char *path, problem *why) {
    note_option(context, "file-list", path);
    return add_list(context, "-f", path, why);
}

static bool take_relative_list(void *context, const char *path, problem *why) {
    note_option(context, "relative-list", path);
    return add_list(context, "-F", path, why);
}

static bool take_verilator(void *context, const char *word, problem *why) {
    (void)why;
    note_option(context, "verilator", word);
    add_word(&((design_choice *)context)->request.sources, "%s", word);
    return true;
}

static bool take_ghdl(void *context, const char *word, problem *why) {
    (void)why;
    note_option(context, "ghdl", word);
    add_word(&((design_choice *)context)->request.ghdl_options, "%s", word);
    return true;
}

const option_entry source_options[] = {
    {"source", 0, "FILE", "A file of the design; .vhd and .vhdl are VHDL", take_source},
    {"top", 0, "MODULE", "The design's top module, or entity", take_top},
    {"include", 'I', "FOLDER", "Look there for included files and modules", take_include},
    {"define", 'D', "NAME[=V]", "Define a macro", take_define},
    {"parameter", 'G', "NAME=V", "Set a parameter of the top module", take_parameter},
    {"import", 0, "WORD", "Let expressions use the names of this package", take_import},
    {"file-list", 'f', "FILE", "Read files and options from a list", take_list},
    {"relative-list", 'F', "FILE", "The same, with paths relative to the list", take_relative_list},
    {"verilator", 0, "WORD", "Pass a word to Verilator, such as -Wno-BLKANDNBLK", take_verilator},
    {"ghdl", 0, "WORD", "Pass a word to GHDL, such as --work=mylib", take_ghdl},
    {0},
};

bool finish_sources(design_choice *choice, operand_list files, const char *command, problem *why) {
    for (size_t i = 0; i < files.count; i++) {
        add_word(&choice->as_typed, "%s%s", *files.words[i] == '-' ? "./" : "", files.words[i]);
        if (!add_source(choice, files.words[i], why))
            return false;
    }
    if (choice->request.vhdl_sources.count)
        flatten_records(&choice->request);
    if (!choice->request.has_sources)
        return bad_input(why, "name the design's files\nTry 'fpcosim %s --help'.", command);
    return choice->request.top || bad_input(why, "name the module to check with --top MODULE");
}

#include "binding/request.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

statement *add_statement(design_request *asked, statement added, problem *why) {
    if (asked->count == MAX_STATEMENTS) {
        bad_input(why, "a design may be described by at most %d lines and options", MAX_STATEMENTS);
        return NULL;
    }
    asked->statements = reallocarray(asked->statements, asked->count + 1, sizeof added);
    if (!asked->statements)
        abort();
    asked->statements[asked->count] = added;
    return &asked->statements[asked->count++];
}

char *keep_string(design_request *asked, const char *chars, size_t length) {
    add_word(&asked->strings, "%.*s", (int)length, chars);
    return asked->strings.words[asked->strings.count - 1];
}

bool is_last_value(const design_request *asked, const statement *parameter) {
    FOR_EACH_STATEMENT(at, asked)
        if (at > parameter && at->kind == SAYS_PARAMETER && !strcmp(at->name, parameter->name))
            return false;
    return true;
}

bool has_statement(const design_request *asked, statement_kind kind) {
    FOR_EACH_STATEMENT(at, asked)
        if (at->kind == kind && at->spelt == IN_FULL)
            return true;
    return false;
}

bool ever_ignores(const design_request *asked, uint64_t what) {
    FOR_EACH_STATEMENT(at, asked)
        if (at->kind == SAYS_IGNORE && at->number & what)
            return true;
    return false;
}

bool blame(origin from, problem *why) {
    if (from.file && !why->located)
        problem_locate(why, from.file, from.line);
    return false;
}

void digest_request(digest *sum, const design_request *asked) {
    text numbers = {0};
    text_addf(&numbers, "%s %d %d %u %u %u", asked->protocol ? asked->protocol : "",
              asked->from_zero, asked->accrues, asked->tag_bits, asked->reset_clocks,
              asked->reset_wait);
    digest_string(sum, numbers.chars);
    FOR_EACH_STATEMENT(said, asked) {
        numbers = (text){0};
        text_addf(&numbers, "%d %d %d %d %" PRIu64, said->kind, said->spelt, said->after_op,
                  said->part, said->number);
        digest_string(sum, numbers.chars);
        digest_string(sum, said->name ? said->name : "");
        digest_string(sum, said->text ? said->text : "");
        for (size_t i = 0; i < said->globs.count; i++)
            digest_string(sum, said->globs.words[i]);
    }
}

void free_request(design_request *asked) {
    while (asked->count)
        free_words(&asked->statements[--asked->count].globs);
    free(asked->statements);
    free_words(&asked->sources);
    free_words(&asked->vhdl_sources);
    free_words(&asked->ghdl_options);
    free_words(&asked->strings);
}

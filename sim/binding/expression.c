#include "binding/expression.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 64 };
static const char opening[] = "([{", closing[] = ")]}";

static bool is_name_char(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$';
}

size_t identifier_length(const char *at) {
    size_t length = 0;
    if (isalpha((unsigned char)*at) || *at == '_')
        while (is_name_char(at[length]))
            length++;
    return length;
}

static bool check_brackets(const char *at, problem *why) {
    char due[MAX_DEPTH];
    size_t depth = 0;
    for (; *at; at++) {
        const char *opens = strchr(opening, *at);
        if (opens && depth == MAX_DEPTH)
            return bad_input(why, "brackets may be nested at most %d deep", MAX_DEPTH);
        if (opens)
            due[depth++] = closing[opens - opening];
        else if (strchr(closing, *at) && (!depth || due[--depth] != *at))
            return bad_input(why, "the expression has a '%c' that closes nothing", *at);
        else if (*at == ',' && !depth)
            return bad_input(why, "give one expression; put braces round a concatenation");
    }
    return !depth || bad_input(why, "the expression lacks a '%c'", due[depth - 1]);
}

bool check_expression(const char *expression, problem *why) {
    if (strstr(expression, "//") || strstr(expression, "/*"))
        return bad_input(why, "start a comment with #");
    if (strpbrk(expression, ";\n"))
        return bad_input(why, "give one expression on one line, with no semicolon");
    size_t quotes = 0;
    for (const char *at = expression; *at; at++)
        quotes += *at == '"';
    if (quotes % 2)
        return bad_input(why, "the expression lacks a '\"'");
    for (const char *past = expression; (past = find_mention(expression, past, "$past")); past++) {
        const char *open = past + strlen("$past") + strspn(past + strlen("$past"), " \t");
        const char *end = *open == '(' ? end_of_argument(open + 1) : open;
        if (*open != '(' || *(*end == ',' ? end_of_argument(end + 1) : end) != ')')
            return bad_input(why, "write $past(x) or $past(x, CLOCKS)");
    }
    return check_brackets(expression, why);
}

/* As in `'{tag: 0}`, `answer.tag`, `pkg::tag` and `4'h a`. */
static bool names_something_else(const char *expression, const char *start, const char *end) {
    while (start > expression && isspace((unsigned char)start[-1]))
        start--;
    const char before = start > expression ? start[-1] : ' ';
    const char earlier = start > expression + 1 ? start[-2] : ' ';
    end += strspn(end, " \t");
    const bool is_key = (before == '{' || before == ',') && *end == ':';
    return is_key || strchr(".`'", before) || (before == ':' && earlier == ':') ||
           (earlier == '\'' && isalpha((unsigned char)before)) || !strncmp(end, "::", 2);
}

const char *find_mention(const char *expression, const char *from, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = from; (at = strstr(at, name)) != NULL; at++)
        if ((at == expression || !is_name_char(at[-1])) && !is_name_char(at[length]) &&
            !names_something_else(expression, at, at + length))
            return at;
    return NULL;
}

const char *end_of_argument(const char *at) {
    for (int depth = 0; *at && (depth || (*at != ',' && !strchr(closing, *at))); at++)
        depth += (strchr(opening, *at) != NULL) - (strchr(closing, *at) != NULL);
    return at;
}

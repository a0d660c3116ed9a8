#include "verilator/tool_errors.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char wrapper_place[] = WRAPPER_NAME ":";

/* Where the wrapper's line that is named at `place` came from, and the end of that name. */
static long_text source_of_place(const design_build *build, const char *place, const char **end) {
    char *after;
    const unsigned long line = strtoul(place + strlen(wrapper_place), &after, 10);
    if (*after == ':' && strspn(after + 1, "0123456789"))
        after += 1 + strspn(after + 1, "0123456789.-");
    *end = after;
    return source_of_line(&build->wrapper, line);
}

void locate_in_binding(const design_build *build, problem *why) {
    const char *rest = why->text;
    why->text = "";
    for (const char *place, *end; (place = strstr(rest, wrapper_place)) != NULL; rest = end) {
        long_text source = source_of_place(build, place, &end);
        problem_append(why, "%.*s%s", (int)((source.length ? place : end) - rest), rest,
                       chars_of(source));
        free_long_text(&source);
    }
    problem_append(why, "%s", rest);
}

/* As in `   12 | assign ...` and the line of carets under it. */
static bool quotes_source(const char *line) {
    return line[strspn(line, " 0123456789")] == '|';
}

static bool is_noise(const char *line) {
    static const char *const noise[] = {"Exiting due to", "For error description see",
                                        "In instance ",   "See the manual at",
                                        "- Verilator:",   "- V e r i l"};
    for (size_t i = 0; i < sizeof noise / sizeof *noise; i++)
        if (strstr(line, noise[i]))
            return true;
    return false;
}

/* Starts the message with the first error: as FILE:LINE if the user's binding is at fault. */
static void begin_message(const design_build *build, const char *error, problem *why) {
    const char *place = strstr(error, wrapper_place), *end = NULL;
    const bool leads = place && place == strchr(error, ' ') + 1;
    long_text source = leads ? source_of_place(build, place, &end) : (long_text){0};
    if (source.length)
        bad_input(why, "%s: Verilator says%s", source.chars, end);
    else
        bad_input(why, "Verilator cannot read the design:\n%s", error);
    why->located = source.length && strncmp(source.chars, "--", 2) != 0;
    free_long_text(&source);
}

/* The first row that matches the message applies. */
static void advise(const design_build *build, problem *why) {
    static const char newer[] = "If the design is right, this Verilator may be too old for it: "
                                "fpcosim's environment.yml installs a current one.";
    static const struct {
        const char *pattern, *advice;
    } rows[] = {
        {"*@(interface is not found|Interface port*not connected|Interfaced port on top|interface "
         "reference port)*",
         "An interface cannot be a port of the top module. Wrap the design in a module that "
         "instantiates the interface and has plain ports, and name that with --top."},
        {"*BLKANDNBLK*", "If the = and the <= write different bits, give "
                         "--verilator=-Wno-BLKANDNBLK. If they do not, use <= for both."},
        {"*@(@(assert|assume|cover) property|##|[|][-=]>|endproperty|endsequence)*",
         "Verilator reads only simple concurrent assertions. Put this one between `ifndef "
         "VERILATOR and `endif."},
        {"*@(Unsupported|Internal Error)*", newer},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (!fnmatch(rows[i].pattern, why->text, FNM_EXTMATCH)) {
            if (rows[i].advice != newer || !build->verilator_has_json)
                problem_append(why, "\n%s", rows[i].advice);
            return;
        }
}

/* Warnings are left out, unless they are all that there is. */
void explain_verilator_log(const design_build *build, const char *log, problem *why) {
    enum { SHOWN_LINES = 24 };
    char *said = read_whole(log), *rest = said;
    unsigned shown = 0;
    bool in_error = false, in_wrapper = false;
    for (char *line; shown <= SHOWN_LINES && (line = strsep(&rest, "\n")) != NULL;) {
        if (*line && *line != ' ')
            in_error = !strncmp(line, "%Error", strlen("%Error"));
        if (shown && strstr(line, "Internal Error")) /* it stumbles on after the first */
            in_error = false;
        if (!quotes_source(line) && strstr(line, ": "))
            in_wrapper = strstr(line, wrapper_place) || (*line == ' ' && in_wrapper);
        if (!in_error || !*line || is_noise(line) || (in_wrapper && quotes_source(line)))
            continue;
        if (!shown++)
            begin_message(build, line, why);
        else if (shown > SHOWN_LINES)
            problem_append(why, "\nThe rest is in %s", log);
        else
            problem_append(why, "\n%s", line);
    }
    free(said);
    if (!shown) {
        bad_input(why, "Verilator cannot read the design:");
        append_log(why, log);
    }
    locate_in_binding(build, why);
    if (!why->located && !strncmp(why->text, "Verilator", strlen("Verilator")))
        advise(build, why);
}

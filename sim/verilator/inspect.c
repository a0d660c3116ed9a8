#include "verilator/inspect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "support/long_text.h"
#include "verilator/form.h"
#include "verilator/sources.h"
#include "verilator/verilate.h"

/* A -G in a list is for the top module, which is now the wrapper. Verilator names those that it
 * could not set, and the wrapper then declares them and passes them on. */
static bool learn_passed_on(design_build *build, char *said) {
    static const char complaint[] = "from the command line were not found in the design:";
    char *names = build->passed_on.count ? NULL : strstr(said, complaint);
    if (!names)
        return false;
    names += strlen(complaint);
    names[strcspn(names, "\n")] = '\0';
    for (char *name; (name = strsep(&names, " ")) != NULL;)
        if (*name)
            add_word(&build->passed_on, "%s", name);
    return build->passed_on.count > 0;
}

/* Verilator reads a .v file as SystemVerilog, in which names such as `bit` are reserved. */
static bool try_old_names(design_build *build, const char *said) {
    const bool is_worth_it = !build->has_old_names && strstr(said, "syntax error") &&
                             (strstr(said, ".v:") || strstr(said, ".vh:"));
    build->has_old_names |= is_worth_it;
    return is_worth_it;
}

/* If no other reading helps, the errors are those of the text as it stands. */
static bool elaborate(design_build *build, const char *dump, const char *log, problem *why) {
    if (dump_design(build, dump, log, why))
        return true;
    char *said = why->status == EXIT_BAD_INPUT ? read_whole(log) : NULL;
    const bool sets_parameters = said && learn_passed_on(build, said);
    const bool tries_again = sets_parameters || (said && try_old_names(build, said));
    free(said);
    problem again = {0};
    if (!tries_again)
        return false;
    const bool is_read = elaborate(build, dump, log, &again);
    if (is_read || sets_parameters || !strstr(again.text, "syntax error"))
        *why = again;
    return is_read;
}

static word_vector wanted_findings(const design_build *build, bool is_checked) {
    word_vector wanted = {0};
    if (!is_checked || build->asked->vhdl_sources.count)
        return wanted;
    if (!ever_ignores(build->asked, IGNORE_DRIVERS))
        add_word(&wanted, "drivers");
    add_word(&wanted, "races");
    add_word(&wanted, "undefined");
    return wanted;
}

typedef struct {
    const char *dump, *log, *ports, *findings;
} inspection;

static bool run_inspector(design_build *build, inspection files, const word_vector *wanted,
                          problem *why) {
    const char *log = path_in(build, build->folder, "inspect.log");
    const char *const paths[] = {files.dump, files.log, files.ports, files.findings};
    word_vector command = python_command(build, "read.elaborated.inspect_design");
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        add_word(&command, "%s", paths[i]);
    for (size_t i = 0; i < wanted->count; i++)
        add_word(&command, "%s", wanted->words[i]);
    const int status = run_tool(&command, log, why);
    free_words(&command);
    char *faults = status == EXIT_BAD_INPUT ? read_whole(log) : NULL;
    if (faults) {
        bad_input(why, "%.*s", (int)strlen(faults) - 1, faults);
        why->located = true;
    } else if (status > 0) {
        tool_failed(why, "cannot read what Verilator says of the design:");
        append_log(why, log);
    }
    free(faults);
    return status == 0;
}

/* It is kept, as Python takes longer than a small check. */
static const char *elaborated_form(design_build *build, const char *dump, const char *log,
                                   const word_vector *wanted, problem *why) {
    form elaborated = {"elaborated", digest_sources(build)};
    digest_file(&elaborated.key, dump);
    for (size_t i = 0; i < wanted->count; i++)
        digest_string(&elaborated.key, wanted->words[i]);
    const char *kept = find_form(build, elaborated);
    if (kept)
        return kept;
    const char *made = path_in(build, build->folder, "elaborated");
    const inspection files = {dump, log, path_in(build, made, "ports"),
                              path_in(build, made, "findings")};
    return make_folder(made, why) && run_inspector(build, files, wanted, why)
               ? keep_form(build, elaborated, made, why)
               : NULL;
}

/* A dump has about one line for each node. */
static bool is_large(const char *dump) {
    enum { MOST_NODES_IN_SMALL = 8000 };
    char *all = read_whole(dump);
    size_t lines = 0;
    for (const char *at = all; at && (at = strchr(at, '\n')) != NULL; at++)
        lines++;
    free(all);
    return lines > MOST_NODES_IN_SMALL;
}

static bool refuse(long_text *faults, const char *advice, problem *why) {
    const bool is_clean = !faults->length;
    if (!is_clean) {
        bad_input(why, "%s%s", faults->chars, advice);
        why->located = true;
    }
    free_long_text(faults);
    return is_clean;
}

static bool take_findings(design_build *build, const char *path, problem *why) {
    char *all = read_whole(path), *rest = all;
    long_text drivers = {0}, races = {0};
    for (char *fields; (fields = strsep(&rest, "\n")) != NULL && *fields;) {
        const char *kind = strsep(&fields, "\t");
        if (!strcmp(kind, "drivers"))
            list_add(&drivers, "\n", "%s", fields);
        else if (!strcmp(kind, "race"))
            list_add(&races, "\n", "%s", fields);
        else if (!strcmp(kind, "warning"))
            warn_user("%s", fields);
        else if (!strcmp(kind, "interface"))
            build->has_interfaces = true;
        else if (!strcmp(kind, "undriven"))
            add_word(&build->undriven, "%s", fields);
        else
            build->mends = path;
    }
    free(all);
    build->has_races = races.length;
    if (ever_ignores(build->asked, IGNORE_RACES))
        free_long_text(&races);
    const bool has_no_race =
        refuse(&races,
               "\nThe result of such code depends on the order in which a simulator runs it, and "
               "synthesis may build something else. Mend it, or give --ignore races.",
               why);
    return refuse(&drivers, "", why) && has_no_race;
}

bool inspect_design(design_build *build, bool is_checked, port_list *ports, problem *why) {
    const char *dump =
        path_in(build, build->folder, build->verilator_has_json ? "design.json" : "design.xml");
    const char *log = path_in(build, build->folder, "elaborate.log");
    word_vector wanted = wanted_findings(build, is_checked);
    const char *kept =
        elaborate(build, dump, log, why) ? elaborated_form(build, dump, log, &wanted, why) : NULL;
    free_words(&wanted);
    if (!kept || !read_ports(path_in(build, kept, "ports"), ports, why))
        return false;
    if (is_large(dump))
        FOR_EACH(const design_port, port, ports->at, ports->count)
            if (!port->is_input)
                add_word(&build->kept_outputs, "%s", port->name);
    return take_findings(build, path_in(build, kept, "findings"), why);
}

#include "verilator/inspect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/long_text.h"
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

static digest digest_of_both(const char *one, const char *other) {
    digest sum = {0};
    digest_file(&sum, one);
    digest_file(&sum, other);
    return sum;
}

static const char *kept_as(design_build *build, digest key, const char *ending) {
    text name = digest_text(key);
    text_add(&name, ending);
    return path_in(build, build->common, name.chars);
}

/* The log has the time that Verilator took, so only what races.py reads of it counts. */
static digest key_of(const design_build *build, inspection files, const word_vector *wanted) {
    digest key = {0};
    digest_matches(&key, build->data, "python/fpcosim/read/elaborated/*.py");
    digest_file(&key, files.dump);
    char *said = read_whole(files.log), *rest = said;
    for (const char *line; (line = strsep(&rest, "\n")) != NULL;)
        if (strstr(line, "IMPLICITSTATIC"))
            digest_string(&key, line);
    free(said);
    for (size_t i = 0; i < wanted->count; i++)
        digest_string(&key, wanted->words[i]);
    return key;
}

/* Both lists are kept under the digest of the dump, as Python takes longer than a small check. */
static bool list_ports_and_findings(design_build *build, inspection *files,
                                    const word_vector *wanted, problem *why) {
    const digest key = key_of(build, *files, wanted);
    const char *ports = kept_as(build, key, ".ports"), *seal = kept_as(build, key, ".ports.seal"),
               *findings = kept_as(build, key, ".findings");
    if (!is_sealed(seal, digest_of_both(ports, findings))) {
        if (!run_inspector(build, *files, wanted, why))
            return false;
        const digest listed = digest_of_both(files->ports, files->findings);
        if (rename(files->ports, ports) || rename(files->findings, findings))
            return tool_failed(why, "cannot write in %s", build->common);
        write_seal(seal, listed);
    }
    files->ports = ports;
    files->findings = findings;
    return true;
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
    long_text drivers = {0}, races = {0}, buses = {0};
    for (char *fields; (fields = strsep(&rest, "\n")) != NULL && *fields;) {
        const char *kind = strsep(&fields, "\t");
        if (!strcmp(kind, "drivers"))
            list_add(&drivers, "\n", "%s", fields);
        else if (!strcmp(kind, "race"))
            list_add(&races, "\n", "%s", fields);
        else if (!strcmp(kind, "bus"))
            list_add(&buses, ", ", "%s", fields);
        else if (!strcmp(kind, "undriven"))
            add_word(&build->undriven, "%s", fields);
        else
            build->mends = path;
    }
    free(all);
    if (buses.length)
        warn_user("the design has a three-state bus (%s), so a `z` that nothing pulls is read as 0",
                  buses.chars);
    free_long_text(&buses);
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
    inspection files = {
        path_in(build, build->folder, build->verilator_has_json ? "design.json" : "design.xml"),
        path_in(build, build->folder, "elaborate.log"), path_in(build, build->folder, "ports"),
        path_in(build, build->folder, "findings")};
    word_vector wanted = wanted_findings(build, is_checked);
    const bool is_read = elaborate(build, files.dump, files.log, why) &&
                         list_ports_and_findings(build, &files, &wanted, why) &&
                         read_ports(files.ports, ports, why) &&
                         take_findings(build, files.findings, why);
    free_words(&wanted);
    return is_read;
}

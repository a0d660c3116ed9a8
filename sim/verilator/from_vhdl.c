#include "verilator/from_vhdl.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "binding/expression.h"
#include "support/array.h"
#include "support/files.h"
#include "verilator/inspect.h"

static bool is_verilog(const char *word) {
    struct stat facts;
    return !strcasecmp(word, "-f") || (!strchr("-+", *word) && fnmatch("*.vlt", word, 0) &&
                                       !stat(word, &facts) && S_ISREG(facts.st_mode));
}

static bool has_one_language(const design_request *asked, problem *why) {
    FOR_EACH(char *const, word, asked->sources.words, asked->sources.count)
        if (is_verilog(*word))
            return bad_input(why,
                             "mixed languages are not supported: %s is VHDL, and %s is for "
                             "Verilog. Give the whole design in one of them",
                             asked->vhdl_sources.words[0], *word);
    return true;
}

static word_vector command_for(const design_build *build, const char *folder) {
    const design_request *asked = build->asked;
    word_vector command = python_command(build, "read.vhdl.read_vhdl");
    add_word(&command, "%s", folder);
    add_word(&command, "%s", asked->top);
    for (size_t i = 0; i < asked->ghdl_options.count; i++)
        add_word(&command, "%s", asked->ghdl_options.words[i]);
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_PARAMETER && is_last_value(asked, said))
            add_word(&command, "-g%s=%s", said->name, said->text);
    add_word(&command, "--");
    for (size_t i = 0; i < asked->vhdl_sources.count; i++)
        add_word(&command, "%s", asked->vhdl_sources.words[i]);
    return command;
}

const char *vhdl_file(design_build *build, const char *name) {
    return path_in(build, path_in(build, build->folder, "vhdl"), name);
}

static bool run_ghdl(design_build *build, problem *why) {
    const char *folder = path_in(build, build->folder, "vhdl"), *log = vhdl_file(build, "log");
    if (!make_folder(folder, why))
        return false;
    word_vector command = command_for(build, folder);
    return run_on_input(&command, log, "cannot read the VHDL", why);
}

/* What Verilator objects to in a netlist is GHDL's work, and no fault of the source. */
static bool inspect_netlist(design_build *build, port_list *ports, problem *why) {
    char *said = read_whole(vhdl_file(build, "no_netlist"));
    problem unread = {0};
    build->from_vhdl = vhdl_file(build, "netlist.sv");
    if (said)
        add_word(&build->paths, "GHDL cannot synthesise it (%s)", said);
    else if (inspect_design(build, false, ports, &unread))
        return true;
    else if (unread.status == EXIT_BAD_INPUT)
        add_word(&build->paths, "GHDL's netlist of it is of no use (%s)", unread.text);
    else
        *why = unread;
    free(said);
    build->why_no_netlist = why->status ? NULL : build->paths.words[build->paths.count - 1];
    return false;
}

bool read_vhdl(design_build *build, port_list *ports, problem *why) {
    const word_vector *sources = &build->asked->vhdl_sources;
    for (size_t i = 0; i < sources->count; i++)
        add_word(&build->files_read, "%s", sources->words[i]);
    if (!has_one_language(build->asked, why) || !run_ghdl(build, why))
        return false;
    if (inspect_netlist(build, ports, why))
        return true;
    build->from_vhdl = vhdl_file(build, "ports.sv");
    const bool has_ports = !why->status && inspect_design(build, false, ports, why);
    build->from_vhdl = vhdl_file(build, "stand_in.sv");
    return has_ports;
}

void warn_of_unsynthesised_vhdl(const design_request *asked) {
    for (size_t i = 0; i < asked->vhdl_sources.count; i++) {
        char *code = read_whole(asked->vhdl_sources.words[i]);
        if (code && (strcasestr(code, "translate_off") || strcasestr(code, "synthesis_off") ||
                     strcasestr(code, "synthesis off")))
            warn_user("the proof is of the design as synthesised, without the code that %s turns "
                      "off for synthesis",
                      asked->vhdl_sources.words[i]);
        free(code);
    }
}

static char *without_dots(design_request *asked, const char *words) {
    char *flat = keep_string(asked, words, strlen(words));
    for (char *dot = flat; (dot = strchr(dot, '.')) != NULL; dot++)
        if (identifier_length(dot + 1))
            *dot = '_';
    return flat;
}

void flatten_records(design_request *asked) {
    FOR_EACH(statement, said, asked->statements, asked->count) {
        if (said->kind == SAYS_DRIVE || said->kind == SAYS_READ)
            said->text = without_dots(asked, said->text);
        if (said->kind == SAYS_DRIVE)
            said->name = without_dots(asked, said->name);
    }
}

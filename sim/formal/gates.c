#include "formal/gates.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "formal/job.h"
#include "support/files.h"
#include "verilator/tool_errors.h"
#include "verilator/verilate.h"

static double tools_seconds(void) {
    struct rusage spent;
    getrusage(RUSAGE_CHILDREN, &spent);
    return (double)(spent.ru_utime.tv_sec + spent.ru_stime.tv_sec) +
           (double)(spent.ru_utime.tv_usec + spent.ru_stime.tv_usec) / 1e6;
}

/* `preprocessed` may be NULL. Each of its programs gets `seconds` of processor time, unless 0. */
static circuit *export_gates(user_design *design, const char *folder, const char *preprocessed,
                             unsigned seconds, bool has_sites, problem *why) {
    design_build *build = &design->build;
    if (!write_job(design, 0, path_in(build, folder, "job.json"), why))
        return NULL;
    const char *log = path_in(build, folder, "log");
    word_vector command = {0},
                python = python_command(build, has_sites ? "read.yosys.sites_export"
                                                         : "read.yosys.netlist_export");
    if (seconds) {
        add_word(&command, "prlimit");
        add_word(&command, "--cpu=%u", seconds);
    }
    for (size_t i = 0; i < python.count; i++)
        add_word(&command, "%s", python.words[i]);
    free_words(&python);
    add_word(&command, "%s", folder);
    add_word(&command, WRAPPER_NAME);
    if (preprocessed)
        add_word(&command, "%s", preprocessed);
    const double before = tools_seconds();
    const int status = run_tool(&command, log, why);
    free_words(&command);
    if (status && seconds && tools_seconds() - before >= seconds) {
        tool_failed(why, "Yosys needs more than %u seconds for it", seconds);
    } else if (status > 0) {
        char *said = read_whole(log);
        if (said && said[strlen(said) - 1] == '\n')
            said[strlen(said) - 1] = '\0';
        (status == EXIT_BAD_INPUT ? bad_input : tool_failed)(why, "%s",
                                                             said ? said : "Yosys failed");
        locate_in_binding(build, why);
        free(said);
    }
    return status ? NULL : read_circuit(path_in(build, folder, "gates.aag"), has_sites, why);
}

static circuit *read_sources(user_design *design, unsigned seconds, bool has_sites, problem *why) {
    design_build *build = &design->build;
    const char *folder = path_in(build, build->folder, "netlist");
    const char *preprocessed = path_in(build, folder, "preprocessed.sv");
    remove_tree(folder);
    return make_folder(folder, why) && preprocess_design(build, false, preprocessed, why)
               ? export_gates(design, folder, preprocessed, seconds, has_sites, why)
               : NULL;
}

circuit *read_gates_within(user_design *design, unsigned seconds, problem *why) {
    return read_sources(design, seconds, false, why);
}

circuit *read_sites(user_design *design, problem *why) {
    return read_sources(design, 0, true, why);
}

circuit *read_gates(user_design *design, problem *why) {
    return read_gates_within(design, 0, why);
}

circuit *read_gates_in(user_design *design, const char *folder, problem *why) {
    return export_gates(design, folder, NULL, 0, false, why);
}

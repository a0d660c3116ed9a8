#include "formal/gates.h"

#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "verilator/tool_errors.h"
#include "verilator/verilate.h"

/* `preprocessed` may be NULL. */
static circuit *export_gates(design_build *build, const char *folder, const char *preprocessed,
                             problem *why) {
    const char *log = path_in(build, folder, "log");
    word_vector command = python_command(build, "read.yosys.netlist_export");
    add_word(&command, "%s", folder);
    add_word(&command, WRAPPER_NAME);
    if (preprocessed)
        add_word(&command, "%s", preprocessed);
    const int status = run_tool(&command, log, why);
    free_words(&command);
    if (status > 0) {
        char *said = read_whole(log);
        if (said && said[strlen(said) - 1] == '\n')
            said[strlen(said) - 1] = '\0';
        (status == EXIT_BAD_INPUT ? bad_input : tool_failed)(why, "%s",
                                                             said ? said : "Yosys failed");
        locate_in_binding(build, why);
        free(said);
    }
    return status ? NULL : read_circuit(path_in(build, folder, "gates.aag"), why);
}

circuit *read_gates(user_design *design, problem *why) {
    design_build *build = &design->build;
    const char *folder = path_in(build, build->folder, "netlist");
    const char *preprocessed = path_in(build, folder, "preprocessed.sv");
    remove_tree(folder);
    return make_folder(folder, why) && preprocess_design(build, false, preprocessed, why)
               ? export_gates(build, folder, preprocessed, why)
               : NULL;
}

circuit *read_gates_in(user_design *design, const char *folder, problem *why) {
    return export_gates(&design->build, folder, NULL, why);
}

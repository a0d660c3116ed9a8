#include "formal/prover.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formal/job.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "verilator/tool_errors.h"
#include "verilator/verilate.h"

static const char *proof_folder(design_build *build) {
    return path_in(build, build->folder, "proof");
}

const char *proof_file(design_build *build, const char *name) {
    return path_in(build, proof_folder(build), name);
}

bool has_reading(user_design *design, const char *name) {
    design_build *build = &design->build;
    return !access(path_in(build, proof_file(build, name), "design.json"), F_OK);
}

bool write_proof_job(user_design *design, uint64_t seconds, problem *why) {
    design_build *build = &design->build;
    remove_tree(proof_folder(build));
    if (!make_folder(proof_folder(build), why) ||
        !preprocess_design(build, false, proof_file(build, "simulated.sv"), why))
        return false;
    problem unread = {0};
    if (!ever_ignores(build->asked, IGNORE_SYNTHESIS) &&
        !preprocess_design(build, true, proof_file(build, "synthesised.sv"), &unread))
        return (unread.status == EXIT_BAD_INPUT ? bad_input : tool_failed)(
            why,
            "cannot prove the text that synthesis sees, with SYNTHESIS defined; --ignore "
            "synthesis proves only what a simulator sees. %s",
            unread.text);
    return write_job(design, seconds, proof_file(build, "job.json"), why);
}

static void explain_failure(design_build *build, int status, const char *excuse, problem *why) {
    char *said = read_whole(proof_file(build, "log"));
    if (said && said[strlen(said) - 1] == '\n')
        said[strlen(said) - 1] = '\0';
    (status == EXIT_BAD_INPUT ? bad_input : tool_failed)(why, "%s: %s", excuse,
                                                         said ? said : "the prover failed");
    locate_in_binding(build, why);
    free(said);
}

json_t *ask_prover(user_design *design, const char *question, const char *excuse, problem *why) {
    design_build *build = &design->build;
    const char *path = proof_file(build, "answer.json");
    remove_tree(path);
    word_vector command = python_command(build, "prove.prove_design");
    add_word(&command, "%s", proof_folder(build));
    add_word(&command, "%s", question);
    const int status = run_tool(&command, proof_file(build, "log"), why);
    free_words(&command);
    json_t *reply = status == 0 ? json_load_file(path, 0, NULL) : NULL;
    if (!reply && status >= 0 && !interrupted())
        explain_failure(build, status, excuse, why);
    return reply;
}

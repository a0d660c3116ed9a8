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
    const int for_progress = dup(STDERR_FILENO); /* its own standard error goes to the log */
    add_word(&command, "%d", for_progress);
    for (const char *word = question; *word; word += strspn(word, " ")) {
        add_word(&command, "%.*s", (int)strcspn(word, " "), word);
        word += strcspn(word, " ");
    }
    const int status = run_tool(&command, proof_file(build, "log"), why);
    close(for_progress);
    free_words(&command);
    json_t *reply = status == 0 ? json_load_file(path, 0, NULL) : NULL;
    if (!reply && status >= 0 && !interrupted())
        explain_failure(build, status, excuse, why);
    return reply;
}

const char *string_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static size_t number_in(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

/* An operand comes in hex. */
offer offer_in(const json_t *given) {
    offer offered = {number_in(given, "op_index"), .round = number_in(given, "round"),
                     .tag = number_in(given, "tag")};
    const json_t *operands = json_object_get(given, "operands");
    for (size_t i = 0; i < json_array_size(operands); i++)
        for (const char *digit = json_string_value(json_array_get(operands, i)); *digit; digit++)
            offered.operand[i] =
                offered.operand[i] << 4 | strtoul((const char[]){*digit, '\0'}, NULL, 16);
    return offered;
}

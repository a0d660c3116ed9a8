#include "formal/prover.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "contract/tolerance.h"
#include "lockstep/loop.h"
#include "operation/as_json.h"
#include "stimulus/skip.h"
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

static json_t *tolerance_as_json(const checked_operation *one) {
    static const char *const uppers[] = {
        [UPPER_ANY] = "any", [UPPER_ZERO] = "zero", [UPPER_ONES] = "ones", [UPPER_SIGN] = "sign"};
    text skipped = {0};
    add_skipped_names(&skipped, one->skipped);
    return json_pack("{si sb sb so ss ss}", "checked_flags", judged_flags(one), "any_nan_payload",
                     one->any_nan_payload, "any_invalid_result", one->any_invalid_result, "ulp",
                     one->has_ulp ? json_sprintf("%llu", (unsigned long long)one->ulp)
                                  : json_null(),
                     "upper", uppers[one->upper], "skipped", skipped.chars);
}

static json_t *job_as_json(const user_design *design, uint64_t seconds) {
    const design_contract *contract = &design->protocol.contract;
    json_t *operations = json_array();
    for (size_t i = 0; i < contract->op_count; i++)
        json_array_append_new(operations, json_pack("{so si si so}", "model",
                                                    operation_as_json(contract->ops[i].op),
                                                    "latency", design->latencies[i], "port_bits",
                                                    contract->ops[i].result_bits, "leniency",
                                                    tolerance_as_json(&contract->ops[i])));
    return json_pack("{so sb sb si si sb sI}", "operations", operations, "has_handshake",
                     contract->protocol != PROTOCOL_TIMED, "holds",
                     contract->protocol == PROTOCOL_HOLD, "tag_bits", contract->tag_bits,
                     "reset_clocks", power_on_clocks(contract), "starts_from_zero",
                     design->build.asked->from_zero, "seconds", (json_int_t)seconds);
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

    const char *path = proof_file(build, "job.json");
    FILE *file = create_file(path, why);
    if (!file)
        return false;
    json_t *job = job_as_json(design, seconds);
    json_dumpf(job, file, 0);
    json_decref(job);
    return close_file(file, path, why);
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

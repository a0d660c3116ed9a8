#include "formal/parts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formal/prover.h"
#include "report/claims.h"
#include "support/digest.h"
#include "support/interrupt.h"
#include "sweep/caveats.h"
#include "sweep/proof_shard.h"

/* But for the lines that name a file, which may be in this run's own folder. */
static void digest_text_of(digest *sum, const char *path) {
    char *whole = read_whole(path), *rest = whole;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (strncmp(line, "`line", strlen("`line")) != 0)
            digest_string(sum, line);
    free(whole);
}

/* The device's fingerprint knows only the text that a simulator sees. */
static shard whole_proof(const verdict *result, user_design *design, uint64_t parts) {
    shard whole = {.job = proof_job(parts),
                   .device = result->device_name,
                   .build = build_of(&result->asked.device),
                   .total = parts};
    digest synthesised = {0};
    digest_text_of(&synthesised, proof_file(&design->build, "synthesised.sv"));
    text_addf(&whole.build, "-%s", digest_text(synthesised).chars);
    return whole;
}

/* For prove/case_log.py. */
static bool write_plan(verdict *result, user_design *design, const shard *part,
                       const char *folder) {
    const char *path = proof_file(&design->build, "cases.json");
    json_t *plan = json_pack("{ss ss sI sI si}", "results", folder, "fingerprint",
                             part->build.chars, "shard", (json_int_t)part->index, "shards",
                             (json_int_t)part->parts, "jobs", result->asked.jobs);
    if (!plan)
        return bad_input(&result->why, "the name of the folder for --results must be UTF-8");
    const bool is_written = !json_dump_file(plan, path, 0);
    json_decref(plan);
    return is_written || tool_failed(&result->why, "cannot write %s", path);
}

static void save_shard(verdict *result, user_design *design, shard part, const char *folder) {
    const path_name path = shard_path(folder, &part, ".json");
    if (result->failed) {
        close_claims(result, EXIT_MISMATCH);
        part.failed = 1;
        text_add(&part.failure, result->first.vector.chars);
    } else {
        part.passed = 1;
    }
    digest cases = {0};
    digest_file(&cases, proof_file(&design->build, "splits"));
    part.proof = proof_of(result, digest_text(cases).chars);
    part.caveats = caveats_of(result, &result->details);
    json_object_set_new(part.caveats, "remark", json_string(""));
    if (write_shard(path.chars, &part, &result->why))
        fprintf(result->out, "Result in %s\n", path.chars);
    free_shard(&part);
}

static void prove_here(verdict *result, user_design *design, proof_plan *plan, shard part,
                       const char *folder, bool is_kept) {
    shard earlier = part;
    const bool is_ready = !is_kept || (load_progress(folder, &earlier, &result->why) &&
                                       make_folder(folder, &result->why));
    free_shard(&earlier);
    if (!is_ready || !write_plan(result, design, &part, folder))
        return;
    FOR_EACH(claim, one, result->claims.at, result->claims.count)
        one->is_partial = part.parts > 1 && one != control_claim(&result->claims);
    prove_design(result, design, plan);

    path_name log;
    snprintf(log.chars, sizeof log.chars, "%.*s/cases-%" PRIu64 "-of-%" PRIu64 ".txt",
             PATH_MAX - NAME_MAX, folder, part.index, part.parts);
    if (interrupted() || (result->why.status && !result->failed)) {
        if (!access(log.chars, F_OK))
            fprintf(result->out, "The same command resumes from %s\n", log.chars);
    } else if (is_kept) {
        save_shard(result, design, part, folder);
    } else {
        unlink(log.chars);
        rmdir(folder);
    }
}

void prove_in_parts(verdict *result, user_design *design, proof_plan *plan, sharding split,
                    slurm_request slurm) {
    const uint64_t parts = split.parts ? split.parts : slurm.shards ? slurm.shards : 1;
    const shard whole = whole_proof(result, design, parts);
    const path_name folder = results_folder(&split, &whole, "proof");
    if (slurm.shards && !split.parts) {
        result->may_miss_operations = true;
        merge_from_slurm(result, &whole, folder.chars, slurm);
    } else {
        prove_here(result, design, plan, part_of(&whole, split.parts ? split.index : 1, parts),
                   folder.chars, split.parts || split.folder);
    }
}

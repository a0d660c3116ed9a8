#include "sweep/merge.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/tool.h"
#include "sweep/caveats.h"
#include "sweep/proof_shard.h"
#include "sweep/shard.h"

typedef struct {
    const char *path;
    shard part;
} stored_shard;

static int is_shard_file(const struct dirent *entry) {
    return !fnmatch("shard-*.json", entry->d_name, 0);
}

static void list_files(word_vector *files, const char *path) {
    struct dirent **entries;
    const int count = scandir(path, &entries, is_shard_file, alphasort);
    if (count < 0) {
        add_word(files, "%s", path);
        return;
    }
    for (int i = 0; i < count; i++) {
        add_word(files, "%s/%s", path, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

static int by_start(const void *one, const void *other) {
    const uint64_t left = ((const stored_shard *)one)->part.first;
    const uint64_t right = ((const stored_shard *)other)->part.first;
    return (left > right) - (left < right);
}

static bool run_again(problem *why, const char *state, uint64_t index, const shard *like) {
    return bad_input(
        why, "shard %" PRIu64 " of %" PRIu64 " is %s; run the %s with --shard %" PRIu64 "/%" PRIu64,
        index, like->parts, state, like->proof ? "proof" : "sweep", index, like->parts);
}

/* Of the gap before `after`. `before` may be NULL, or split another way. */
static uint64_t first_missing(const shard *before, const shard *after) {
    return !before ? 1 : before->parts == after->parts ? before->index + 1 : after->index - 1;
}

static bool cover_the_sweep(const stored_shard *shards, size_t count, problem *why) {
    const shard *last = &shards[count - 1].part;
    uint64_t next = 0;
    FOR_EACH(const stored_shard, at, shards, count) {
        const shard *part = &at->part;
        if (part->first < next)
            return bad_input(why, "%s and %s overlap; merge each vector once", at[-1].path,
                             at->path);
        if (part->first > next)
            return run_again(why, "missing",
                             first_missing(at == shards ? NULL : &at[-1].part, part), part);
        if (!part->failed && !has_passed(part))
            return run_again(why, "unfinished", part->index, part);
        next += part->count;
    }
    return next == last->total || run_again(why, "missing", last->index + 1, last);
}

/* A design's build has its checksum after the program's. So has a board's, but nothing of our own
 * units is ever ignored. */
static bool is_of_a_design(const shard *part) {
    return !fnmatch("*-*-*", part->build.chars, 0) && strcmp(part->device.chars, "serial") != 0;
}

/* Shards of one build ignore the same, so each text is as a rule added once. */
static void add_once(long_text *list, const char *item) {
    if (!strstr(chars_of(*list), item))
        list_add(list, "; ", "%s", item);
}

/* The shards of a proof each ran the same vectors first, so theirs count once. */
static void add_waivers(verdict *result, const shard *part) {
    tally *sum = &result->details;
    uint64_t counts[MAX_WAIVERS] = {0}, total = 0;
    add_waivers_of_json(&result->waivers, counts, waivers_in(part->caveats), &result->why);
    for (size_t i = 0; i < result->waivers.count; i++) {
        const uint64_t counted = !part->proof                    ? 0
                                 : counts[i] < sum->by_waiver[i] ? counts[i]
                                                                 : sum->by_waiver[i];
        sum->by_waiver[i] += counts[i] - counted;
        total += counts[i] - counted;
    }
    sum->all.waived += part->proof ? total : part->waived;
    result->current->waived += part->proof ? total : part->waived;
}

static void add_caveats(verdict *result, const shard *part) {
    add_waivers(result, part);
    if (part->caveats) {
        recall_caveats(part->caveats, &result->details);
        add_once(&result->ignored, ignored_in(part->caveats));
        add_once(&result->current->remark, remark_in(part->caveats));
    } else if (is_of_a_design(part)) {
        warn_user("shards of release 0.1.0 do not record what was ignored, the largest error or "
                  "warnings; see the command that made them");
        add_once(&result->ignored, "not recorded by these shards");
    }
}

/* Shards that dealt out different cases may all have left some to another. */
static bool share_one_proof(const stored_shard *shards, size_t count, problem *why) {
    const stored_shard *model = NULL;
    FOR_EACH(const stored_shard, at, shards, count) {
        if (!at->part.proof || at->part.failed)
            continue;
        if (model && !is_same_proof(model->part.proof, at->part.proof))
            return bad_input(why, "%s and %s have other cases or claims; run both again",
                             model->path, at->path);
        model = at;
    }
    return true;
}

static void add_up(verdict *result, const stored_shard *shards, size_t count) {
    const shard *first = &shards->part;
    result->device_name = first->device;
    begin_suite(result, first->job.chars);
    add_remark(result, "%zu shard%s", count, count == 1 ? "" : "s");
    json_t *proofs = json_array();
    FOR_EACH(const stored_shard, at, shards, count) {
        json_array_append(proofs, at->part.proof);
        count_vectors(result, first->proof ? 0 : at->part.passed, at->part.failed);
        result->details.all.skipped += at->part.skipped;
        add_caveats(result, &at->part);
        if (at->part.failed)
            list_failure_text(result, at->path, at->part.failure.chars);
    }
    if (first->proof)
        merge_proofs(result, proofs);
    json_decref(proofs);
    end_suite(result);
}

bool merge_shards(verdict *result, char *const *paths, size_t count) {
    problem *why = &result->why;
    word_vector files = {0};
    for (size_t i = 0; i < count; i++)
        list_files(&files, paths[i]);
    stored_shard *shards = allocate((files.count + 1) * sizeof *shards);
    bool going = files.count || bad_input(why, "nothing to merge; found no shard-*.json");
    for (size_t i = 0; going && i < files.count; i++) {
        shards[i].path = files.words[i];
        note_source(result, files.words[i]);
        going = read_shard(files.words[i], &shards[i].part, why) &&
                is_kin(&shards[i].part, files.words[i], &shards->part, why);
    }
    qsort(shards, files.count, sizeof *shards, by_start);
    if (going && cover_the_sweep(shards, files.count, why) &&
        share_one_proof(shards, files.count, why))
        add_up(result, shards, files.count);
    for (size_t i = 0; i < files.count; i++)
        free_shard(&shards[i].part);
    free(shards);
    free_words(&files);
    return !why->status;
}

#include "sweep/check_sweep.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "suite/check_source.h"
#include "support/digest.h"
#include "support/progress.h"
#include "support/tool.h"
#include "support/version.h"
#include "sweep/caveats.h"
#include "user/function.h"

static const double seconds_between_saves = 1;

text build_of(const device_choice *device) {
    digest program = {0};
    digest_file(&program, own_executable());
    text build = {0};
    text_addf(&build, "%s-%s", fpcosim_version, digest_text(program).chars);
    if (device->type->fingerprint)
        text_addf(&build, "-%s", device->type->fingerprint(device).chars);
    if (device->netlist_path)
        text_add(&build, "-netlist");
    return build;
}

shard whole_sweep(const verdict *result, const sweep *job) {
    const device_choice *device = &result->asked.device;
    shard whole = {.job = print_sweep(job), .device = result->device_name, .total = job->count};
    if (unit_of(job->op) == UNIT_APU && device->timing == FPM_AM9511_ORIGINAL)
        text_add(&whole.job, ORIGINAL_TIMING);
    whole.build = build_of(device);
    whole.function = declaration_of(job->op);
    return part_of(&whole, 1, 1);
}

path_name results_folder(const sharding *split, const shard *whole, const char *kind) {
    digest identity = {0};
    digest_string(&identity, whole->job.chars);
    digest_string(&identity, whole->device.chars);
    digest_string(&identity, whole->build.chars);
    path_name folder;
    if (split->folder)
        snprintf(folder.chars, sizeof folder.chars, "%s", split->folder);
    else
        snprintf(folder.chars, sizeof folder.chars, "fpcosim-%s-%s", kind,
                 digest_text(identity).chars);
    return folder;
}

bool load_progress(const char *folder, shard *part, problem *why) {
    const path_name path = shard_path(folder, part, ".json");
    shard stored = {0};
    if (access(path.chars, F_OK))
        return true;
    if (!read_shard(path.chars, &stored, why) || !is_kin(&stored, path.chars, part, why)) {
        problem_append(why, "; delete it, or give --results another folder");
        free_shard(&stored);
        return false;
    }
    /* After a mismatch it starts again, and so gives the whole report again. */
    if (!stored.failed && stored.first == part->first && stored.count == part->count) {
        part->passed = stored.passed;
        part->skipped = stored.skipped;
        part->waived = stored.waived;
        part->caveats = json_incref(stored.caveats);
    }
    free_shard(&stored);
    return true;
}

typedef struct {
    const verdict *result;
    uint32_t op;
    shard part;
    tally errors; /* only the largest of this shard, and its waivers' counts, in any of its runs */
    path_name folder;
    bool kept; /* false if the file is only there to resume from */
    vector_counts resumed_at;
    uint64_t resumed_waivers[MAX_WAIVERS];
    double saved_at;
    problem why;
} progress_file;

static bool save(progress_file *file) {
    file->saved_at = seconds_now();
    file->part.caveats = caveats_of(file->result, &file->errors);
    /* The verdict gets this run's only at its end, so a kill loses them. */
    const error_list *measured =
        file->errors.errors.count ? &file->errors.errors : &file->result->details.errors;
    if (measured->count)
        json_object_set_new(file->part.caveats, "errors", errors_json(measured, file->op));
    const bool saved = make_folder(file->folder.chars, &file->why) &&
                       write_shard(shard_path(file->folder.chars, &file->part, ".json").chars,
                                   &file->part, &file->why);
    free_shard(&file->part);
    return saved;
}

static void note_batch(void *context, const batch *steps, const outcome *checked) {
    tally_largest_error(&((progress_file *)context)->errors, steps, checked);
}

static void note_progress(void *context, const tally *in_a_row) {
    progress_file *file = context;
    file->part.passed = file->resumed_at.passed + in_a_row->all.passed;
    file->part.skipped = file->resumed_at.skipped + in_a_row->all.skipped;
    file->part.waived = file->resumed_at.waived + in_a_row->all.waived;
    for (size_t i = 0; i < file->result->waivers.count; i++)
        file->errors.by_waiver[i] = file->resumed_waivers[i] + in_a_row->by_waiver[i];
    if (seconds_now() - file->saved_at >= seconds_between_saves)
        save(file);
}

static void finish(verdict *result, progress_file *file, uint64_t skipped, bool complete) {
    const suite *current = result->current;
    const path_name path = shard_path(file->folder.chars, &file->part, ".json");
    if (current->failed) {
        file->part.passed = current->passed;
        file->part.skipped = skipped;
        file->part.waived = current->waived;
        file->part.failed = current->failed;
        const char *line = strstr(current->failures + strlen(current->name), ": ") + 2;
        const size_t length = strcspn(line, "\n"), most = MAX_TEXT_BYTES - strlen("...");
        text_addf(&file->part.failure, "%.*s%s", (int)(length < most ? length : most), line,
                  length > most ? "..." : "");
    }
    if (complete && !file->kept) {
        unlink(path.chars);
        rmdir(file->folder.chars);
    } else if (save(file)) {
        if (!result->why.status || file->part.passed)
            fprintf(result->out, complete ? "Result in %s\n" : "The same command resumes from %s\n",
                    path.chars);
    } else if (!result->why.status) {
        result->why = file->why;
    }
}

bool check_sweep(verdict *result, const sweep *job, const sharding *split) {
    problem *why = &result->why;
    if (split->parts > job->count)
        return bad_input(why, "%" PRIu64 " vectors cannot be split into %" PRIu64 " shards",
                         job->count, split->parts);
    /* Stored progress must not stand in for a board that has gone. */
    unsigned units;
    if (!find_units(&result->asked.device, &units, why))
        return false;
    const shard whole = whole_sweep(result, job);
    progress_file file = {.result = result,
                          .op = job->op,
                          .part =
                              split->parts ? part_of(&whole, split->index, split->parts) : whole,
                          .folder = results_folder(split, &whole, "sweep"),
                          .kept = split->parts || split->folder,
                          .saved_at = seconds_now()};
    if (!load_progress(file.folder.chars, &file.part, why))
        return false;
    recall_caveats(file.part.caveats, &file.errors);
    add_waivers_of_json(&result->waivers, file.errors.by_waiver, waivers_in(file.part.caveats),
                        why);
    memcpy(file.resumed_waivers, file.errors.by_waiver, sizeof file.resumed_waivers);
    file.errors.all.waived = file.part.waived;
    free_shard(&file.part);
    if (file.kept && !save(&file)) {
        *why = file.why;
        return false;
    }
    const shard *part = &file.part;
    file.resumed_at =
        (vector_counts){.passed = part->passed, .skipped = part->skipped, .waived = part->waived};
    const uint64_t done = part->passed + part->skipped + part->waived;
    fprintf(result->out, "Sweeping %" PRIu64 " vectors on %s", part->count, whole.device.chars);
    if (part->passed)
        fprintf(result->out, ", of which %" PRIu64 " passed in an earlier run", part->passed);
    fputs("\n", result->out);
    fflush(result->out);

    begin_suite(result, whole.job.chars);
    if (result->asked.device.netlist_path)
        add_remark(result, "that ran on its netlist, where timing is not checked");
    count_vectors(result, part->passed, 0);
    result->current->waived = part->waived;
    count_elsewhere(result, job->op, file.resumed_at);
    add_tally(&result->details, NULL, &file.errors);
    free_errors(&file.errors.errors);
    const uint64_t skipped_before = result->details.all.skipped;
    result->details.all.skipped += part->skipped;
    uint64_t before[MAX_WAIVERS];
    memcpy(before, result->details.by_waiver, sizeof before);
    source *vectors = open_sweep(job, result->asked.device.contract ? UNIT_NONE : unit_of(job->op),
                                 part->first + done, part->count - done);
    const observer watching = {.see = note_batch, .advance = note_progress, .context = &file};
    const bool going = !vectors->count || check_source(result, vectors, &watching);
    vectors->close(vectors);
    for (size_t i = 0; i < result->waivers.count && result->current->failed; i++)
        file.errors.by_waiver[i] =
            file.resumed_waivers[i] + result->details.by_waiver[i] - before[i];
    end_suite(result);
    finish(result, &file, result->details.all.skipped - skipped_before,
           going || (why->status && !part->passed));
    return going && !why->status;
}

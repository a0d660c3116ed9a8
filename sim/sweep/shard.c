#include "sweep/shard.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <unistd.h>

#include "sweep/caveats.h"
#include "sweep/proof_shard.h"
#include "sweep/sweep.h"
#include "user/function.h"

enum { SHARD_FORMAT = 1 };

static uint64_t start_of_part(uint64_t total, uint64_t before, uint64_t parts) {
    return (uint64_t)((wide)total * before / parts);
}

shard part_of(const shard *whole, uint64_t index, uint64_t parts) {
    const uint64_t first = start_of_part(whole->total, index - 1, parts);
    return (shard){.job = whole->job,
                   .device = whole->device,
                   .build = whole->build,
                   .function = whole->function,
                   .total = whole->total,
                   .index = index,
                   .parts = parts,
                   .first = first,
                   .count = start_of_part(whole->total, index, parts) - first};
}

path_name shard_path(const char *folder, const shard *part, const char *ending) {
    path_name path;
    snprintf(path.chars, sizeof path.chars, "%s/shard-%" PRIu64 "-of-%" PRIu64 "%s", folder,
             part->index, part->parts, ending);
    return path;
}

bool write_shard(const char *path, const shard *part, problem *why) {
    char draft[sizeof(path_name) + 32];
    snprintf(draft, sizeof draft, "%s.%d.part", path, (int)getpid());
    FILE *file = create_file(draft, why);
    if (!file)
        return false;
    json_t *root = json_pack("{si ss ss ss sI sI sI sI sI sI sI ss}", "format", SHARD_FORMAT, "job",
                             part->job.chars, "dut", part->device.chars, "build", part->build.chars,
                             "total", (json_int_t)part->total, "shard", (json_int_t)part->index,
                             "of", (json_int_t)part->parts, "first", (json_int_t)part->first,
                             "count", (json_int_t)part->count, "passed", (json_int_t)part->passed,
                             "failed", (json_int_t)part->failed, "failure", part->failure.chars);
    if (part->skipped)
        json_object_set_new(root, "skipped", json_integer((json_int_t)part->skipped));
    if (part->waived)
        json_object_set_new(root, "waived", json_integer((json_int_t)part->waived));
    json_object_set_new(root, "function", json_string(part->function));
    json_object_set(root, "caveats", part->caveats);
    json_object_set(root, "proof", part->proof);
    const bool stored = !json_dumpf(root, file, JSON_INDENT(2)) && fputc('\n', file) != EOF &&
                        !fflush(file) && !fsync(fileno(file));
    json_decref(root);
    if (close_file(file, draft, why) && stored && !rename(draft, path))
        return true;
    tool_failed(why, "cannot write %s: %s", path, strerror(errno));
    unlink(draft);
    return false;
}

/* So that its job can be read. One that this run has already stays as it is, and the builds then
 * tell whether they are the same. */
static void recall_function(const json_t *declared) {
    if (json_is_string(declared))
        declare_function(json_string_value(declared), (dialect){0}, NULL, &(problem){0});
}

static bool unpack_shard(json_t *root, shard *part, json_error_t *error) {
    const char *job, *device, *build, *failure;
    json_int_t total, index, parts, first, count, passed, failed, skipped = 0, waived = 0;
    if (json_unpack_ex(root, error, 0, "{ss ss ss sI sI sI sI sI sI sI ss s?I s?I}", "job", &job,
                       "dut", &device, "build", &build, "total", &total, "shard", &index, "of",
                       &parts, "first", &first, "count", &count, "passed", &passed, "failed",
                       &failed, "failure", &failure, "skipped", &skipped, "waived", &waived))
        return false;
    *part = (shard){.total = (uint64_t)total,
                    .index = (uint64_t)index,
                    .parts = (uint64_t)parts,
                    .first = (uint64_t)first,
                    .count = (uint64_t)count,
                    .passed = (uint64_t)passed,
                    .failed = (uint64_t)failed,
                    .skipped = (uint64_t)skipped,
                    .waived = (uint64_t)waived};
    recall_function(json_object_get(root, "function"));
    part->caveats = json_incref(json_object_get(root, "caveats"));
    if (part->caveats && !check_caveats(part->caveats, error))
        return false;
    part->proof = json_incref(json_object_get(root, "proof"));
    if (part->proof && !check_proof(part->proof, error))
        return false;
    snprintf(error->text, sizeof error->text, "a text in it is longer than %d bytes",
             MAX_TEXT_BYTES);
    if (strlen(job) > MAX_TEXT_BYTES || strlen(device) > MAX_TEXT_BYTES ||
        strlen(build) > MAX_TEXT_BYTES || strlen(failure) > MAX_TEXT_BYTES)
        return false;
    text_add(&part->job, job);
    text_add(&part->device, device);
    text_add(&part->build, build);
    text_add(&part->failure, failure);
    snprintf(error->text, sizeof error->text, "its counts do not add up");
    return (total | first | count | passed | failed | skipped | waived) >= 0 && index >= 1 &&
           index <= parts && (failed || !*failure) &&
           (wide)part->passed + part->failed + part->skipped + part->waived <= part->count &&
           (!waived || json_array_size(waivers_in(part->caveats)));
}

/* The job fixes the total, and that with the shard's number fixes its part. */
static bool fits_its_job(const shard *part, const char *path, problem *why) {
    if (part->proof)
        return (!strcmp(part->job.chars, proof_job(part->parts).chars) &&
                part->total == part->parts && part->first == part->index - 1 && part->count == 1) ||
               bad_input(why, "%s is not shard %" PRIu64 " of a %s", path, part->index,
                         proof_job(part->parts).chars);
    text name = part->job;
    char *timing = strstr(name.chars, ORIGINAL_TIMING);
    if (timing)
        *timing = '\0';
    sweep job;
    problem cause = {0};
    if (!parse_sweep(name.chars, (dialect){0}, &job, &cause))
        return bad_input(why, "%s is not a shard's result: its job is no sweep: %s", path,
                         cause.text);
    if (job.count != part->total)
        return bad_input(why,
                         "%s gives a total of %" PRIu64 ", but its job has %" PRIu64 " vectors",
                         path, part->total, job.count);
    const shard due = part_of(part, part->index, part->parts);
    return (due.first == part->first && due.count == part->count) ||
           bad_input(why, "%s has other vectors than shard %" PRIu64 " of %" PRIu64 " of its job",
                     path, part->index, part->parts);
}

bool read_shard(const char *path, shard *part, problem *why) {
    json_error_t error;
    json_t *root = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    const json_int_t format = json_integer_value(json_object_get(root, "format"));
    const bool valid = root && format <= SHARD_FORMAT && unpack_shard(root, part, &error);
    json_decref(root);
    if (format > SHARD_FORMAT)
        return bad_input(why, "%s has shard format %lld; a newer fpcosim wrote it", path, format);
    return valid ? fits_its_job(part, path, why)
                 : bad_input(why, "%s is not a shard's result: %s", path, error.text);
}

void free_shard(shard *part) {
    json_decref(part->caveats);
    json_decref(part->proof);
    part->caveats = part->proof = NULL;
}

bool is_kin(const shard *found, const char *path, const shard *wanted, problem *why) {
    const struct {
        const char *what, *found, *wanted;
    } fields[] = {{"job", found->job.chars, wanted->job.chars},
                  {"device", found->device.chars, wanted->device.chars},
                  {"build", found->build.chars, wanted->build.chars}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (strcmp(fields[i].found, fields[i].wanted) != 0)
            return bad_input(why, "%s is from another %s: '%s', not '%s'", path, fields[i].what,
                             fields[i].found, fields[i].wanted);
    return true;
}

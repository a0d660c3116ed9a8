#include "sweep/slurm.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/interrupt.h"
#include "sweep/merge.h"

/* Slurm's default MaxArraySize, 1001, allows tasks up to this number. */
enum { USUAL_ARRAY_TASKS = 1000, SHOWN_LOGS = 3 };

static path_name in_folder(const char *folder, const char *name) {
    path_name path;
    snprintf(path.chars, sizeof path.chars, "%s%.*s/%s", *folder == '-' ? "./" : "",
             PATH_MAX - NAME_MAX, folder, name);
    return path;
}

static size_t tasks_in_an_array(const char *folder) {
    const path_name log = in_folder(folder, "slurm-config.txt");
    run_tool(&(word_vector){(char *[]){"scontrol", "show", "config", NULL}, 3}, log.chars,
             &(problem){0});
    long size = 0;
    FILE *config = fopen(log.chars, "r");
    for (char line[256]; config && fgets(line, sizeof line, config);)
        if (!fnmatch("MaxArraySize *=*", line, 0))
            size = strtol(strchr(line, '=') + 1, NULL, 10);
    if (config)
        fclose(config);
    unlink(log.chars);
    return size > 1 ? (size_t)size - 1 : USUAL_ARRAY_TASKS;
}

/* Task N runs the user's command on the Nth of `shards`. With --shard it runs where it is. */
static bool write_job_script(const char *path, const char *folder, slurm_request asked,
                             word_vector shards, problem *why) {
    FILE *script = create_file(path, why);
    if (!script)
        return false;
    fputs("#!/bin/sh\nset --", script);
    for (size_t i = 0; i < shards.count; i++)
        fprintf(script, " %s", shards.words[i]);
    fputs("\nshift $((SLURM_ARRAY_TASK_ID - 1))\nfolder=", script);
    print_shell_word(script, folder);
    fputs("\nexec ", script);
    print_shell_word(script, own_executable());
    for (size_t i = 0; i < asked.command->count; i++) {
        fputc(' ', script);
        print_shell_word(script, asked.command->words[i]);
    }
    fprintf(script,
            " --shard \"$1/%" PRIu64 "\" --results \"$folder\" \\\n"
            "    --jobs \"${SLURM_CPUS_PER_TASK:-1}\" >\"$folder/shard-$1-of-%" PRIu64
            ".log\" 2>&1\n",
            asked.shards, asked.shards);
    return close_file(script, path, why);
}

/* Where Slurm writes of a time limit or a failed node. It reads % and \ in the name as marks, and
 * once it has seen a \ it leaves each % alone. */
static void add_output_option(word_vector *command, const char *folder) {
    const char mark = strchr(folder, '\\') ? '\\' : '%';
    char escaped[2 * sizeof(path_name)], *end = escaped;
    for (; *folder; *end++ = *folder++)
        if (*folder == mark)
            *end++ = mark;
    add_word(command, "--output=%.*s/slurm-%%A_%%a.log", (int)(end - escaped), escaped);
    add_word(command, "--open-mode=append");
}

static void run_array(verdict *result, const char *folder, slurm_request asked,
                      word_vector shards) {
    const path_name script = in_folder(folder, "job.sh");
    word_vector command = {0};
    add_word(&command, "sbatch");
    add_word(&command, "--wait");
    add_word(&command, "--job-name=fpcosim");
    add_output_option(&command, folder);
    add_word(&command, "--array=1-%zu", shards.count);
    for (size_t i = 0; i < asked.sbatch_options->count; i++)
        add_word(&command, "%s", asked.sbatch_options->words[i]);
    add_word(&command, "%s", script.chars);
    fputs("Running shards ", result->out);
    for (size_t i = 0; i < shards.count; i++)
        fprintf(result->out, "%s%s", i ? "," : "", shards.words[i]);
    fprintf(result->out, " of %" PRIu64 " on %s; their logs go to %s\n", asked.shards,
            result->device_name.chars, folder);
    if (write_job_script(script.chars, folder, asked, shards, &result->why))
        run_tool(&command, NULL, &result->why);
    if (interrupted())
        notify_user("The job array runs on; scancel stops it.");
    free_words(&command);
}

/* One after another, as a cluster also limits how many jobs it holds. */
static void run_arrays(verdict *result, const char *folder, slurm_request asked,
                       word_vector shards) {
    const size_t most = tasks_in_an_array(folder);
    for (size_t done = 0; done < shards.count && !result->why.status && !interrupted();
         done += most) {
        const size_t left = shards.count - done;
        run_array(result, folder, asked,
                  (word_vector){shards.words + done, left < most ? left : most});
    }
}

static int is_slurm_log(const struct dirent *entry) {
    return !fnmatch("slurm-*.log", entry->d_name, 0);
}

/* The logs in which Slurm has said something, the oldest first. */
static word_vector list_messages(const char *folder) {
    word_vector logs = {0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_slurm_log, versionsort);
    for (int i = 0; i < count; i++) {
        const path_name path = in_folder(folder, entries[i]->d_name);
        struct stat about;
        if (!stat(path.chars, &about) && about.st_size)
            add_word(&logs, "%s", path.chars);
        free(entries[i]);
    }
    free(entries);
    return logs;
}

static void append_messages(problem *why, const char *folder, size_t earlier) {
    word_vector logs = list_messages(folder);
    for (size_t i = earlier; i < logs.count && i < earlier + SHOWN_LOGS; i++) {
        problem_append(why, "\nSlurm wrote in %s:", logs.words[i]);
        append_log(why, logs.words[i]);
    }
    free_words(&logs);
}

/* Those that have not passed. Any from another job, device or build is refused. */
static word_vector open_shards(const shard *whole, const char *folder, uint64_t parts,
                               problem *why) {
    word_vector open = {0};
    for (uint64_t index = 1; index <= parts && !why->status; index++) {
        shard part = part_of(whole, index, parts);
        if (load_progress(folder, &part, why) && !has_passed(&part))
            add_word(&open, "%" PRIu64, index);
        free_shard(&part);
    }
    return open;
}

bool merge_from_slurm(verdict *result, const shard *whole, const char *folder,
                      slurm_request asked) {
    problem *why = &result->why;
    word_vector old_messages = list_messages(folder);
    word_vector open = open_shards(whole, folder, asked.shards, why);
    if (open.count && !why->status && make_folder(folder, why))
        run_arrays(result, folder, asked, open);
    free_words(&open);
    /* The design may have been edited while they waited. */
    open = open_shards(whole, folder, asked.shards, why);
    if (!why->status && !interrupted() && !merge_shards(result, (char *[]){(char *)folder}, 1)) {
        why->status = EXIT_TOOL_FAILED;
        append_messages(why, folder, old_messages.count);
        problem_append(why, "\nThe same command submits only the shards that have not passed.");
    }
    free_words(&open);
    free_words(&old_messages);
    return !why->status && !interrupted();
}

void run_on_slurm(verdict *result, const sweep *job, const sharding *split, slurm_request asked) {
    const shard whole = whole_sweep(result, job);
    const uint64_t skipped_before = result->details.all.skipped;
    if (asked.shards > job->count)
        bad_input(&result->why, "--slurm %" PRIu64 " is more shards than the sweep has vectors",
                  asked.shards);
    else if (merge_from_slurm(result, &whole, results_folder(split, &whole, "sweep").chars, asked))
        count_elsewhere(result, job->op,
                        (vector_counts){.passed = result->current->passed,
                                        .failed = result->current->failed,
                                        .skipped = result->details.all.skipped - skipped_before});
}

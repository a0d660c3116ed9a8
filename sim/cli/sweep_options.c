#include "cli/sweep_options.h"

#include <stdlib.h>
#include <string.h>

#include "support/digits.h"
#include "sweep/slurm.h"

enum { MAX_SHARDS = 1000000, MAX_SLURM_SHARDS = 10000 };

static bool take_shard(void *context, const char *word, problem *why) {
    sharding *split = &((sweep_choice *)context)->split;
    const char *slash = strchr(word, '/');
    if (!slash)
        return bad_input(why, "--shard must be I/N, such as 1/8, not '%.60s'", word);
    char *index = require_memory(strndup(word, (size_t)(slash - word)));
    const bool is_valid =
        parse_count(slash + 1, "N in --shard I/N", 1, MAX_SHARDS, &split->parts, why) &&
        parse_count(index, "I in --shard I/N", 1, split->parts, &split->index, why);
    free(index);
    return is_valid;
}

static bool take_results(void *context, const char *folder, problem *why) {
    (void)why;
    ((sweep_choice *)context)->split.folder = folder;
    return true;
}

static bool take_slurm(void *context, const char *word, problem *why) {
    return parse_count(word, "--slurm", 1, MAX_SLURM_SHARDS,
                       &((sweep_choice *)context)->slurm_shards, why);
}

static bool take_sbatch(void *context, const char *option, problem *why) {
    (void)why;
    add_word(&((sweep_choice *)context)->sbatch_options, "%s%s", *option == '-' ? "" : "--",
             option);
    return true;
}

const option_entry sweep_options[] = {
    {"shard", 0, "I/N", "Run only part I of N, from 1, and keep its result", take_shard},
    {"results", 0, "FOLDER", "Where progress and results are kept", take_results},
    {"slurm", 0, "N", "Run N shards as a Slurm job array, and merge them", take_slurm},
    {"sbatch", 0, "NAME=VALUE", "An option for sbatch, such as partition=long", take_sbatch},
    {0},
};

sweep_choice default_sweep_choice(int argc, char **argv) {
    sweep_choice choice = {0};
    for (int i = 0; i < argc; i++)
        add_word(&choice.command, "%s", argv[i]);
    return choice;
}

void free_sweep_choice(sweep_choice *choice) {
    free_words(&choice->sbatch_options);
    free_words(&choice->command);
}

void run_sweep(verdict *result, const sweep *job, const sweep_choice *choice) {
    result->may_miss_operations = true;
    if (choice->sbatch_options.count && !choice->slurm_shards)
        bad_input(&result->why, "--sbatch goes with --slurm N");
    else if (choice->slurm_shards && !choice->split.parts)
        run_on_slurm(
            result, job, &choice->split,
            (slurm_request){choice->slurm_shards, &choice->sbatch_options, &choice->command});
    else
        check_sweep(result, job, &choice->split);
}

void adapt_to_slurm_task(settings *asked, const sweep_choice *choice) {
    static path_name wave;
    const sharding *split = &choice->split;
    if (!choice->slurm_shards || !split->parts || !split->folder)
        return;
    wave =
        shard_path(split->folder, &(shard){.index = split->index, .parts = split->parts}, ".fst");
    asked->mismatch_wave = wave.chars;
    asked->wave = asked->json = asked->junit = asked->html = NULL;
}

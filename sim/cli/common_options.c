#include "cli/common_options.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "stimulus/generated.h"
#include "support/digits.h"
#include "support/suggest.h"
#include "vector/elf_nan.h"
#include "vector/testfloat.h"

enum { MAX_JOBS = 1024 };
static const uint64_t max_count = 1000000000000000000;

settings default_settings(const char *program, const char *command) {
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
    return (settings){.program = program,
                      .command = command,
                      .device = {.type = &rtl_device, .or_model = true},
                      .dialect = {.mips = FPM_MIPS_LEGACY},
                      .jobs = (unsigned)cores,
                      .seed = DEFAULT_SEED,
                      .mismatch_wave = "fpcosim-mismatch.fst"};
}

bool take_device(void *context, const char *name, problem *why) {
    device_choice *device = &((settings *)context)->device;
    device->or_model = false;
    return choose_device(name, device, why);
}

static bool take_timing(void *context, const char *name, problem *why) {
    static const char *const names[] = {
        [FPM_AM9511_FAST] = "fast", [FPM_AM9511_ORIGINAL] = "original"};
    const int timing = require_name(why, "timing", name, names, COUNT_OF(names));
    ((settings *)context)->device.timing = (fpm_am9511_timing)timing;
    return timing >= 0;
}

const option_entry device_options[] = {
    {"dut", 0, "DEVICE",
     "What to check: rtl (the default), model, serial:PORT,\nor gates, which has no APU",
     take_device},
    {0},
};

const option_entry timing_options[] = {
    {"timing", 0, "TIMING", "The APU's: fast (the default) or original", take_timing},
    {0},
};

static bool take_wave(void *context, const char *path, problem *why) {
    (void)why;
    ((settings *)context)->wave = path;
    return true;
}

static bool take_json(void *context, const char *path, problem *why) {
    (void)why;
    ((settings *)context)->json = path;
    return true;
}

static bool take_junit(void *context, const char *path, problem *why) {
    (void)why;
    ((settings *)context)->junit = path;
    return true;
}

static bool take_html(void *context, const char *path, problem *why) {
    (void)why;
    ((settings *)context)->html = path;
    return true;
}

const option_entry report_options[] = {
    {"wave", 0, "FILE", "Where the FST waveform goes", take_wave},
    {"json", 0, "FILE", "Write the verdict as JSON", take_json},
    {"junit", 0, "FILE", "Write the verdict as JUnit XML", take_junit},
    {"html", 0, "FILE", "Write the verdict as a web page", take_html},
    {0},
};

const option_entry *const file_report_options = report_options + 1;

static bool take_jobs(void *context, const char *word, problem *why) {
    uint64_t jobs;
    const bool valid = parse_count(word, "--jobs", 1, MAX_JOBS, &jobs, why);
    ((settings *)context)->jobs = (unsigned)jobs;
    return valid;
}

const option_entry jobs_options[] = {
    {"jobs", 'j', "N", "The most threads to use (default: all cores)", take_jobs},
    {0},
};

static bool take_nan(void *context, const char *name, problem *why) {
    static const char *const names[] = {"legacy", "2008"};
    const int encoding = find_name(name, names, COUNT_OF(names));
    settings *asked = context;
    asked->dialect.mips = encoding ? FPM_MIPS_2008 : FPM_MIPS_LEGACY;
    asked->nan_file = encoding < 0 ? name : NULL;
    return encoding >= 0 || read_elf_nan(name, &asked->dialect.mips, why);
}

const option_entry dialect_options[] = {
    {"nan", 0, "ENCODING", "What mips means: legacy (default), 2008 or an ELF file", take_nan},
    {0},
};

const option_entry shown_nan_options[] = {
    {"nan", 0, "ENCODING",
     "How nan and snan are encoded: 2008 (the default),\nlegacy, or as a MIPS ELF file was built",
     take_nan},
    {0},
};

static bool take_testfloat(void *context, const char *words, problem *why) {
    (void)why;
    ((testfloat_choice *)context)->operation = words;
    return true;
}

static bool take_exact(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((testfloat_choice *)context)->exact = true;
    return true;
}

const option_entry testfloat_options[] = {
    {"testfloat", 0, "OP", "Lines are TestFloat's, for this 'PROFILE OP [ROUND]'", take_testfloat},
    {"exact", 0, NULL, "As TestFloat's -exact", take_exact},
    {0},
};

bool apply_testfloat(testfloat_choice chosen, dialect *words, problem *why) {
    if (!chosen.operation)
        return !chosen.exact || bad_input(why, "--exact goes with --testfloat");
    words->testfloat = true;
    words->testfloat_exact = chosen.exact;
    char *spelt = require_memory(strdup(chosen.operation));
    const bool is_known = parse_operation(spelt, *words, &words->testfloat_op, why);
    free(spelt);
    if (!is_known || !suits_testfloat(words->testfloat_op, why))
        return false;
    words->testfloat_op = testfloat_operation(words->testfloat_op, chosen.exact);
    return true;
}

static bool take_count(void *context, const char *word, problem *why) {
    return parse_count(word, "--count", 1, max_count, &((stimulus_choice *)context)->count, why);
}

static bool take_seed(void *context, const char *word, problem *why) {
    return parse_count(word, "--seed", 0, UINT64_MAX, &((stimulus_choice *)context)->seed, why);
}

static bool take_keep_going(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((settings *)context)->keep_going = true;
    return true;
}

const option_entry stimulus_options[] = {
    {"count", 0, "N", "How many vectors", take_count},
    {"seed", 0, "S", "Picks the random vectors (default: 1)", take_seed},
    {0},
};

const option_entry keep_going_options[] = {
    {"keep-going", 0, NULL, "Count every failure; do not stop soon after the first",
     take_keep_going},
    {0},
};

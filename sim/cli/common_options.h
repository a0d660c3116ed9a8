/* The options that several commands share. Each table's context is a `settings`. */
#ifndef CLI_COMMON_OPTIONS_H
#define CLI_COMMON_OPTIONS_H

#include "cli/options.h"
#include "report/settings.h"

extern const option_entry device_options[];           /* --dut */
extern const option_entry timing_options[];           /* --timing */
extern const option_entry report_options[];           /* --wave, --json, --junit, --html */
extern const option_entry *const file_report_options; /* the same without --wave */
extern const option_entry jobs_options[];             /* --jobs */
extern const option_entry keep_going_options[];
extern const option_entry dialect_options[];   /* --nan */
extern const option_entry shown_nan_options[]; /* the same, as `show` means it */

/* For a command whose --dut has other devices, or another default. */
bool take_device(void *context, const char *name, problem *why);

/* --testfloat and --exact, with this context. */
typedef struct {
    const char *operation;
    bool exact;
} testfloat_choice;
extern const option_entry testfloat_options[];
bool apply_testfloat(testfloat_choice chosen, dialect *words, problem *why);

settings default_settings(const char *program, const char *command);

/* --count and --seed, with this context. */
typedef struct {
    uint64_t count; /* 0 for the command's default */
    uint64_t seed;
} stimulus_choice;
extern const option_entry stimulus_options[];
enum { DEFAULT_SEED = 1 };

#endif

/* What a command was asked to do. */
#ifndef REPORT_SETTINGS_H
#define REPORT_SETTINGS_H

#include "dut/device.h"
#include "support/tool.h"
#include "vector/line.h"

typedef struct {
    const char *program, *command;  /* as typed, for the replay command and the reports */
    const word_vector *replay;      /* the words before a file that replay it; NULL for `diff` */
    const word_vector *model_words; /* for `diff`: those that name the user's model, or NULL */
    device_choice device;
    dialect dialect;
    unsigned jobs;
    uint64_t seed;
    const char *wave, *json, *junit, *html; /* paths, or NULL */
    const char *save;                       /* for the vectors of --grade, or NULL */
    const char *mismatch_wave;              /* where the waveform goes without --wave */
    char *const *inputs;                    /* the files to be read, which no output may replace */
    size_t input_count;
    const char *nan_file; /* the ELF file of --nan, or NULL */
    bool
        lines_need_a_check; /* one that meets neither a device nor an expected value is unchecked */
    bool may_check_nothing; /* the command has a use even then, and itself says so */
    bool coverage;          /* in the summary too, and not just on the page */
    bool keep_going;        /* past the first failing batch of generated vectors */
} settings;

static inline bool writes_reports(const settings *asked) {
    return asked->json || asked->junit || asked->html;
}

#endif

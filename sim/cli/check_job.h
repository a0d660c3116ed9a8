/* What `fpcosim check` was asked, and the engines that it sets to work. */
#ifndef CLI_CHECK_JOB_H
#define CLI_CHECK_JOB_H

#include "board/board.h"
#include "cli/common_options.h"
#include "cli/design_options.h"
#include "cli/software_options.h"
#include "cli/sweep_options.h"
#include "formal/grading.h"
#include "formal/parts.h"
#include "vhdl/check.h"

typedef struct {
    settings asked;
    design_choice named;
    software_request code;
    stimulus_choice stimulus;
    sweep_choice split;
    word_vector files;
    word_vector board_replay;
    const char *sweep, *wrapper_copy, *device_word;
    bool prove, grade, locate, no_netlist, on_gates;
    uint64_t seconds; /* 0 unless --timeout is given */
    proof_plan proof;
    design_grading grading;
    user_design design;
    vhdl_check vhdl;
    user_board board;
} check_job;

/* The command line is read even after a bad binding, so that its reports are replaced. */
void read_check_job(check_job *job, int argc, char **argv, problem *why);

bool checks_software(const check_job *job);
void free_check_job(check_job *job);

#endif

#include "software/software.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "lockstep/sequence.h"
#include "operation/model.h"
#include "report/replay.h"
#include "stimulus/skip.h"
#include "vector/print.h"

bool is_asked(const software *code, const step *line) {
    if (!is_vector(line->op))
        return false;
    const unsigned classes = find_checked_op(code->contract, line->op)->skipped;
    answer right;
    if (classes)
        ask_model(line, &right);
    return !classes || !is_skipped(classes, line, &right);
}

bool name_vector(const step *line, problem *why) {
    problem_append(why, " the vector\n  %s", print_step(*line).chars);
    return false;
}

/* The device asks this again when it fails. */
bool fails_alone(const software *code, const step *line) {
    static _Thread_local bool is_trying;
    if (is_trying)
        return false;
    const device_choice choice = {.type = &code->type, .contract = code->contract};
    step_list alone = {0};
    append_step_at(&alone, line);
    is_trying = true;
    const bool ran = try_sequence(&choice, UNIT_NONE, &alone, NULL, &(problem){0}).ran;
    is_trying = false;
    free(alone.steps);
    return !ran;
}

bool name_with_replay(const software *code, const step *line, problem *why) {
    long_text lines = {0};
    long_text_add(&lines, "%s\n", print_step(*line).chars);
    char *replay = save_replay(code->result, lines.chars, ".fault.replay");
    name_vector(line, why);
    if (replay)
        problem_append(why, "\nReplay:\n  %s", replay);
    free(replay);
    free_long_text(&lines);
    return false;
}

text describe_end(int status) {
    text deed = {0};
    if (WIFSIGNALED(status))
        text_addf(&deed, "crashes (%s)", strsignal(WTERMSIG(status)));
    else
        text_addf(&deed, "exits with status %d", WEXITSTATUS(status));
    return deed;
}

bool give_up_waiting(problem *why) {
    tool_failed(why, "interrupted");
    why->status = EXIT_INTERRUPTED;
    return false;
}

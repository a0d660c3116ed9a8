#include "software/software.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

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

bool name_vector(const software *code, const step *line, bool can_replay, problem *why) {
    long_text vector = {0};
    long_text_add(&vector, "%s\n", print_step(*line).chars);
    problem_append(why, " the vector\n  %.*s", (int)vector.length - 1, vector.chars);
    char *replay = can_replay ? save_replay(code->result, vector.chars, ".fault.replay") : NULL;
    if (replay)
        problem_append(why, "\nReplay:\n  %s", replay);
    free(replay);
    free_long_text(&vector);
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

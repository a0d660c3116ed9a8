#include "suite/history.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>

static bool file_failed(problem *why) {
    return tool_failed(why, "cannot keep the lines so far in a temporary file: %s",
                       strerror(errno));
}

static void remember_apu(run_history *past, const checker *side_by_side, const batch *steps) {
    if (!past->apu_previous)
        past->apu_previous = allocate(sizeof *past->apu_previous);
    past->apu_previous->unit = UNIT_APU;
    past->apu_previous->count = 0;
    for (size_t i = 0; i < steps->count; i++) {
        step line;
        read_step(steps, i, &line);
        batch_add_words(past->apu_previous, line.op, line.operand);
    }
    past->apu_at_previous = past->apu_at_current;
    past->apu_at_current = *checker_apu(side_by_side);
}

/* Only the words that it has. */
static bool write_step(const step *line, FILE *file) {
    return fwrite_unlocked(line, offsetof(step, operand) + words_of(line->op) * sizeof(wide), 1,
                           file) == 1;
}

static bool read_back(step *line, FILE *file) {
    start_step(line, 0);
    return fread(line, offsetof(step, operand), 1, file) == 1 &&
           fread(line->operand, sizeof(wide), words_of(line->op), file) == words_of(line->op);
}

bool remember_batch(run_history *past, const checker *side_by_side, const batch *steps,
                    problem *why) {
    if (steps->unit == UNIT_APU) {
        remember_apu(past, side_by_side, steps);
        return true;
    }
    if (!past->file && (past->file = tmpfile()) == NULL)
        return file_failed(why);
    const bool is_closed = ends_batch(steps->count, true, steps->op[steps->count - 1]);
    for (size_t i = 0; i < steps->count + !is_closed; i++, past->count++) {
        step line;
        if (i < steps->count)
            read_step(steps, i, &line);
        else
            start_step(&line, op_of(STEP_PIPE_DRAIN));
        if (!write_step(&line, past->file))
            return file_failed(why);
    }
    return true;
}

static void restore_stack(step_list *steps, const fpm_am9511 *chip) {
    bool empty = chip->pointer == 0;
    for (size_t i = 0; i < FPM_AM9511_STACK_BYTES; i++)
        empty &= chip->stack[i] == 0;
    for (size_t i = 0; !empty && i < FPM_AM9511_STACK_BYTES + (size_t)chip->pointer; i++)
        append_step(steps, step_of(STEP_BUS_WRITE_DATA, chip->stack[i % FPM_AM9511_STACK_BYTES]));
}

step_list recall(run_history *past, const batch *current, problem *why) {
    step_list steps = {0};
    if (past->apu_previous) {
        restore_stack(&steps, &past->apu_at_previous);
        append_batch(&steps, past->apu_previous);
    }
    if (past->file) {
        step line;
        const bool rewound = !fseek(past->file, 0, SEEK_SET);
        while (rewound && read_back(&line, past->file))
            append_step_at(&steps, &line);
        if (steps.count != past->count)
            file_failed(why);
    }
    append_batch(&steps, current);
    return steps;
}

void forget(run_history *past) {
    if (past->file)
        fclose(past->file);
    free(past->apu_previous);
    *past = (run_history){0};
}

#include "report/replay.h"

#include <stdlib.h>

#include "operation/model.h"
#include "report/outputs.h"
#include "support/files.h"
#include "vector/print.h"

static void print_diff_words(FILE *out, const device_choice *device) {
    fputs("diff ", out);
    if (device->type != &rtl_device)
        fprintf(out, "--dut %s%s", device->type->name, device->argument ? ":" : " ");
    if (device->argument) {
        print_shell_word(out, device->argument);
        fputc(' ', out);
    }
    if (device->timing == FPM_AM9511_ORIGINAL)
        fputs("--timing original ", out);
}

/* `line` is piped in; without it the command reads `path`. */
static char *replay_command(const settings *asked, const char *line, const char *path) {
    char *command;
    size_t length;
    FILE *out = open_memstream(&command, &length);
    if (line) {
        fputs("echo ", out);
        print_shell_word(out, line);
        fputs(" | ", out);
    }
    print_shell_word(out, asked->program);
    fputc(' ', out);
    if (!asked->replay)
        print_diff_words(out, &asked->device);
    const word_vector *words = asked->replay ? asked->replay : asked->model_words;
    for (size_t i = 0; words && i < words->count; i++) {
        print_shell_word(out, words->words[i]);
        fputc(' ', out);
    }
    print_shell_word(out, line ? "-" : path);
    fclose(out);
    return command;
}

static bool print_apu_lines(void *out, const batch *steps, size_t first, const outcome *checked) {
    (void)first;
    for (size_t i = 0; i < steps->count; i++)
        fprintf(out, "%s\n", print_line(batch_step(steps, i), answer_at(&checked->model, i)).chars);
    return true;
}

char *lines_of(const step_list *steps, unit which, fpm_am9511_timing timing) {
    char *lines;
    size_t length;
    FILE *out = open_memstream(&lines, &length);
    if (which == UNIT_APU) {
        problem unused = {0};
        checker *model =
            checker_open(&(device_choice){.type = &model_device, .timing = timing}, which, &unused);
        visit_sequence(model, steps, print_apu_lines, out, &unused);
        checker_close(model);
    }
    for (size_t i = 0; which != UNIT_APU && i < steps->count; i++) {
        const step line = step_at(steps, i);
        fprintf(out, "%s\n",
                print_line(line, is_vector(line.op) ? model_answer(line) : answer_of(0, 0)).chars);
    }
    fclose(out);
    return lines;
}

const char *mismatch_wave_path(const settings *asked) {
    return asked->wave ? asked->wave : asked->mismatch_wave;
}

char *save_replay(verdict *result, const char *lines, const char *ending) {
    enum { LONGEST_ECHO = 1000 };
    const size_t first_length = strcspn(lines, "\n");
    if (first_length <= LONGEST_ECHO && (!lines[first_length] || !lines[first_length + 1])) {
        char *line = strndup(lines, first_length),
             *command = replay_command(&result->asked, line, NULL);
        free(line);
        return command;
    }
    path_name path;
    for (unsigned copy = 1; copy == 1 || is_input(&result->asked, path.chars); copy++) {
        text whole_ending = {0};
        text_addf(&whole_ending, "%s%.0u.vec", ending, copy == 1 ? 0 : copy);
        path = beside_wave(mismatch_wave_path(&result->asked), whole_ending.chars);
    }
    FILE *file = create_file(path.chars, &result->why);
    if (!file)
        return NULL;
    fputs(lines, file);
    return close_file(file, path.chars, &result->why)
               ? replay_command(&result->asked, NULL, path.chars)
               : NULL;
}

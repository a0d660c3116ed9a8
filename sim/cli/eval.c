#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "apu/line.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/model_options.h"
#include "explain/working.h"
#include "report/conclude.h"
#include "suite/check_file.h"
#include "support/reader.h"
#include "vector/print.h"
#include "vector/testfloat.h"

static const usage about = {
    .name = "fpcosim eval",
    .operands = "FILE... | WORD...",
    .description = "Checks like diff, and prints each line in canonical form with the device's\n"
                   "answer. Words make up one line. Reports go to standard error.",
    .examples = "  fpcosim eval maverick f32_cmp 1.0 nan\n"
                "  fpcosim eval x86 f64_to_i32 rtz -2.5\n"
                "  fpcosim eval --explain arm f32_mul rne 1e-20 1e-20\n"
                "  fpcosim eval --timing original --clocks apu SQRT 2.0\n"
                "  fpcosim eval inputs.vec > answers.vec\n"
                "  testfloat_gen f64 | fpcosim eval --testfloat 'x86 f64_to_f32' |\n"
                "      testfloat_ver f64_to_f32",
};

static bool shows_clocks, shows_working;

static void print_answered(const step *line, const answer *given) {
    fputs(print_line_at(line, given).chars, stdout);
    if (shows_clocks && kind_of(line->op) == STEP_APU)
        printf(" # %" PRIu32 " clocks", apu_clocks(*given));
    putchar('\n');
    if (shows_working)
        print_working(stdout, *line);
}

static void print_for_testfloat(const step *line, const answer *given) {
    puts(print_testfloat_line(line, given, false).chars);
}

static void print_for_exact_testfloat(const step *line, const answer *given) {
    puts(print_testfloat_line(line, given, true).chars);
}

static bool take_clocks(void *context, const char *none, problem *why) {
    (void)context, (void)none, (void)why;
    return shows_clocks = true;
}

static bool take_explain(void *context, const char *none, problem *why) {
    (void)context, (void)none, (void)why;
    return shows_working = true;
}

static const option_entry eval_options[] = {
    {"clocks", 0, NULL, "End each apu line with how long the chip was busy", take_clocks},
    {"explain", 0, NULL, "After each line, show how the model came to its answer", take_explain},
    {0},
};

/* No line is one word, and none starts with a word that has a dot or a slash. */
static bool are_files(operand_list operands) {
    const char *first = operands.words[0];
    if (strcspn(first, "./") < strcspn(first, " \t") ||
        (operands.count == 1 && !strpbrk(first, " \t")))
        return true;
    for (size_t i = 0; i < operands.count; i++)
        if (strcmp(operands.words[i], "-") != 0 && access(operands.words[i], F_OK))
            return false;
    return true;
}

static void check_words(verdict *result, operand_list words, line_listener *listen) {
    static const char name[] = "<command line>";
    char chars[MAX_LINE_BYTES + 1];
    vector_line line;
    if (!join_operands(words, chars, sizeof chars, &result->why) ||
        !parse_line(chars, result->asked.dialect, &line, &result->why) ||
        (!line.blank && !can_run_line(&result->asked.device, line.step.op, &result->why))) {
        problem_locate(&result->why, name, 1);
        return;
    }
    line_checker *lines = begin_lines(result, name, listen);
    if (!line.blank)
        add_line(lines, &line, 1);
    end_lines(lines);
}

int eval_main(const char *program, int argc, char **argv) {
    settings asked = default_settings(program, "eval");
    line_listener *listen = print_answered;
    testfloat_choice testfloat = {0};
    design_choice model = {0};
    const option_group groups[] = {
        {device_options, &asked}, {timing_options, &asked},        {model_options, &model},
        {eval_options, NULL},     {testfloat_options, &testfloat}, {dialect_options, &asked},
        {jobs_options, &asked},   {report_options, &asked},        {0}};
    operand_list operands;
    problem why = {0};
    if (parse_arguments(argc, argv, &about, groups, &operands, &why) &&
        apply_testfloat(testfloat, &asked.dialect, &why) && !operands.count && !testfloat.operation)
        bad_input(&why, "nothing to check; give a file, - for standard input, or one line's words");
    if (!why.status && shows_working && testfloat.operation)
        bad_input(&why, "--explain writes comments, which TestFloat cannot read; leave one of "
                        "--explain and --testfloat out");
    if (why.status)
        return problem_report(&why);
    if (testfloat.operation)
        listen = testfloat.exact ? print_for_exact_testfloat : print_for_testfloat;
    operands = or_standard_input(operands);
    const bool files = testfloat.operation || are_files(operands);
    asked.inputs = operands.words;
    asked.input_count = files ? operands.count : 0;
    if (!load_model_for_lines(&model, &asked, &why))
        return problem_report(&why);

    verdict result;
    bool going = verdict_begin(&result, &asked, stderr);
    if (going && !files)
        check_words(&result, operands, listen);
    for (size_t i = 0; going && files && i < operands.count; i++)
        going = check_file(&result, operands.words[i], listen);
    const int status = verdict_end(&result, false);
    free_design_choice(&model);
    return status;
}

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/model_options.h"
#include "report/conclude.h"
#include "suite/check_file.h"

static const usage about = {
    .name = "fpcosim diff",
    .operands = "FILE...",
    .description =
        "Runs each vector line on the device in lockstep with the model, and checks any\n"
        "expected values too. A file may be gzipped; - is standard input.\n"
        "It cannot tell if lines are missing: to check a program, use `check --dut exec:`.",
    .examples = "  fpcosim diff my.vec --junit report.xml\n"
                "  echo 'x86 f32_cmp nan 1.0 -> 111 00' | fpcosim diff -\n"
                "  testfloat_gen -rmin f64_to_f32 | fpcosim diff --testfloat 'x86 f64_to_f32 rdn'",
};

int diff_main(const char *program, int argc, char **argv) {
    settings asked = default_settings(program, "diff");
    asked.lines_need_a_check = true;
    testfloat_choice testfloat = {0};
    design_choice model = {0};
    const option_group groups[] = {{device_options, &asked},  {timing_options, &asked},
                                   {model_options, &model},   {testfloat_options, &testfloat},
                                   {dialect_options, &asked}, {jobs_options, &asked},
                                   {report_options, &asked},  {0}};
    operand_list files;
    problem why = {0};
    if (parse_arguments(argc, argv, &about, groups, &files, &why) &&
        apply_testfloat(testfloat, &asked.dialect, &why) && !files.count && !testfloat.operation)
        bad_input(&why, "nothing to check; name a vector file, or - for standard input");
    if (why.status)
        return problem_report(&why);
    files = or_standard_input(files);
    asked.inputs = files.words;
    asked.input_count = files.count;
    if (!load_model_for_lines(&model, &asked, &why))
        return problem_report(&why);

    verdict result;
    bool going = verdict_begin(&result, &asked, stdout);
    for (size_t i = 0; going && i < files.count; i++)
        going = check_file(&result, files.words[i], NULL);
    const int status = verdict_end(&result, true);
    free_design_choice(&model);
    return status;
}

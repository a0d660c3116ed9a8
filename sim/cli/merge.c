#include "sweep/merge.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "report/conclude.h"

static const usage about = {
    .name = "fpcosim merge",
    .operands = "FOLDER... | FILE...",
    .description = "Adds up the shards of a sweep or a proof. Refuses shards that are\n"
                   "missing, unfinished or overlapping, or from another job, device or build.",
    .examples = "  fpcosim merge lt\n"
                "  fpcosim merge host1/lt host2/lt --junit report.xml",
};

int merge_main(const char *program, int argc, char **argv) {
    settings asked = default_settings(program, "merge");
    const option_group groups[] = {{file_report_options, &asked}, {0}};
    operand_list paths;
    problem why = {0};
    if (!parse_arguments(argc, argv, &about, groups, &paths, &why))
        return problem_report(&why);
    asked.inputs = paths.words;
    asked.input_count = paths.count;

    verdict result;
    if (verdict_begin(&result, &asked, stdout))
        merge_shards(&result, paths.words, paths.count);
    return verdict_end(&result, true);
}

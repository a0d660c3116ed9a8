#include "apu/reach.h"
#include "apu/source.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "report/conclude.h"
#include "stimulus/generated.h"
#include "suite/board_stimulus.h"
#include "suite/check_source.h"
#include "support/suggest.h"

static const usage about = {
    .name = "fpcosim run",
    .operands = "[compare] [convert] [apu] [arithmetic]",
    .description =
        "Checks generated vectors on the named units, or on all that the device has:\n"
        "directed corners first, then seeded, biased random ones. The default counts, 5\n"
        "million for a pipeline and 100,000 for the APU, include every corner.",
    .examples = "  fpcosim run\n"
                "  fpcosim run convert --count 20000000 --seed 7\n"
                "  fpcosim run apu --timing original --count 5000",
};

static void see_apu_batch(void *context, const batch *steps, const outcome *checked) {
    note_apu_reach(context, steps, checked->steps_run, &checked->device);
}

static bool run_unit(verdict *result, unit which, const stimulus_choice *choice) {
    const uint64_t usual = which == UNIT_APU ? DEFAULT_APU_COUNT : DEFAULT_PIPELINE_COUNT;
    const uint64_t count = choice->count ? choice->count : usual;
    source *vectors = which == UNIT_APU ? open_apu_source(count, choice->seed)
                      : result->asked.device.type->link
                          ? open_board_stimulus(result, which, choice->count, choice->seed)
                          : open_unit_stimulus(which, count, choice->seed);
    if (!vectors)
        return false;
    apu_reach reach = {0};
    const observer watching = {.see = see_apu_batch, .context = &reach};
    begin_suite(result, unit_name(which));
    const bool going = check_source(result, vectors, which == UNIT_APU ? &watching : NULL);
    if (which == UNIT_APU && !result->current->failed)
        add_remark(result, "%s", describe_apu_reach(&reach).chars);
    end_suite(result);
    vectors->close(vectors);
    return going;
}

/* A set of units, one bit each; empty if none is named. */
static bool parse_units(operand_list names, unsigned *units, problem *why) {
    const char *unit_names[UNIT_COUNT];
    for (unit which = 0; which < UNIT_COUNT; which++)
        unit_names[which] = unit_name(which);
    for (size_t i = 0; i < names.count; i++) {
        const int named = require_name(why, "unit", names.words[i], unit_names, UNIT_COUNT);
        if (named < 0)
            return false;
        *units |= 1U << named;
    }
    return true;
}

int run_main(const char *program, int argc, char **argv) {
    settings asked = default_settings(program, "run");
    stimulus_choice choice = {.seed = DEFAULT_SEED};
    const option_group groups[] = {{stimulus_options, &choice}, {keep_going_options, &asked},
                                   {device_options, &asked},    {timing_options, &asked},
                                   {dialect_options, &asked},   {jobs_options, &asked},
                                   {report_options, &asked},    {0}};
    operand_list names;
    unsigned units = 0;
    problem why = {0};
    if (!parse_arguments(argc, argv, &about, groups, &names, &why) ||
        !parse_units(names, &units, &why))
        return problem_report(&why);
    asked.seed = choice.seed;

    verdict result;
    bool going = verdict_begin(&result, &asked, stdout);
    if (going && !units)
        going = find_units(&asked.device, &units, &result.why);
    for (unit which = 0; going && which < UNIT_COUNT; which++)
        if (units >> which & 1)
            going = run_unit(&result, which, &choice);
    return verdict_end(&result, true);
}

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/sweep_options.h"
#include "report/conclude.h"
#include "suite/check_lines.h"
#include "support/reader.h"

static const usage about = {
    .name = "fpcosim sweep",
    .operands = "PROFILE OP [ROUND] OPERAND...",
    .description = "Checks every value of each operand, written all (up to 32 bits), LO..HI,\n"
                   "LO..HI/STEP or as one value. Also 'format OP' and 'apu COMMAND'.\n"
                   "After a kill, the same command resumes.",
    .examples = "  fpcosim sweep arm f32_to_i32 rtz all\n"
                "  fpcosim sweep x86 f64_to_f32 rne 1.0..2.0/0x1000001\n"
                "  fpcosim sweep apu FLTS all\n"
                "  fpcosim sweep riscv f32_lt all 1.0 --shard 3/8 --results lt\n"
                "  fpcosim sweep riscv f32_lt all 0x0..0xFF --slurm 256 --results lt",
};

static const option_entry dut_options[] = {
    {"dut", 0, "DEVICE",
     "gates (the default), rtl (the APU's default), model\n(the default for what our units lack) "
     "or serial:PORT",
     take_device},
    {0},
};

int sweep_main(const char *program, int argc, char **argv) {
    settings asked = default_settings(program, "sweep");
    asked.device.type = NULL;
    sweep_choice choice = default_sweep_choice(argc, argv);
    const option_group groups[] = {{sweep_options, &choice},  {keep_going_options, &asked},
                                   {dut_options, &asked},     {timing_options, &asked},
                                   {dialect_options, &asked}, {jobs_options, &asked},
                                   {report_options, &asked},  {0}};
    operand_list words;
    char line[MAX_LINE_BYTES + 1];
    sweep job;
    problem why = {0};
    if (!parse_arguments(argc, argv, &about, groups, &words, &why) ||
        !join_operands(words, line, sizeof line, &why) ||
        !parse_sweep(line, asked.dialect, &job, &why))
        return problem_report(&why);
    if (!asked.device.type)
        asked.device.type = unit_of(job.op) == UNIT_APU    ? &rtl_device
                            : unit_of(job.op) == UNIT_NONE ? &model_device
                                                           : &gates_device;
    if (!can_run_line(&asked.device, job.op, &why))
        return problem_report(&why);
    adapt_to_slurm_task(&asked, &choice);

    verdict result;
    if (verdict_begin(&result, &asked, stdout))
        run_sweep(&result, &job, &choice);
    free_sweep_choice(&choice);
    return verdict_end(&result, true);
}

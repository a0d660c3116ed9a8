#include <inttypes.h>
#include <stdlib.h>

#include "binding/op_list.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/model_options.h"
#include "operation/model.h"
#include "operation/names.h"
#include "report/coverage_report.h"
#include "stimulus/skip.h"
#include "vector/print.h"
#include "vector/testfloat.h"

static const usage about = {
    .name = "fpcosim stimulus",
    .operands = "'PROFILE OP [ROUND]'...",
    .description =
        "Prints the vectors that `check` would use, with the model's answers, for any other\n"
        "simulator. With no ROUND, an operation gets rne, rtz, rdn, rup and rmm.\n"
        "To check a program on them, use `check --dut exec:`, and not a pipe into `diff`.",
    .examples = "  fpcosim stimulus 'riscv f32_mulAdd' --count 100000 > fma.vec\n"
                "  fpcosim stimulus 'arm f{16,32}_{add,mul} rne' --skip nan,subnormal\n"
                "  fpcosim stimulus 'x86 f64_div rne' --testfloat | testfloat_ver f64_div",
};

typedef struct {
    stimulus_choice choice;
    unsigned skipped;
    bool testfloat, exact, covers;
    design_choice named;
    stimulus_op ops[MAX_DESIGN_OPS];
    size_t op_count;
} stimulus_job;

static bool take_skip(void *context, const char *list, problem *why) {
    return parse_skipped(list, &((stimulus_job *)context)->skipped, why);
}

static bool take_testfloat(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    return ((stimulus_job *)context)->testfloat = true;
}

static bool take_exact(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    return ((stimulus_job *)context)->exact = true;
}

static bool take_coverage(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    return ((stimulus_job *)context)->covers = true;
}

static const option_entry own_options[] = {
    {"skip", 0, "CLASS,...", skip_help, take_skip},
    {"testfloat", 0, NULL, "Print Berkeley TestFloat's lines, of one operation\nin one mode",
     take_testfloat},
    {"exact", 0, NULL, "As TestFloat's -exact: rounding to an integer raises\ninexact", take_exact},
    {"coverage", 0, NULL, "Then list the bins that they reach, on standard error", take_coverage},
    {0},
};

/* Words with no quotes round them name one operation. */
static bool list_named_ops(stimulus_job *job, operand_list words, dialect spoken, problem *why) {
    char joined[sizeof(text)];
    design_request *asked = &job->named.request;
    asked->dialect = spoken;
    op_list *listed = allocate(sizeof *listed);
    const bool is_unquoted = words.count && !strpbrk(words.words[0], " \t");
    bool going = !is_unquoted || join_operands(words, joined, sizeof joined, why);
    for (size_t i = 0; going && i < (is_unquoted ? 1 : words.count); i++)
        going = add_statement(
            asked, (statement){.kind = SAYS_OP, .text = is_unquoted ? joined : words.words[i]},
            why);
    going = going && load_model(&job->named, spoken, why) &&
            list_ops(asked, FPM_ROUND_COUNT, listed, why);
    for (; going && job->op_count < listed->count; job->op_count++)
        job->ops[job->op_count] = (stimulus_op){
            testfloat_operation(listed->at[job->op_count].op, job->exact), job->skipped};
    free(listed);
    return going;
}

static bool has_room_for_each(const stimulus_job *job, problem *why) {
    return !job->choice.count || job->choice.count >= job->op_count ||
           bad_input(why,
                     "--count %" PRIu64 " cannot give a vector to each of the %zu operations and "
                     "modes; give --count %zu or more, or name fewer",
                     job->choice.count, job->op_count, job->op_count);
}

static bool read_command(stimulus_job *job, const char *program, int argc, char **argv,
                         problem *why) {
    settings asked = default_settings(program, "stimulus");
    const option_group groups[] = {{stimulus_options, &job->choice},
                                   {own_options, job},
                                   {model_options, &job->named},
                                   {dialect_options, &asked},
                                   {0}};
    operand_list words;
    if (!parse_arguments(argc, argv, &about, groups, &words, why))
        return false;
    if (!words.count && !job->named.request.count)
        return bad_input(why, "name an operation, as in: fpcosim stimulus 'riscv f32_add'");
    if (job->exact && !job->testfloat)
        return bad_input(why, "--exact goes with --testfloat");
    return list_named_ops(job, words, asked.dialect, why) && has_room_for_each(job, why) &&
           (!job->testfloat || job->op_count == 1 ||
            bad_input(why,
                      "TestFloat's lines do not say their operation or mode; name one of each, as "
                      "in '%s'",
                      spell_operation(job->ops[0].op).chars)) &&
           (!job->testfloat || suits_testfloat(job->ops[0].op, why));
}

static void print_batch(const stimulus_job *job, const batch *steps, coverage *bins) {
    bin_list reached = {0};
    answers *right = allocate(sizeof *right);
    model_answers(steps, right);
    for (size_t i = 0, place = 0; i < steps->count; i++) {
        step line;
        answer given;
        read_step(steps, i, &line);
        read_answer(right, i, &given);
        if (!is_vector(line.op))
            continue;
        puts((job->testfloat ? print_testfloat_line(&line, &given, job->exact)
                             : print_line_at(&line, &given))
                 .chars);
        while (bins && job->ops[place].op != line.op)
            place = (place + 1) % job->op_count;
        if (bins)
            find_missed_bins(bins, place, &line, &given, &reached);
    }
    if (bins)
        mark_bins(bins, &reached);
    free(right);
}

static void print_vectors(const stimulus_job *job, source *vectors, problem *why) {
    coverage *bins = job->covers ? open_coverage(job->ops, job->op_count) : NULL;
    batch *steps = allocate(sizeof *steps);
    for (uint64_t index = 0; index * BATCH_VECTORS < vectors->count && flush_output(why); index++) {
        fill_batch(vectors, index, steps);
        print_batch(job, steps, bins);
    }
    if (!why->status && flush_output(why))
        print_coverage(stderr, bins);
    free(steps);
    close_coverage(bins);
    vectors->close(vectors);
}

int stimulus_main(const char *program, int argc, char **argv) {
    stimulus_job *job = allocate(sizeof *job);
    job->choice.seed = DEFAULT_SEED;
    problem why = {0};
    source *vectors = read_command(job, program, argc, argv, &why)
                          ? open_design_stimulus(job->ops, job->op_count, job->choice.count,
                                                 job->choice.seed, &why)
                          : NULL;
    if (vectors)
        print_vectors(job, vectors, &why);
    free_design_choice(&job->named);
    free(job);
    return why.status ? problem_report(&why) : EXIT_MATCHED;
}

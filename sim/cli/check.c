#include <stdlib.h>

#include "check/probe.h"
#include "check/suites.h"
#include "check/summary.h"
#include "check/waive.h"
#include "cli/check_job.h"
#include "cli/commands.h"
#include "formal/claims.h"
#include "formal/netlist_path.h"
#include "locate/locate.h"
#include "mend/mistakes.h"
#include "operation/names.h"
#include "report/conclude.h"
#include "report/fit.h"
#include "suite/check_source.h"
#include "support/interrupt.h"
#include "support/reader.h"
#include "verilator/device.h"
#include "verilator/outputs.h"
#include "verilator/tools.h"

static bool check_sharding(const check_job *job, problem *why) {
    const sweep_choice *split = &job->split;
    if (split->sbatch_options.count && !split->slurm_shards)
        return bad_input(why, "--sbatch goes with --slurm N");
    return !(split->split.parts || split->split.folder || split->slurm_shards) ||
           (job->sweep ? job->design.bound.contract.op_count == 1 : job->prove) ||
           bad_input(why,
                     "--shard, --results and --slurm need --sweep, and one --op with its ROUND; "
                     "or else --prove");
}

static bool check_grading(const check_job *job, problem *why) {
    if (job->asked.save && !job->grade)
        return bad_input(why, "--save goes with --grade");
    if ((job->grade || job->on_gates) && job->no_netlist)
        return bad_input(why, "%s needs the netlist; leave out --no-netlist",
                         job->grade ? "--grade" : "--dut gates");
    return !(job->grade && job->sweep) ||
           bad_input(why, "--grade measures generated vectors and files; run --sweep apart");
}

static bool generates_vectors(const check_job *job) {
    return job->stimulus.count || (!job->files.count && !job->sweep);
}

static vhdl_plan plan_of(const check_job *job) {
    return (vhdl_plan){.netlist_use = job->prove        ? "prove"
                                      : job->sweep      ? "sweep"
                                      : job->grade      ? "grade"
                                      : job->on_gates   ? "run the gates of"
                                      : job->board.name ? "build a board for"
                                                        : NULL,
                       .generates = generates_vectors(job) && !job->board.name,
                       .seed = job->stimulus.seed};
}

static bool may_keep_results(const check_job *job, problem *why) {
    const sweep_choice *split = &job->split;
    return can_be_recognised(job->design.software) ||
           !(split->split.parts || split->split.folder || split->slurm_shards) ||
           bad_input(why,
                     "a later run could not tell whether %s is still the same, so leave out "
                     "--shard, --results and --slurm",
                     job->code.command ? "the command" : "code that opens files");
}

static bool prepare_software(check_job *job, verdict *result) {
    user_design *design = &job->design;
    result->waivers.are_of_a_shard = job->split.split.parts > 1;
    return start_software(result, &job->named.request, &job->code, design, &job->named.named) &&
           claim_outputs(result, &job->asked, &design->build, &job->named.named) &&
           bind_waivers(result, design) && may_keep_results(job, &result->why) &&
           check_sharding(job, &result->why);
}

static bool prepare(check_job *job, verdict *result) {
    problem *why = &result->why;
    const design_request *asked = &job->named.request;
    user_design *design = &job->design;
    if (job->prove)
        claim_named_operations(result, asked);
    if (!check_grading(job, why) || !read_design(asked, true, design, why) ||
        !wrap_design(design, why) || !bind_waivers(result, design))
        return false;
    result->waivers.are_of_a_shard = job->split.split.parts > 1;
    if (job->prove)
        open_claims(result, design);
    return (!job->wrapper_copy ||
            save_wrapper(&job->asked, &design->build, job->wrapper_copy, why)) &&
           check_sharding(job, why) && start_design(result, design) &&
           claim_outputs(result, &job->asked, &design->build, &job->named.named) &&
           begin_vhdl_check(&job->vhdl, result, design, plan_of(job)) &&
           probe_design(result, &design->bound, has_role(&design->wires, ROLE_CLK),
                        design->latencies);
}

static bool may_go_on(const verdict *result) {
    return !result->why.status && !interrupted() && (!result->failed || result->asked.keep_going);
}

static bool parse_ranges(verdict *result, const check_job *job, size_t op_index, sweep *ranges) {
    char line[MAX_LINE_BYTES + 1];
    text op = spell_operation(job->design.bound.ops[op_index].op);
    char *words[] = {op.chars, (char *)job->sweep};
    return join_operands((operand_list){words, COUNT_OF(words)}, line, sizeof line, &result->why) &&
           parse_sweep(line, result->asked.dialect, ranges, &result->why);
}

static void sweep_operations(verdict *result, check_job *job) {
    user_design *design = &job->design;
    circuit *gates = NULL;
    problem unfit = {0};
    sweep ranges;
    for (size_t i = 0; i < design->bound.contract.op_count && may_go_on(result) &&
                       parse_ranges(result, job, i, &ranges);
         i++) {
        if (i == 0 && !job->no_netlist && !job->board.name) {
            record_yosys(result, &design->build);
            gates = read_gates(design, &unfit);
        }
        const bool is_on_netlist =
            gates && take_netlist_path(result, design, gates, i, design->latencies[i], &unfit);
        if (!is_on_netlist && !may_go_on(result))
            break;
        if (!is_on_netlist && unfit.status)
            notify_user("This sweep runs under Verilator, and not on the netlist: %s", unfit.text);
        run_sweep(result, &ranges, &job->split);
        leave_netlist_path(result);
    }
    free_circuit(gates);
}

/* A shard answers for its own vectors alone. */
static bool repeats_sweep(const check_job *job) {
    return job->sweep && job->split.split.parts <= 1 && has_role(&job->design.wires, ROLE_CLK);
}

static bool sweep_in_traffic(verdict *result, const check_job *job) {
    const user_design *design = &job->design;
    if (result->why.status || interrupted())
        return false;
    if (!repeats_sweep(job))
        return true;
    sweep *jobs = allocate(design->bound.contract.op_count * sizeof *jobs);
    for (size_t i = 0; i < design->bound.contract.op_count; i++)
        parse_ranges(result, job, i, &jobs[i]);
    const bool going = check_beside_sweeps(result, design->latencies, jobs, job->stimulus.seed);
    free(jobs);
    return going;
}

static void sweep_afresh(verdict *result, const sweep *ranges) {
    source *vectors = open_sweep(ranges, UNIT_NONE, 0, ranges->count);
    result->may_miss_operations = true;
    begin_suite(result, print_sweep(ranges).chars);
    check_source(result, vectors, NULL);
    end_suite(result);
    vectors->close(vectors);
}

static void sweep_software(verdict *result, check_job *job) {
    sweep ranges;
    for (size_t i = 0; i < job->design.bound.contract.op_count && may_go_on(result) &&
                       parse_ranges(result, job, i, &ranges);
         i++)
        if (!can_be_recognised(job->design.software))
            sweep_afresh(result, &ranges);
        else
            run_sweep(result, &ranges, &job->split);
}

/* Before any of them runs, as a sweep can take hours. */
static bool check_ranges(verdict *result, const check_job *job) {
    sweep ranges;
    for (size_t i = 0; job->sweep && i < job->design.bound.contract.op_count; i++)
        if (!parse_ranges(result, job, i, &ranges))
            return false;
    return true;
}

static bool run_generated(verdict *result, check_job *job) {
    const uint64_t count = job->stimulus.count ? job->stimulus.count : vhdl_count(&job->vhdl);
    if (job->on_gates && !job->vhdl.is_on_source && !take_whole_netlist(result, &job->design))
        return false;
    const bool going = check_generated(result, job->design.latencies, count, job->stimulus.seed);
    leave_netlist_path(result);
    if (result->failed && has_statement(&job->named.request, SAYS_ASSUME))
        warn_user("generated vectors do not heed --assume; if those that failed break it, give "
                  "--skip, or --vectors with one that does not");
    return going;
}

static void check_software(verdict *result, check_job *job) {
    introduce_design(&job->design);
    result->ignored = describe_ignored(&job->design);
    fflush(stdout);
    if (job->asked.coverage || job->asked.html)
        start_coverage(result);
    if (check_ranges(result, job) && check_design_files(result, &job->files) &&
        (!generates_vectors(job) ||
         check_generated(result, job->design.latencies, job->stimulus.count, job->stimulus.seed)) &&
        job->sweep)
        sweep_software(result, job);
}

static bool run_vectors(verdict *result, check_job *job) {
    begin_vhdl_files(&job->vhdl);
    if (!check_design_files(result, &job->files) || !end_vhdl_files(&job->vhdl))
        return false;
    if ((generates_vectors(job) && !run_generated(result, job)) || !end_vhdl_suites(&job->vhdl))
        return false;
    if (job->design.build.has_races && !result->failed)
        check_other_build(result);
    if (job->sweep)
        sweep_operations(result, job);
    if (!result->failed)
        sweep_in_traffic(result, job);
    return true;
}

/* VHDL is refused unless GHDL's netlist stands for it. */
static bool run_on_board(verdict *result, check_job *job) {
    const word_vector *replay = result->asked.replay;
    if (!end_vhdl_suites(&job->vhdl))
        return false;
    add_word(&job->board_replay, "--dut=%s", job->board.name);
    add_word(&job->board_replay, "--vectors");
    result->asked.replay = &job->board_replay;
    if (job->files.count)
        list_add(&result->ignored, ", ", "`pipe` lines (a board makes its own traffic)");
    if (!generates_vectors(job) && !repeats_sweep(job) && job->design.bound.contract.can_stall)
        list_add(&result->ignored, ", ", "a valid that waits for ready");
    const bool going =
        take_board(result, &job->design, &job->board) && check_design_files(result, &job->files) &&
        (!generates_vectors(job) ||
         check_generated(result, job->design.latencies,
                         job->stimulus.count ? job->stimulus.count : usual_count_on(&job->board),
                         job->stimulus.seed));
    if (going && job->sweep)
        sweep_operations(result, job);
    leave_board(result, &job->board);
    result->asked.replay = replay;
    if (!going || (result->failed && !result->blames_hardware))
        return going;
    if (!generates_vectors(job))
        return sweep_in_traffic(result, job);
    return check_beside_board(result, job->design.latencies, job->stimulus.count,
                              job->stimulus.seed);
}

static void check_all(verdict *result, check_job *job) {
    enum { PROOF_SECONDS = 600, GRADING_SECONDS = 240 };
    const bool has_netlist = !job->vhdl.is_on_source;
    introduce_design(&job->design);
    result->ignored = describe_ignored(&job->design);
    if (job->grade)
        record_grading_tools(result, &job->design.build);
    job->proof.seconds = job->seconds ? job->seconds : PROOF_SECONDS;
    job->proof.solver_alone = job->no_netlist;
    if (!check_ranges(result, job) ||
        (job->prove && has_netlist && !prepare_proof(result, &job->design, &job->proof)) ||
        (job->grade && has_netlist &&
         !prepare_grading(result, &job->design, job->seconds ? job->seconds : GRADING_SECONDS,
                          &job->grading)))
        return;
    if (job->asked.coverage || job->asked.html)
        start_coverage(result);
    start_final_blocks(job->design.simulated);
    if (!(job->board.name ? run_on_board : run_vectors)(result, job))
        return;
    if (job->grade && may_go_on(result) && !result->failed)
        grade_design(result, &job->grading);
    finish_design(result);
    /* With both, the shards are the sweep's. */
    const sweep_choice *parts = job->sweep ? &(sweep_choice){0} : &job->split;
    if (job->prove && may_go_on(result) && !result->failed)
        prove_in_parts(
            result, &job->design, &job->proof, parts->split,
            (slurm_request){parts->slurm_shards, &parts->sbatch_options, &parts->command});
}

int check_main(const char *program, int argc, char **argv) {
    check_job *job = allocate(sizeof *job);
    job->asked = default_settings(program, "check");
    job->stimulus.seed = DEFAULT_SEED;
    job->split = default_sweep_choice(argc, argv);
    problem why = {0};
    read_check_job(job, argc, argv, &why);
    job->asked.seed = job->stimulus.seed;

    verdict result;
    const bool begun = begin_design_verdict(&result, &job->asked);
    result.device_name = (text){0};
    text_add(&result.device_name, job->named.request.top ? job->named.request.top : "design");
    if (why.status)
        result.why = why;
    if (begun && !why.status && checks_software(job) && prepare_software(job, &result))
        check_software(&result, job);
    const bool is_ready = begun && !why.status && !checks_software(job) && prepare(job, &result);
    record_build_tools(&result, &job->design.build);
    if (is_ready)
        check_all(&result, job);
    fit_profiles(&result);
    if (is_ready && job->locate)
        locate_failures(&result, &job->design);
    if (is_ready && result.failed && !job->vhdl.is_on_source)
        result.mends = find_binding_mistakes(&result, &job->design);
    const int status = verdict_end(&result, true);
    free_check_job(job);
    return status;
}

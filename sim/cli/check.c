#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "board/board.h"
#include "check/probe.h"
#include "check/suites.h"
#include "check/summary.h"
#include "check/waive.h"
#include "cli/binding.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/contract_options.h"
#include "cli/design_options.h"
#include "cli/model_options.h"
#include "cli/software_options.h"
#include "cli/source_options.h"
#include "cli/sweep_options.h"
#include "formal/claims.h"
#include "formal/grading.h"
#include "formal/netlist_path.h"
#include "formal/parts.h"
#include "locate/locate.h"
#include "mend/mistakes.h"
#include "operation/names.h"
#include "report/conclude.h"
#include "report/fit.h"
#include "suite/check_source.h"
#include "support/digits.h"
#include "support/interrupt.h"
#include "support/reader.h"
#include "support/suggest.h"
#include "verilator/device.h"
#include "verilator/outputs.h"
#include "verilator/tools.h"
#include "vhdl/check.h"

static const help_section sections[] = {
    {"The design", "binding source top include define parameter file-list relative-list verilator "
                   "ghdl call dut"},
    {"What it computes", "op only model function compiler nan"},
    {"Wiring", "port tie others drive read import for write-wrapper"},
    {"Timing", "latency hold tags reset-clocks reset-wait initial"},
    {"What to accept", "ignore skip ulp upper unused accrued waive"},
    {"Vectors", "count seed vectors testfloat exact sweep keep-going"},
    {"Beyond sampling", "prove assume grade save timeout no-netlist shard results slurm sbatch"},
    {"Reports", "locate coverage wave json junit html"},
    {"Other", NULL},
    {0},
};

static const usage about = {
    .name = "fpcosim check",
    .operands = "FILE... --top MODULE --op 'PROFILE OP [ROUND]'",
    .description = "Checks your Verilog, SystemVerilog, VHDL or software against the model.",
    .examples = "  fpcosim check f2i.sv --top f2i --op 'riscv f32_to_i32' --latency 2 --prove\n"
                "  fpcosim check --binding fpu.binding --only 'f32_*'\n"
                "  fpcosim check soft.c --call my_sqrt --op 'arm f32_sqrt' --sweep all",
    .sections = sections,
};

typedef struct {
    settings asked;
    design_choice named;
    software_request code;
    stimulus_choice stimulus;
    sweep_choice split;
    word_vector files;
    word_vector board_replay;
    const char *sweep, *wrapper_copy, *device_word;
    bool prove, grade, locate, no_netlist, on_gates;
    uint64_t seconds; /* 0 unless --timeout is given */
    proof_plan proof;
    design_grading grading;
    user_design design;
    vhdl_check vhdl;
    user_board board;
} check_job;

static bool take_vectors(void *context, const char *path, problem *why) {
    (void)why;
    add_word(&((check_job *)context)->files, "%s", path);
    return true;
}

static bool take_sweep(void *context, const char *ranges, problem *why) {
    check_job *job = context;
    if (job->sweep)
        return bad_input(why, "give one --sweep; run `check` again for another");
    job->sweep = ranges;
    return true;
}

static bool take_prove(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((check_job *)context)->prove = true;
    return true;
}

static bool take_grade(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((check_job *)context)->grade = true;
    return true;
}

static bool take_locate(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((check_job *)context)->locate = true;
    return true;
}

static bool take_coverage(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((check_job *)context)->asked.coverage = true;
    return true;
}

static bool take_save(void *context, const char *path, problem *why) {
    (void)why;
    ((check_job *)context)->asked.save = path;
    return true;
}

static bool take_no_netlist(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((check_job *)context)->no_netlist = true;
    return true;
}

static bool take_dut(void *context, const char *word, problem *why) {
    static const char *const names[] = {"rtl", "gates", "exec:COMMAND", "serial:PORT",
                                        "virtual-board"};
    check_job *job = context;
    const size_t stem = strcspn(word, ":");
    job->code.command = NULL;
    job->device_word = word;
    if (stem == strlen("exec") && !strncasecmp(word, "exec", stem)) {
        note_option(&job->named, "dut", word);
        job->code.command = word + stem + !!word[stem];
        return job->code.command[strspn(job->code.command, " \t")] ||
               bad_input(why, "write --dut exec:COMMAND");
    }
    job->board = (user_board){0};
    job->on_gates = false;
    if (names_a_board(word))
        return choose_board(word, &job->board, why);
    const int found = require_name(why, "device", word, names, COUNT_OF(names));
    job->on_gates = found == 1;
    return found >= 0;
}

static bool take_timeout(void *context, const char *word, problem *why) {
    return parse_count(word, "--timeout", 1, INT32_MAX, &((check_job *)context)->seconds, why);
}

static bool take_write_wrapper(void *context, const char *path, problem *why) {
    (void)why;
    ((check_job *)context)->wrapper_copy = path;
    return true;
}

static const option_entry check_options[] = {
    {"vectors", 0, "FILE", "Check a vector file's lines of these operations", take_vectors},
    {"sweep", 0, "RANGES", "Check ranges of the operands, as in 'all 1.0'", take_sweep},
    {"dut", 0, "DEVICE", "rtl (the default), gates, exec:COMMAND, serial:PORT\nor virtual-board",
     take_dut},
    {"prove", 0, NULL, "Then prove it for all inputs, with Yosys and a solver", take_prove},
    {"locate", 0, NULL, "Rank the source lines that could explain each failure", take_locate},
    {"coverage", 0, NULL, "List the bins that the vectors reached and missed", take_coverage},
    {"grade", 0, NULL, "Find and test the gates that the vectors missed", take_grade},
    {"save", 0, "FILE", "With --grade, keep a few vectors that show them all", take_save},
    {"timeout", 0, "SECONDS", "For a proof's step (600), grade (240) or software (10)",
     take_timeout},
    {"no-netlist", 0, NULL, "Sweep under Verilator, and prove by the solver alone",
     take_no_netlist},
    {"write-wrapper", 0, "FILE", "Save the module that is generated round the design",
     take_write_wrapper},
    {0},
};

bool names_an_operation(const design_request *asked, problem *why) {
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_OP)
            return true;
    bad_input(why, "say what it computes, as in %s",
              asked->top_from.file ? "`op riscv f32_add`" : "--op 'riscv f32_to_i32'");
    return blame(asked->top_from, why);
}

static bool is_software(const check_job *job) {
    return job->code.command || has_statement(&job->named.request, SAYS_CALL);
}

static bool suits_software(check_job *job, problem *why) {
    const bool is_command = job->code.command;
    const char *refused = job->prove          ? "prove"
                          : job->grade        ? "grade"
                          : job->locate       ? "locate"
                          : job->no_netlist   ? "no-netlist"
                          : job->wrapper_copy ? "write-wrapper"
                          : job->asked.save   ? "save"
                          : job->asked.wave   ? "wave"
                                              : NULL;
    if (job->device_word && !is_command)
        return bad_input(why, "--call is the device, so leave out --dut %.60s", job->device_word);
    job->code.seconds = job->seconds;
    if (job->seconds)
        add_word(&job->named.as_typed, "--timeout=%" PRIu64, job->seconds);
    return !refused || refuse_for_software(&job->code, refused, why);
}

static bool finish_files(check_job *job, operand_list sources, problem *why) {
    if (!is_software(job))
        return finish_sources(&job->named, sources, "check", why);
    return finish_software(&job->named, sources, &job->code, why) && suits_software(job, why);
}

static void free_job(check_job *job) {
    free_grading(&job->grading);
    free_exhauster(&job->proof.gates);
    free_vhdl_check(&job->vhdl);
    free_design(&job->design);
    free_design_choice(&job->named);
    free_sweep_choice(&job->split);
    free_words(&job->code.sources.files);
    free_words(&job->code.sources.options);
    free_words(&job->files);
    free_words(&job->board_replay);
    free(job);
}

typedef struct {
    option_group at[24];
} option_groups;

static option_groups options_of(check_job *job, design_choice *named, testfloat_choice *testfloat) {
    settings *asked = &job->asked;
    return (option_groups){{{binding_options, named},
                            {source_options, named},
                            {wiring_options, named},
                            {call_options, named},
                            {model_options, named},
                            {expression_options, named},
                            {contract_options, named},
                            {for_options, named},
                            {stimulus_options, &job->stimulus},
                            {check_options, job},
                            {testfloat_options, testfloat},
                            {sweep_options, &job->split},
                            {keep_going_options, asked},
                            {dialect_options, asked},
                            {jobs_options, asked},
                            {report_options, asked},
                            {0}}};
}

bool read_design_bindings(int argc, char **argv, design_choice *named, dialect *spoken,
                          problem *why) {
    check_job *job = allocate(sizeof *job);
    job->asked = default_settings(argv[0], "check");
    job->split = default_sweep_choice(argc, argv);
    testfloat_choice testfloat = {0};
    const option_groups groups = options_of(job, named, &testfloat);
    const bool is_read = read_bindings(argc, argv, named, groups.at, why);
    *spoken = job->asked.dialect;
    free_job(job);
    return is_read;
}

/* The command line is read even after a bad binding, so that its reports are replaced. */
static void read_command(check_job *job, int argc, char **argv, problem *why) {
    settings *asked = &job->asked;
    design_choice *named = &job->named;
    testfloat_choice testfloat = {0};
    const option_groups groups = options_of(job, named, &testfloat);
    operand_list sources;
    problem later = {0};
    add_word(&named->as_typed, "check");
    const bool is_bound_well = read_bindings(argc, argv, named, groups.at, why);
    if (parse_arguments(argc, argv, &about, groups.at, &sources, is_bound_well ? why : &later) &&
        is_bound_well && finish_files(job, sources, why) &&
        load_model(named, asked->dialect, why) && names_an_operation(&named->request, why)) {
        named->request.dialect = asked->dialect;
        if (is_software(job) || name_roles(&named->request, why))
            apply_testfloat(testfloat, &asked->dialect, why);
    }
    if (testfloat.operation && !job->files.count)
        add_word(&job->files, "-");
    if (asked->dialect.mips == FPM_MIPS_2008)
        add_word(&named->as_typed, "--nan=2008");
    for (size_t i = 0; job->board.name && i < named->as_typed.count; i++)
        add_word(&job->board_replay, "%s", named->as_typed.words[i]);
    add_word(&named->as_typed, "--vectors");
    asked->replay = &named->as_typed;

    for (size_t i = 0; i < job->files.count; i++)
        add_word(&named->named, "%s", job->files.words[i]);
    asked->inputs = named->named.words;
    asked->input_count = named->named.count;
    adapt_to_slurm_task(asked, &job->split);
}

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
    if (!generates_vectors(job) && job->design.bound.contract.can_stall)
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
    if (!going || !generates_vectors(job) || (result->failed && !result->blames_hardware))
        return going;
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
    read_command(job, argc, argv, &why);
    job->asked.seed = job->stimulus.seed;

    verdict result;
    const bool begun = begin_design_verdict(&result, &job->asked);
    result.device_name = (text){0};
    text_add(&result.device_name, job->named.request.top ? job->named.request.top : "design");
    if (why.status)
        result.why = why;
    if (begun && !why.status && is_software(job) && prepare_software(job, &result))
        check_software(&result, job);
    const bool is_ready = begun && !why.status && !is_software(job) && prepare(job, &result);
    record_build_tools(&result, &job->design.build);
    if (is_ready)
        check_all(&result, job);
    fit_profiles(&result);
    if (is_ready && job->locate)
        locate_failures(&result, &job->design);
    if (is_ready && result.failed && !job->vhdl.is_on_source)
        result.mends = find_binding_mistakes(&result, &job->design);
    const int status = verdict_end(&result, true);
    free_job(job);
    return status;
}

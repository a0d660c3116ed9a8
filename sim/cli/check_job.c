#include "cli/check_job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/binding.h"
#include "cli/commands.h"
#include "cli/contract_options.h"
#include "cli/model_options.h"
#include "cli/source_options.h"
#include "support/digits.h"
#include "support/suggest.h"

static const help_section sections[] = {
    {"The design", "binding source top include define parameter file-list relative-list verilator "
                   "ghdl synthesis call dut"},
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

static bool take_synthesis(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((check_job *)context)->named.request.as_synthesised = true;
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
    {"synthesis", 0, NULL, "Define SYNTHESIS, and obey translate_off", take_synthesis},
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

bool checks_software(const check_job *job) {
    return job->code.command || has_statement(&job->named.request, SAYS_CALL);
}

static bool suits_software(check_job *job, problem *why) {
    const bool is_command = job->code.command;
    const char *refused = job->prove                          ? "prove"
                          : job->grade                        ? "grade"
                          : job->locate                       ? "locate"
                          : job->named.request.as_synthesised ? "synthesis"
                          : job->no_netlist                   ? "no-netlist"
                          : job->wrapper_copy                 ? "write-wrapper"
                          : job->asked.save                   ? "save"
                          : job->asked.wave                   ? "wave"
                                                              : NULL;
    if (job->device_word && !is_command)
        return bad_input(why, "--call is the device, so leave out --dut %.60s", job->device_word);
    job->code.seconds = job->seconds;
    if (job->seconds)
        add_word(&job->named.as_typed, "--timeout=%" PRIu64, job->seconds);
    return !refused || refuse_for_software(&job->code, refused, why);
}

/* A board holds the text that synthesis sees, so that is what must be simulated beside it. */
static bool choose_text(check_job *job, problem *why) {
    design_request *asked = &job->named.request;
    if (asked->vhdl_sources.count)
        return !asked->as_synthesised || bad_input(why, "--synthesis is for Verilog, not VHDL");
    asked->as_synthesised |= job->board.name != NULL;
    return true;
}

static bool finish_files(check_job *job, operand_list sources, problem *why) {
    if (!checks_software(job))
        return finish_sources(&job->named, sources, "check", why) && choose_text(job, why);
    return finish_software(&job->named, sources, &job->code, why) && suits_software(job, why);
}

void free_check_job(check_job *job) {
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
    free_check_job(job);
    return is_read;
}

void read_check_job(check_job *job, int argc, char **argv, problem *why) {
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
        if (checks_software(job) || name_roles(&named->request, why))
            apply_testfloat(testfloat, &asked->dialect, why);
    }
    if (testfloat.operation && !job->files.count)
        add_word(&job->files, "-");
    if (asked->dialect.mips == FPM_MIPS_2008)
        add_word(&named->as_typed, "--nan=2008");
    for (size_t i = 0; job->board.name && i < named->as_typed.count; i++)
        add_word(&job->board_replay, "%s", named->as_typed.words[i]);
    if (named->request.as_synthesised)
        add_word(&named->as_typed, "--synthesis");
    add_word(&named->as_typed, "--vectors");
    asked->replay = &named->as_typed;

    for (size_t i = 0; i < job->files.count; i++)
        add_word(&named->named, "%s", job->files.words[i]);
    asked->inputs = named->named.words;
    asked->input_count = named->named.count;
    adapt_to_slurm_task(asked, &job->split);
}

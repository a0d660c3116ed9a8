#include <stdlib.h>

#include "board/bench.h"
#include "check/probe.h"
#include "cli/binding.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/contract_options.h"
#include "cli/design_options.h"
#include "cli/flow_options.h"
#include "cli/model_options.h"
#include "cli/source_options.h"
#include "report/conclude.h"
#include "support/interrupt.h"
#include "user/guard.h"
#include "vhdl/check.h"

static const usage about = {
    .name = "fpcosim bitstream",
    .operands = "--binding FILE --board NAME --output FILE",
    .description =
        "Builds your design for an FPGA board, inside a bench that checks it there at the\n"
        "speed of its clock. Name the design as for `check`, which must then get the same\n"
        "binding. It fails if the design does not fit, or if timing is not met.",
    .examples = "  fpcosim bitstream --binding fpu.binding --board ulx3s --output fpu.bit\n"
                "  fpcosim flash fpu.bit\n"
                "  fpcosim check --binding fpu.binding --dut serial:/dev/ttyUSB0",
};

typedef struct {
    settings asked;
    design_choice named;
    word_vector for_flow;
    user_design design;
    vhdl_check vhdl;
} bitstream_job;

static bool read_command(bitstream_job *job, int argc, char **argv, problem *why) {
    design_choice *named = &job->named;
    const option_group groups[] = {{bitstream_options, &job->for_flow},
                                   {binding_options, named},
                                   {source_options, named},
                                   {wiring_options, named},
                                   {model_options, named},
                                   {expression_options, named},
                                   {contract_options, named},
                                   {for_options, named},
                                   {dialect_options, &job->asked},
                                   {0}};
    operand_list sources;
    add_word(&job->for_flow, "--clock=auto");
    if (!read_design_bindings(argc, argv, named, &job->asked.dialect, why) ||
        !parse_arguments(argc, argv, &about, groups, &sources, why))
        return false;
    if (has_statement(&named->request, SAYS_CALL))
        return bad_input(why, "the design is a C function, so no FPGA can hold it");
    if (!has_flow_option(&job->for_flow, "--output="))
        return bad_input(why, "name the bitstream to write, with --output FILE");
    if (!finish_sources(named, sources, "bitstream", why) ||
        !load_model(named, job->asked.dialect, why) || !names_an_operation(&named->request, why))
        return false;
    named->request.dialect = job->asked.dialect;
    named->request.as_synthesised = !named->request.vhdl_sources.count;
    return name_roles(&named->request, why);
}

/* The flow's own options are judged first, as compiling a design can take minutes. */
static int judge_request(const bitstream_job *job, problem *why) {
    design_build build = {0};
    const int status = find_data(&build, why)
                           ? run_flow(&build, "board.user_design", &job->for_flow, "--dry", why)
                           : why->status;
    close_build(&build);
    return status;
}

/* The bench needs the widths and latencies that only a simulation shows. */
static int build_design(bitstream_job *job, verdict *result) {
    problem *why = &result->why;
    user_design *design = &job->design;
    const vhdl_plan plan = {.netlist_use = "build a board for", .seed = DEFAULT_SEED};
    if (!read_design(&job->named.request, true, design, why) || !wrap_design(design, why) ||
        !start_design(result, design) || !begin_vhdl_check(&job->vhdl, result, design, plan) ||
        !end_vhdl_suites(&job->vhdl) ||
        !probe_design(result, &design->bound, has_role(&design->wires, ROLE_CLK),
                      design->latencies))
        return why->status;
    const char *folder = path_in(&design->build, design->build.folder, "board");
    const bench_board any = {.clock_hz = 12000000, .baud = 4000000}; /* the flow sets its own */
    uint64_t identity;
    if (!write_bench(design, any, folder, &identity, why))
        return why->status;
    add_word(&job->for_flow, "--folder");
    return run_flow(&design->build, "board.user_design", &job->for_flow, folder, why);
}

int bitstream_main(const char *program, int argc, char **argv) {
    bitstream_job *job = allocate(sizeof *job);
    job->asked = default_settings(program, "bitstream");
    problem why = {0};
    int status = read_command(job, argc, argv, &why) ? judge_request(job, &why) : why.status;
    if (!status) {
        verdict result;
        if (verdict_begin(&result, &job->asked, stdout))
            status = build_design(job, &result);
        why = result.why;
        hand_faults_to(NULL, NULL);
        free_verdict(&result);
    }
    free_vhdl_check(&job->vhdl);
    free_design(&job->design);
    free_design_choice(&job->named);
    free_words(&job->for_flow);
    free(job);
    return why.status ? problem_report(&why) : interrupted() ? EXIT_INTERRUPTED : status;
}

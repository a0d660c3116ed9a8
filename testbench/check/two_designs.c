/* two_designs BINDING...: opens all the designs, and then checks each in turn, twice. */
#include <inttypes.h>
#include <stdlib.h>

#include "check/design.h"
#include "check/probe.h"
#include "check/suites.h"
#include "cli/binding.h"
#include "cli/common_options.h"
#include "cli/contract_options.h"
#include "cli/design_options.h"
#include "cli/source_options.h"
#include "verilator/outputs.h"

enum { VECTORS = 5000, SEED = 1, TURNS = 2 };

typedef struct {
    settings asked;
    design_choice named;
    user_design design;
    verdict result;
} job;

static bool open_job(job *one, const char *binding) {
    const option_group groups[] = {{source_options, &one->named},
                                   {wiring_options, &one->named},
                                   {expression_options, &one->named},
                                   {contract_options, &one->named},
                                   {0}};
    user_design *design = &one->design;
    problem *why = &one->result.why;
    one->asked = default_settings("fpcosim", "check");
    one->asked.replay = &one->named.as_typed;
    return begin_design_verdict(&one->result, &one->asked) &&
           read_binding(binding, &one->named, groups, why) &&
           name_roles(&one->named.request, why) &&
           read_design(&one->named.request, true, design, why) && wrap_design(design, why) &&
           start_design(&one->result, design) &&
           probe_design(&one->result, &design->bound, has_role(&design->wires, ROLE_CLK),
                        design->latencies);
}

int main(int argc, char **argv) {
    job *jobs = allocate((size_t)argc * sizeof *jobs);
    int status = 0;
    for (int i = 1; i < argc && !status; i++)
        if (!open_job(&jobs[i], argv[i]))
            status = problem_report(&jobs[i].result.why);
    for (int turn = 1; turn <= TURNS; turn++)
        for (int i = 1; i < argc && !status; i++) {
            verdict *result = &jobs[i].result;
            check_generated(result, jobs[i].design.latencies, VECTORS, SEED);
            printf("%s after turn %d: %" PRIu64 " passed, %" PRIu64 " failed\n", argv[i], turn,
                   result->passed, result->failed);
            status = result->why.status ? problem_report(&result->why) : 0;
        }
    for (int i = 1; i < argc; i++)
        free_design(&jobs[i].design);
    free(jobs);
    return status;
}

/* The vector and `pipe` lines that make the simulation send a run's traffic. */
#ifndef FORMAL_RUN_LINES_H
#define FORMAL_RUN_LINES_H

#include "contract/contract.h"
#include "history/traffic_run.h"
#include "operation/steps.h"

/* Its vector, after a `pipe set` line if its operation leaves anything open. */
void append_offer(step_list *steps, const design_contract *contract, offer offered);

/* As nearly as lines can: what a flush drops is offered again, and an idle clock has another
 * operation. With `stalls_to_the_end`, out_ready then stays low until a result shows. */
step_list lines_of_run(const design_contract *contract, const traffic_run *run,
                       bool stalls_to_the_end);

#endif

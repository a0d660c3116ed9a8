/* Answers many small questions about a growing graph: can this signal be high? */
#ifndef HISTORY_ORACLE_H
#define HISTORY_ORACLE_H

#include "netlist/formula.h"

typedef struct oracle oracle;

/* `deadline` is a thread_seconds(). */
oracle *new_oracle(const graph *logic, double deadline);
void free_oracle(oracle *asked);

enum { A_GLANCE = 300, A_FAIR_TRY = 20000, UNTIL_THE_DEADLINE = -1 };

/* False only if it is shown, within so many conflicts, that the signal is always low. */
bool may_be_high(oracle *asked, literal signal, int conflicts);

#endif

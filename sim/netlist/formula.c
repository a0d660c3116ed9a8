#include "netlist/formula.h"

#include <ccadical.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "support/interrupt.h"
#include "support/problem.h"

formula new_formula(const graph *logic) {
    formula clauses = {.solver = ccadical_init(),
                       .logic = logic,
                       .variables = allocate(logic->count * sizeof(int)),
                       .named = allocate(logic->count * sizeof(uint32_t))};
    ccadical_set_option(clauses.solver, "quiet", 1);
    /* With this, CaDiCaL 3 numbers variables of its own among ours. Older ones ignore the name. */
    ccadical_set_option(clauses.solver, "factor", 0);
    add_clause(&clauses, term_of(&clauses, AIG_TRUE), 0, 0);
    return clauses;
}

void free_formula(formula *clauses) {
    ccadical_release(clauses->solver);
    free(clauses->variables);
    free(clauses->named);
}

int new_variable(formula *clauses) {
    return ++clauses->variable_count;
}

int term_of(formula *clauses, literal signal) {
    int *variable = &clauses->variables[node_of(signal)];
    if (!*variable) {
        *variable = new_variable(clauses);
        clauses->named[clauses->named_count++] = node_of(signal);
    }
    return is_inverted(signal) ? -*variable : *variable;
}

bool define_named(formula *clauses, uint32_t most) {
    while (clauses->defined_count < clauses->named_count && clauses->defined_count < most) {
        const uint32_t number = clauses->named[clauses->defined_count++];
        if (is_gate(clauses->logic, number)) {
            const int left = term_of(clauses, clauses->logic->nodes[number].left);
            const int right = term_of(clauses, clauses->logic->nodes[number].right);
            define_and(clauses, clauses->variables[number], left, right);
        }
    }
    return clauses->defined_count == clauses->named_count;
}

void add_long_clause(formula *clauses, const int *terms, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (terms[i])
            ccadical_add(clauses->solver, terms[i]);
    ccadical_add(clauses->solver, 0);
}

void add_clause(formula *clauses, int one, int two, int three) {
    add_long_clause(clauses, (const int[]){one, two, three}, 3);
}

void define_and(formula *clauses, int result, int left, int right) {
    add_clause(clauses, -result, left, 0);
    add_clause(clauses, -result, right, 0);
    add_clause(clauses, result, -left, -right);
}

double thread_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static int must_stop(void *deadline) {
    return interrupted() || thread_seconds() > *(const double *)deadline;
}

solution solve(formula *clauses, int conflicts, double deadline) {
    enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };
    ccadical_set_terminate(clauses->solver, &deadline, must_stop);
    ccadical_limit(clauses->solver, "conflicts", conflicts);
    const int said = ccadical_solve(clauses->solver);
    return said == SATISFIABLE     ? SOLVED_POSSIBLE
           : said == UNSATISFIABLE ? SOLVED_IMPOSSIBLE
                                   : SOLVED_UNKNOWN;
}

bool solved_value(const formula *clauses, uint32_t number) {
    const int variable = clauses->variables[number];
    return variable && ccadical_val(clauses->solver, variable) > 0;
}

solution solve_for(formula *clauses, literal signal) {
    enum { CONFLICTS = 50000 };
    add_clause(clauses, term_of(clauses, signal), 0, 0);
    define_named(clauses, UINT32_MAX);
    return solve(clauses, CONFLICTS, INFINITY);
}

bool is_always_high(const graph *logic, literal signal) {
    if (signal == AIG_TRUE || signal == AIG_FALSE)
        return signal == AIG_TRUE;
    formula clauses = new_formula(logic);
    const bool is_so = solve_for(&clauses, not_of(signal)) == SOLVED_IMPOSSIBLE;
    free_formula(&clauses);
    return is_so;
}

/* Clauses over the nodes of a graph, and CaDiCaL to solve them. */
#ifndef NETLIST_FORMULA_H
#define NETLIST_FORMULA_H

#include "netlist/graph.h"

typedef enum { SOLVED_UNKNOWN, SOLVED_POSSIBLE, SOLVED_IMPOSSIBLE } solution;

/* A term is a variable's number, or the negative of that for its inverse. */
typedef struct {
    struct CCaDiCaL *solver;
    const graph *logic;
    int *variables; /* by node; 0 until it is named */
    int variable_count;
    uint32_t *named, named_count, defined_count; /* the nodes, in the order that they were named */
} formula;

formula new_formula(const graph *logic);
void free_formula(formula *clauses);

int new_variable(formula *clauses);

/* The term for a signal. It may take any value until define_named() reaches it. */
int term_of(formula *clauses, literal signal);

/* Defines the gates named so far, then those that they read, and so on, nearest first. False if it
 * stopped at `most` nodes, with some gates left free. */
bool define_named(formula *clauses, uint32_t most);

/* Terms of 0 are left out. */
void add_clause(formula *clauses, int one, int two, int three);
void add_long_clause(formula *clauses, const int *terms, size_t count);
void define_and(formula *clauses, int result, int left, int right);

/* The processor time that this thread has had, so that a busy machine changes no result. */
double thread_seconds(void);

/* Gives up after so many conflicts, at `deadline`, which is a thread_seconds(), or on Ctrl-C. */
solution solve(formula *clauses, int conflicts, double deadline);

/* After SOLVED_POSSIBLE. False for a node that was never named. */
bool solved_value(const formula *clauses, uint32_t number);

/* Looks, with a modest effort, for inputs that make the signal high. */
solution solve_for(formula *clauses, literal signal);

/* Whether the solver shows, with a modest effort, that no input makes the signal low. */
bool is_always_high(const graph *logic, literal signal);

#endif

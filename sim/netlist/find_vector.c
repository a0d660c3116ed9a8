/* The formula has the right gates, a faulty copy of those that the fault reaches, and a path of
 * gates that differ, from the fault to an output (Larrabee's active clauses). */
#include "netlist/find_vector.h"

#include <stdlib.h>

#include "support/problem.h"

typedef struct {
    formula clauses;
    const fanout *links;
    int *faulty, *on_path; /* terms by node; 0 outside the copy */
    bool is_whole;
} miter;

static int faulty_term(miter *both, literal signal) {
    const int copy = both->faulty[node_of(signal)];
    return !copy ? term_of(&both->clauses, signal) : is_inverted(signal) ? -copy : copy;
}

/* In the order of the nodes, so a gate that is left out feeds none that is copied. */
static void copy_reached_gates(miter *both, literal fault, uint32_t most) {
    formula *clauses = &both->clauses;
    const graph *logic = clauses->logic;
    const uint32_t start = node_of(fault);
    add_clause(clauses, term_of(clauses, fault), 0, 0);
    both->faulty[start] = term_of(clauses, is_inverted(fault) ? AIG_TRUE : AIG_FALSE);
    both->on_path[start] = term_of(clauses, AIG_TRUE);

    for (uint32_t i = start + 1, copied = 0; i < logic->count && copied < most; i++) {
        const node gate = logic->nodes[i];
        const bool matters = both->links->is_output[i] || reader_count(both->links, i);
        if (!matters || !(both->faulty[node_of(gate.left)] || both->faulty[node_of(gate.right)]))
            continue;
        const int right = term_of(clauses, literal_of(i));
        const int faulty = both->faulty[i] = new_variable(clauses);
        const int on_path = both->on_path[i] = new_variable(clauses);
        const int from_left = faulty_term(both, gate.left);
        define_and(clauses, faulty, from_left, faulty_term(both, gate.right));
        add_clause(clauses, -on_path, right, faulty);
        add_clause(clauses, -on_path, -right, -faulty);
        copied++;
    }
}

/* The path goes on from this node, unless it may end here. */
static void continue_path(miter *both, uint32_t number) {
    const fanout *links = both->links;
    const uint32_t count = reader_count(links, number);
    int *terms = allocate((count + 1) * sizeof *terms);
    bool leaves_copy = false;
    for (uint32_t i = 0; i < count; i++) {
        terms[i] = both->on_path[links->readers[links->starts[number] + i]];
        leaves_copy |= !terms[i];
    }
    terms[count] = -both->on_path[number];
    if (!leaves_copy && !links->is_output[number])
        add_long_clause(&both->clauses, terms, count + 1);
    both->is_whole &= !leaves_copy;
    free(terms);
}

solution find_vector(const netlist *gates, const fanout *links, literal fault, effort limit,
                     double deadline, netlist_input *found) {
    const uint32_t count = gates->logic.count;
    miter both = {new_formula(&gates->logic), links, allocate(count * sizeof(int)),
                  allocate(count * sizeof(int)), .is_whole = true};
    formula *clauses = &both.clauses;
    copy_reached_gates(&both, fault, limit.ahead);
    for (uint32_t i = node_of(fault); i < count; i++)
        if (both.on_path[i])
            continue_path(&both, i);
    /* `wanted` may read all the rest, so it gets only the room that is left. */
    define_named(clauses, limit.nodes);
    add_clause(clauses, term_of(clauses, gates->wanted), 0, 0);
    both.is_whole &= define_named(clauses, limit.nodes);

    solution said = solve(clauses, limit.conflicts, deadline);
    if (said == SOLVED_POSSIBLE && !both.is_whole)
        said = SOLVED_UNKNOWN;
    *found = (netlist_input){0};
    for (uint32_t i = FIRST_OPERAND_NODE;
         said == SOLVED_POSSIBLE && i < first_gate_node(gates->shape); i++)
        if (solved_value(clauses, i))
            flip_input_bit(gates->shape, found, i);
    free_formula(clauses);
    free(both.faulty);
    free(both.on_path);
    return said;
}

#include "netlist/toggle.h"

#include <stdlib.h>

#include "netlist/formula.h"
#include "support/interrupt.h"

enum { LANES = 64, CONFLICTS = 2000 };

/* `values` and `reached` are by literal. Lanes past the last repeat the vectors. */
static void simulate(const netlist *gates, input_list vectors, uint64_t *values, bool *reached) {
    const graph *logic = &gates->logic;
    for (uint32_t number = 0; number < logic->count; number++) {
        const node gate = logic->nodes[number];
        uint64_t value = is_gate(logic, number) ? values[gate.left] & values[gate.right] : 0;
        for (size_t lane = 0; number && number < first_gate_node(gates->shape) && lane < LANES;
             lane++)
            value |=
                (uint64_t)input_bit(gates->shape, input_at(vectors, lane % vectors.count), number)
                << lane;
        const literal high = literal_of(number);
        reached[high] |= (values[high] = value) != 0;
        reached[not_of(high)] |= (values[not_of(high)] = ~value) != 0;
    }
}

static solution reach(const netlist *gates, literal signal, double deadline, netlist_input *found) {
    formula clauses = new_formula(&gates->logic);
    add_clause(&clauses, term_of(&clauses, signal), 0, 0);
    add_clause(&clauses, term_of(&clauses, gates->wanted), 0, 0);
    define_named(&clauses, MAX_NODES);
    const solution said = solve(&clauses, CONFLICTS, deadline);
    *found = (netlist_input){0};
    for (uint32_t i = FIRST_OPERAND_NODE;
         said == SOLVED_POSSIBLE && i < first_gate_node(gates->shape); i++)
        if (solved_value(&clauses, i))
            flip_input_bit(gates->shape, found, i);
    free_formula(&clauses);
    return said;
}

input_list find_toggling_vectors(const netlist *gates, input_list known, double seconds,
                                 size_t *undecided) {
    const graph *logic = &gates->logic;
    const size_t literals = 2 * (size_t)logic->count;
    uint64_t *values = allocate(literals * sizeof *values);
    bool *reached = allocate(literals);
    for (size_t at = 0; at < known.count && !interrupted(); at += LANES)
        simulate(gates, inputs_from(known, at, LANES), values, reached);

    const double deadline = thread_seconds() + seconds;
    input_list made = new_input_list(gates->shape);
    *undecided = 0;
    for (literal signal = literal_of(first_gate_node(gates->shape)); signal < literals; signal++) {
        if (reached[signal] || logic->nodes[node_of(signal)].place == NO_LOCATION)
            continue;
        netlist_input found;
        const solution said = !interrupted() && thread_seconds() < deadline
                                  ? reach(gates, signal, deadline, &found)
                                  : SOLVED_UNKNOWN;
        *undecided += said == SOLVED_UNKNOWN;
        if (said != SOLVED_POSSIBLE)
            continue;
        append_input(&made, &found);
        simulate(gates, one_input(&found), values, reached);
    }
    free(values);
    free(reached);
    return made;
}

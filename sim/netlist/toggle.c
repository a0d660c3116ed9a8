#include "netlist/toggle.h"

#include <stdlib.h>

#include "netlist/formula.h"
#include "support/interrupt.h"

enum { LANES = 64, CONFLICTS = 2000 };

static bool input_bit(const netlist_input *input, uint32_t number) {
    const uint32_t bit = number - FIRST_OPERAND_NODE;
    return number >= FIRST_CODE_NODE ? input->code >> (number - FIRST_CODE_NODE) & 1
                                     : input->operand[bit / VALUE_BITS] >> bit % VALUE_BITS & 1;
}

/* `values` and `reached` are by literal. Lanes past `count` repeat the vectors. */
static void simulate(const graph *logic, const netlist_input *vectors, size_t count,
                     uint64_t *values, bool *reached) {
    for (uint32_t number = 0; number < logic->count; number++) {
        const node gate = logic->nodes[number];
        uint64_t value = is_gate(logic, number) ? values[gate.left] & values[gate.right] : 0;
        for (size_t lane = 0; number && number < FIRST_GATE_NODE && lane < LANES; lane++)
            value |= (uint64_t)input_bit(&vectors[lane % count], number) << lane;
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
    for (uint32_t i = FIRST_OPERAND_NODE; said == SOLVED_POSSIBLE && i < FIRST_GATE_NODE; i++)
        if (solved_value(&clauses, i))
            flip_input_bit(found, i);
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
        simulate(logic, known.at + at, known.count - at, values, reached);

    const double deadline = thread_seconds() + seconds;
    input_list made = {0};
    *undecided = 0;
    for (literal signal = literal_of(FIRST_GATE_NODE); signal < literals; signal++) {
        if (reached[signal] || logic->nodes[node_of(signal)].place == NO_LOCATION)
            continue;
        netlist_input found;
        const solution said = !interrupted() && thread_seconds() < deadline
                                  ? reach(gates, signal, deadline, &found)
                                  : SOLVED_UNKNOWN;
        *undecided += said == SOLVED_UNKNOWN;
        if (said != SOLVED_POSSIBLE)
            continue;
        made.at = require_memory(reallocarray(made.at, made.count + 1, sizeof *made.at));
        made.at[made.count++] = found;
        simulate(logic, &found, 1, values, reached);
    }
    free(values);
    free(reached);
    return made;
}

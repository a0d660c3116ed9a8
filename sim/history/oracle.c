/* Most answers are yes, and samples give those. Each solution is kept among the samples, with some
 * neighbours, for the questions that follow under the same rare condition. */
#include "history/oracle.h"

#include <stdlib.h>
#include <string.h>

#include "stimulus/random.h"
#include "support/problem.h"

enum { WORDS = 4, RANDOM_WORDS = 2, LANES_OF_A_SOLUTION = 8 };

typedef struct {
    uint64_t samples[WORDS];
    uint32_t version;  /* of the inputs' samples, when these were worked out; 0 for never */
    uint8_t answer[2]; /* a solution, for each polarity */
    bool was_glanced_at[2];
} node_facts;

struct oracle {
    const graph *logic;
    double deadline;
    node_facts *facts;
    uint32_t *stack, capacity, version;
    random_state random;
};

oracle *new_oracle(const graph *logic, double deadline) {
    oracle *asked = allocate(sizeof *asked);
    *asked = (oracle){.logic = logic, .deadline = deadline, .version = 1};
    return asked;
}

void free_oracle(oracle *asked) {
    free(asked->facts);
    free(asked->stack);
    free(asked);
}

static void keep_up(oracle *asked) {
    const uint32_t capacity = asked->logic->capacity;
    if (asked->capacity == capacity)
        return;
    asked->facts = require_memory(reallocarray(asked->facts, capacity, sizeof(node_facts)));
    asked->stack = require_memory(reallocarray(asked->stack, capacity, sizeof(uint32_t)));
    memset(asked->facts + asked->capacity, 0, (capacity - asked->capacity) * sizeof(node_facts));
    asked->capacity = capacity;
}

static uint64_t seldom(oracle *asked) {
    uint64_t bits = UINT64_MAX;
    for (unsigned i = 0; i < 3; i++)
        bits &= random_bits(&asked->random);
    return bits;
}

/* In one word, half of the samples are mostly zeros and half mostly ones. */
static void draw_input(oracle *asked, node_facts *input) {
    for (unsigned i = 0; i < WORDS; i++)
        input->samples[i] = i ? random_bits(&asked->random) : seldom(asked) ^ UINT32_MAX;
}

static uint64_t sample(const oracle *asked, literal signal, unsigned word) {
    return asked->facts[node_of(signal)].samples[word] ^ -(uint64_t)is_inverted(signal);
}

static bool is_stale(const oracle *asked, literal signal) {
    return node_of(signal) && asked->facts[node_of(signal)].version != asked->version;
}

static bool is_high_in_a_sample(oracle *asked, literal signal) {
    size_t depth = 0;
    if (is_stale(asked, signal))
        asked->stack[depth++] = node_of(signal);
    while (depth) {
        const uint32_t number = asked->stack[depth - 1];
        const node gate = asked->logic->nodes[number];
        node_facts *facts = &asked->facts[number];
        if (is_stale(asked, gate.left) || is_stale(asked, gate.right)) {
            asked->stack[depth++] = node_of(is_stale(asked, gate.left) ? gate.left : gate.right);
            continue;
        }
        if (is_gate(asked->logic, number))
            for (unsigned i = 0; i < WORDS; i++) {
                facts->samples[i] = sample(asked, gate.left, i);
                facts->samples[i] &= sample(asked, gate.right, i);
            }
        else if (!facts->version)
            draw_input(asked, facts);
        facts->version = asked->version;
        depth--;
    }
    uint64_t any = 0;
    for (unsigned i = 0; i < WORDS; i++)
        any |= sample(asked, signal, i);
    return any;
}

static void keep_solution(oracle *asked, const formula *solved) {
    const unsigned lane = asked->version++ * LANES_OF_A_SOLUTION % ((WORDS - RANDOM_WORDS) * 64);
    const uint64_t lanes = (uint64_t)low_ones(LANES_OF_A_SOLUTION) << lane % 64;
    for (uint32_t i = 0; i < solved->named_count; i++) {
        const uint32_t number = solved->named[i];
        if (!number || is_gate(asked->logic, number))
            continue;
        uint64_t *word = &asked->facts[number].samples[RANDOM_WORDS + lane / 64];
        const uint64_t flips = seldom(asked) & lanes << 1;
        *word = (*word & ~lanes) | ((-(uint64_t)solved_value(solved, number) ^ flips) & lanes);
    }
}

static solution ask_solver(oracle *asked, literal signal, int conflicts) {
    formula clauses = new_formula(asked->logic);
    add_clause(&clauses, term_of(&clauses, signal), 0, 0);
    define_named(&clauses, UINT32_MAX);
    const solution said = solve(&clauses, conflicts, asked->deadline);
    if (said == SOLVED_POSSIBLE)
        keep_solution(asked, &clauses);
    free_formula(&clauses);
    return said;
}

bool may_be_high(oracle *asked, literal signal, int conflicts) {
    if (!node_of(signal))
        return signal == AIG_TRUE;
    keep_up(asked);
    node_facts *facts = &asked->facts[node_of(signal)];
    uint8_t *said = &facts->answer[is_inverted(signal)];
    bool *was_glanced_at = &facts->was_glanced_at[is_inverted(signal)];
    if (*said == SOLVED_UNKNOWN && !(*was_glanced_at && conflicts == A_GLANCE))
        *said = is_high_in_a_sample(asked, signal) ? SOLVED_POSSIBLE
                                                   : ask_solver(asked, signal, conflicts);
    *was_glanced_at = true;
    return *said != SOLVED_IMPOSSIBLE;
}

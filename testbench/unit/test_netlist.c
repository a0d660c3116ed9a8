/* The bit-sliced engine and the grader, against plain evaluation of small random netlists. */
#include <stdlib.h>

#include "netlist/decide.h"
#include "netlist/faults.h"
#include "stimulus/random.h"
#include "support/suggest.h"
#include "testing.h"

enum { INPUTS = 9, VECTORS = 1 << INPUTS, GATES = 150, ROUNDS = 12 };

static const netlist_shape shape = {4, 2, 1};
enum { CODE_NODE = FIRST_OPERAND_NODE + 7 * WORD_BITS, STATUS = 2 * WORD_BITS };

/* Spread over every column of a batch. */
static const uint32_t input_nodes[INPUTS] = {1, 17, 64, 65, 129, 140, 257, 512, CODE_NODE};
static const unsigned used_outputs[] = {0, 15, 16, 63, 64, 127, 128, 255, STATUS, STATUS + 5};
static const char *const widths[] = {"portable", "avx2", "avx512"};

static netlist random_netlist(uint64_t seed) {
    random_state random = random_for(seed, 0);
    netlist gates = new_netlist(shape);
    literal made[INPUTS + GATES];
    for (unsigned i = 0; i < INPUTS; i++)
        made[i] = literal_of(input_nodes[i]);
    for (unsigned i = INPUTS; i < INPUTS + GATES; i++) {
        const literal near = made[i - 1 - random_below(&random, INPUTS)] ^ !one_in(&random, 3);
        const literal far = made[random_below(&random, i)] ^ !one_in(&random, 3);
        made[i] = add_gate(&gates.logic, near, far, 1);
    }
    /* Some have only narrow results, which take another path. */
    for (size_t i = 0; i < COUNT_OF(used_outputs); i++)
        if (seed % 3 || used_outputs[i] < 16 || used_outputs[i] >= STATUS)
            gates.outputs[used_outputs[i]] = made[INPUTS + GATES - 1 - 9 * i] ^ one_in(&random, 2);
    gates.outputs[1] = made[seed % INPUTS];
    gates.outputs[2] = AIG_TRUE;
    return gates;
}

static netlist_input input_numbered(unsigned number) {
    netlist_input input = {0};
    for (unsigned i = 0; i < INPUTS; i++)
        if (number >> i & 1)
            flip_input_bit(shape, &input, input_nodes[i]);
    return input;
}

/* With the literal `stuck` held low; AIG_FALSE for no fault. */
static answer evaluate(const netlist *gates, const netlist_input *input, literal stuck) {
    literal *values = allocate(gates->logic.count * sizeof *values);
    for (uint32_t i = 1; i < gates->logic.count; i++) {
        const node gate = gates->logic.nodes[i];
        values[i] = i == node_of(stuck) ? is_inverted(stuck)
                    : i >= first_gate_node(shape)
                        ? image_of(values, gate.left) & image_of(values, gate.right)
                        : input_bit(shape, input, i);
    }

    answer given = {.more_words = 1};
    for (unsigned i = 0; i < STATUS; i++)
        given.words[i / WORD_BITS] |= (wide)image_of(values, gates->outputs[i]) << i % WORD_BITS;
    for (unsigned i = 0; i < STATUS_BITS; i++)
        given.status |= image_of(values, gates->outputs[STATUS + i]) << i;
    free(values);
    return given;
}

static bool is_shown(const netlist *gates, literal fault, input_list vectors) {
    for (size_t i = 0; i < vectors.count; i++)
        if (!same_answer(evaluate(gates, input_at(vectors, i), fault),
                         evaluate(gates, input_at(vectors, i), AIG_FALSE)))
            return true;
    return false;
}

TEST(programs_answer_as_the_gates_do) {
    static batch steps;
    static answers given;
    for (unsigned round = 0; round < 3 * ROUNDS; round++) {
        setenv("FPCOSIM_SIMD", widths[round / ROUNDS], 1);
        netlist gates = random_netlist(round);
        program code = compile_netlist(&gates);
        const size_t count = round % 2 ? BATCH_CAPACITY : 700;
        for (size_t i = 0; i < count; i++) {
            const netlist_input input = input_numbered(i % (VECTORS - 1));
            steps.op[i] = input.code;
            for (unsigned k = 0; k < shape.operands; k++) {
                steps.low[k][i] = (uint64_t)input.operand[k];
                steps.high[k][i] = high_half(input.operand[k]);
            }
        }
        void *slots = allocate_planes(code.slot_count * PLANES_PER_SLOT);
        choose_kernels(&(problem){0})
            ->answer(&code, slots, &(input_columns){count, steps.op, steps.low, steps.high},
                     &given);
        for (size_t i = 0; i < count; i += 1 + i / VECTORS * 2) {
            const netlist_input input = input_numbered(i % (VECTORS - 1));
            assert_true(same_answer(answer_at(&given, i), evaluate(&gates, &input, AIG_FALSE)));
        }
        free(slots);
        free_program(&code);
        free_graph(&gates.logic);
    }
}

TEST(a_fault_is_seen_only_if_a_vector_shows_it) {
    for (unsigned round = 0; round < ROUNDS; round++) {
        setenv("FPCOSIM_SIMD", widths[round % 3], 1);
        netlist gates = random_netlist(round);
        fault_list *faults = list_faults(&gates, &(problem){0});
        netlist_input few[5];
        for (unsigned i = 0; i < COUNT_OF(few); i++)
            few[i] = input_numbered((round + i + 1) * 101 % VECTORS);
        const input_list listed = {few, COUNT_OF(few), COUNT_OF(few), sizeof *few};
        seek_faults(faults, listed);
        assert_true(faults->counts[FAULT_SEEN] && faults->counts[FAULT_UNDECIDED]);
        for (literal fault = literal_of(first_gate_node(shape)); fault < 2 * gates.logic.count;
             fault++)
            assert_int_equal(faults->states[fault] == FAULT_SEEN, is_shown(&gates, fault, listed));
        free_faults(faults);
        free_graph(&gates.logic);
    }
}

/* Only the solver's own vectors count here, so that variants cannot cover for it. */
static bool take_single(void *faults, input_list vectors) {
    if (vectors.count == 1)
        seek_faults(faults, vectors);
    return true;
}

TEST(the_solver_settles_each_fault_rightly) {
    static netlist_input all[VECTORS];
    for (unsigned i = 0; i < VECTORS; i++)
        all[i] = input_numbered(i);
    size_t without_effect = 0;
    for (unsigned round = 0; round < 4; round++) {
        netlist gates = random_netlist(round);
        fault_list *faults = list_faults(&gates, &(problem){0});
        fault_list *truth = list_faults(&gates, &(problem){0});
        seek_faults(truth, (input_list){all, VECTORS, VECTORS, sizeof *all});
        drop_plainly_idle_faults(faults, 100);
        decide_faults(faults, 100, take_single, faults);
        drop_spare_witnesses(faults);
        assert_int_equal(faults->counts[FAULT_UNDECIDED], 0);
        for (literal fault = 0; fault < 2 * gates.logic.count; fault++) {
            const bool is_seen = faults->states[fault] == FAULT_SEEN;
            assert_int_equal(is_seen, truth->states[fault] == FAULT_SEEN);
            assert_true(!is_seen || is_shown(&gates, fault, faults->witnesses));
        }
        without_effect += faults->counts[FAULT_NO_EFFECT];
        free_faults(faults);
        free_faults(truth);
        free_graph(&gates.logic);
    }
    assert_true(without_effect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_answer_as_the_gates_do),
        cmocka_unit_test(a_fault_is_seen_only_if_a_vector_shows_it),
        cmocka_unit_test(the_solver_settles_each_fault_rightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Holds harness.sv and accept.sv to the C loop. That drives an erratic device with random traffic,
 * and on every clock the two modules must send the same and find the same.
 *
 *     agree CONTRACT SEED                  prints the job, for gates.py
 *     agree CONTRACT SEED AIGER CLOCKS     prints what was seen, or the first disagreement
 */
#include <inttypes.h>
#include <stdlib.h>

#include "contract/contracts.h"
#include "contract/erratic.h"
#include "contract/protocol.h"
#include "formal/job.h"
#include "lockstep/checker.h"
#include "lockstep/clocks.h"
#include "netlist/circuit.h"
#include "operation/value.h"
#include "stimulus/generated.h"
#include "support/suggest.h"
#include "vector/print.h"

enum { ABANDONING = PIN_RESET | PIN_WAKING | PIN_FLUSH, STEPS_IN_A_RUN = 150, POOLED_BATCHES = 8 };

typedef struct {
    const design_contract *contract;
    circuit *gates;
    bool *levels, *next; /* by node, and by flip-flop */
    random_state random;
    outcome *found; /* by the C loop */

    /* Of this run. */
    uint64_t cycle, dies_at;
    unsigned in_reset;
    bool must_keep_inputs, has_starved;

    uint64_t clocks, exact, excused, skipped, faults[STEP_MOVED + 1];
} comparison;

/* ---- The gates. */

static bool level_of(const comparison *both, literal signal) {
    return both->levels[node_of(signal)] ^ is_inverted(signal);
}

static void put_word(comparison *both, const char *name, unsigned word, uint64_t value) {
    const circuit_port *port = port_named(both->gates, name);
    for (unsigned bit = word * PORT_BITS; bit < port->width && bit / PORT_BITS == word; bit++)
        both->levels[node_of(port->bits[bit])] = value >> bit % PORT_BITS & 1;
}

static void put(comparison *both, const char *name, uint64_t value) {
    put_word(both, name, 0, value);
}

static uint64_t get_word(const comparison *both, const char *name, unsigned word) {
    const circuit_port *port = port_named(both->gates, name);
    uint64_t value = 0;
    for (unsigned bit = word * PORT_BITS; bit < port->width && bit / PORT_BITS == word; bit++)
        value |= (uint64_t)level_of(both, port->bits[bit]) << bit % PORT_BITS;
    return value;
}

static uint64_t get(const comparison *both, const char *name) {
    return get_word(both, name, 0);
}

static void evaluate(comparison *both) {
    const graph *logic = &both->gates->logic;
    for (uint32_t i = 1; i < logic->count; i++)
        if (is_gate(logic, i))
            both->levels[i] =
                level_of(both, logic->nodes[i].left) & level_of(both, logic->nodes[i].right);
}

static void load_flip_flops(comparison *both, bool powers_on) {
    const flip_flop *flops = both->gates->flip_flops;
    for (size_t i = 0; i < both->gates->flip_flop_count; i++)
        both->next[i] = level_of(both, powers_on ? flops[i].initial : flops[i].next);
    for (size_t i = 0; i < both->gates->flip_flop_count; i++)
        both->levels[node_of(flops[i].now)] = both->next[i];
}

static void expect(const comparison *both, const char *what, uint64_t by_gates, uint64_t by_c) {
    if (by_gates == by_c)
        return;
    printf("They disagree on %s in cycle %" PRIu64 ": %" PRIX64 " in hardware, %" PRIX64 " in C\n",
           what, both->cycle, by_gates, by_c);
    exit(1);
}

static void expect_port(const comparison *both, const char *name, uint64_t by_c) {
    expect(both, name, get(both, name), by_c);
}

static void put_vector(comparison *both, const batch *steps, size_t index) {
    for (unsigned i = 0; i < both->contract->fields->words; i++)
        put_word(both, "operands_i", i, (uint64_t)batch_step(steps, index).operand[i]);
    put(both, "right_i", both->found->model.low[index]);
    put(both, "right_flags_i", both->found->model.status[index]);
}

/* ---- One clock. */

/* Where the protocol leaves no choice, the wish must not matter. */
static uint64_t wish(comparison *both, bool is_free, uint64_t sent) {
    return is_free ? sent : random_bits(&both->random);
}

static void wish_for(comparison *both, const watched_cycle *seen) {
    const design_contract *contract = both->contract;
    const uint32_t control = seen->in.control;
    const checked_operation *one = &contract->ops[control & PIN_CODE];
    const bool is_new = !both->must_keep_inputs;
    const unsigned shortest =
        both->in_reset == seen->cycle ? power_on_clocks(contract) : contract->reset_clocks;
    put(both, "reset_i",
        control & PIN_RESET && seen->cycle && (!both->in_reset || both->in_reset >= shortest));
    put(both, "flush_i", wish(both, contract->can_flush, !!(control & PIN_FLUSH)));
    put(both, "stall_i",
        wish(both, contract->can_freeze && !(control & ABANDONING), !!(control & PIN_STALL)));
    put(both, "out_ready_i", wish(both, contract->can_stall, !!(control & PIN_OUT_READY)));
    put(both, "offer_i",
        wish(both, is_new && !(control & (PIN_RESET | PIN_WAKING)), !!(control & PIN_IN_VALID)));
    put(both, "offer_op_i", wish(both, is_new, control & PIN_CODE));
    put(both, "offer_round_i", wish(both, is_new, (control & PIN_ROUND) >> PIN_ROUND_SHIFT));
    put(both, "offer_tag_i", wish(both, is_new && contract->tag_bits, seen->in.tag));
    put(both, "offer_flags_i",
        seen->offered == NO_STEP ? 0 : both->found->model.status[seen->offered]);
    for (unsigned i = 0; i < both->contract->fields->words; i++) {
        const wide used = one->open_bits[i] | (input_mask(signature_of(one->op), i));
        const uint64_t noise = random_bits(&both->random) & ~(uint64_t)used;
        put_word(both, "offer_operands_i", i, wish(both, is_new, seen->in.operand[i] | noise));
    }
}

static void compare_traffic(const comparison *both, const pins_in *in) {
    expect_port(both, "dut_rst_o", !!(in->control & PIN_RESET));
    expect_port(both, "running_o", !(in->control & (PIN_RESET | PIN_WAKING)));
    expect_port(both, "dut_flush_o", !!(in->control & PIN_FLUSH));
    expect_port(both, "dut_stall_o", !!(in->control & PIN_STALL));
    expect_port(both, "dut_out_ready_o", !!(in->control & PIN_OUT_READY));
    expect_port(both, "dut_in_valid_o", !!(in->control & PIN_IN_VALID));
    expect_port(both, "dut_op_o", in->control & PIN_CODE);
    expect_port(both, "dut_shown_op_o", in->shown_code);
    expect_port(both, "dut_any_round_o", (in->control & PIN_ROUND) >> PIN_ROUND_SHIFT);
    expect_port(both, "dut_tag_o", in->tag);
    for (unsigned i = 0; i < both->contract->fields->words; i++)
        expect(both, "an operand", get_word(both, "dut_operands_o", i), in->operand[i]);
}

/* The C loop keeps only a clock's first fault, and these are in its order. */
static step_fate fault_in_hardware(const comparison *both) {
    return get(both, "moved_o")                                  ? STEP_MOVED
           : get(both, "withdrawn_o")                            ? STEP_WITHDRAWN
           : get(both, "changed_o")                              ? STEP_CHANGED
           : get(both, "undue_o")                                ? STEP_UNDUE
           : get(both, "answered_o") && !get(both, "accepted_o") ? STEP_WRONG
                                                                 : STEP_PASSED;
}

/* It is then forgotten, so that the next clock's is a first fault too. */
static step_fate take_fault_in_c(outcome *found) {
    const step_fate fate = found->failures ? found->first.fate : STEP_PASSED;
    for (size_t i = 0; found->failures && i < found->steps_run; i++)
        found->fate[i] = has_failed(found, i) ? STEP_PASSED : found->fate[i];
    found->failures = 0;
    return fate == STEP_WRONG_UPPER                         ? STEP_WRONG
           : fate >= STEP_UNDUE && fate <= STEP_UNKNOWN_TAG ? STEP_UNDUE
                                                            : fate;
}

static void compare_verdicts(comparison *both, const watched_cycle *seen, bool taken,
                             bool answered) {
    expect_port(both, "taken_o", taken);
    expect_port(both, "answered_o", answered);
    expect_port(both, "crowded_o", false);
    expect_port(both, "mistimed_o", false);
    const step_fate fate = take_fault_in_c(both->found);
    expect(both, "the fault", fault_in_hardware(both), fate);
    both->faults[fate]++;
    both->has_starved = get(both, "starved_o");
    if (!answered)
        return;
    const uint32_t op = seen->steps->op[seen->shown];
    expect_port(both, "judged_op_o", device_code(both->contract, op));
    const wide error = erratic.shown.result ^ both->found->model.low[seen->shown];
    *(error & low_ones(result_bits_of(op)) ? &both->excused : &both->exact) += !fate;
}

static void compare_cycle(void *context, const watched_cycle *seen) {
    comparison *both = context;
    if (both->has_starved)
        return;
    both->cycle = seen->cycle;
    wish_for(both, seen);
    put(both, "dut_in_ready_i", !!(erratic.shown.status & PIN_IN_READY));
    put(both, "dut_out_valid_i", !!(erratic.shown.status & PIN_OUT_VALID));
    put(both, "dut_result_i", erratic.shown.result);
    put(both, "dut_flags_i", erratic.shown.status);
    put(both, "dut_out_tag_i", erratic.shown.tag);
    if (seen->shown != NO_STEP)
        put_vector(both, seen->steps, seen->shown);
    evaluate(both);

    const uint32_t control = seen->in.control;
    const bool moves = !(control & (ABANDONING | PIN_STALL));
    const bool taken = moves && control & PIN_IN_VALID && seen->device.status & PIN_IN_READY;
    const bool answered = moves && seen->shown != NO_STEP && control & PIN_OUT_READY;
    compare_traffic(both, &seen->in);
    compare_verdicts(both, seen, taken, answered);
    load_flip_flops(both, false);

    const bool is_offered = control & PIN_IN_VALID;
    both->must_keep_inputs =
        !(control & ABANDONING) && (both->contract->protocol == protocol_named("hold")
                                        ? (is_offered || both->must_keep_inputs) && !answered
                                        : is_offered && !taken);
    both->in_reset = control & PIN_RESET ? both->in_reset + 1 : 0;
    erratic.is_dead = seen->cycle >= both->dies_at;
    both->clocks++;
}

/* ---- One run. */

static step any_directive(random_state *random) {
    static const step_kind kinds[] = {STEP_PIPE_IDLE,   STEP_PIPE_STALL, STEP_PIPE_STALL,
                                      STEP_PIPE_RESET,  STEP_PIPE_FLUSH, STEP_PIPE_FLUSH_OFFERING,
                                      STEP_PIPE_FREEZE, STEP_PIPE_AFTER, STEP_PIPE_IDLE};
    const step_kind kind = kinds[random_below(random, COUNT_OF(kinds))];
    return step_of(kind, 1 + random_below(random, 4));
}

static void fill_run(comparison *both, const batch *pool, batch *steps) {
    steps->unit = UNIT_NONE;
    for (steps->count = 0; steps->count < STEPS_IN_A_RUN;) {
        const batch *some = &pool[random_below(&both->random, POOLED_BATCHES)];
        const step line = batch_step(some, random_below(&both->random, some->count));
        if (is_vector(line.op))
            batch_add(steps, line);
        while (both->contract->can_freeze && one_in(&both->random, 3))
            batch_add(steps, any_directive(&both->random));
    }
}

/* At power-on, the operation that is judged is the one that is offered. */
static void compare_skips(comparison *both, const batch *steps) {
    load_flip_flops(both, true);
    for (size_t i = 0; i < steps->count; i++) {
        if (!is_vector(steps->op[i]))
            continue;
        step line = batch_step(steps, i);
        put(both, "offer_op_i", device_code(both->contract, line.op));
        put_vector(both, steps, i);
        if (kind_row_of(line.op)->family == FPM_FAMILY_SHIFT) {
            line.operand[1] = (uint32_t)random_from(&both->random, -40, 40);
            put_word(both, "operands_i", 1, (uint64_t)line.operand[1]);
        }
        evaluate(both);
        const bool skipped = both->found->fate[i] == STEP_SKIPPED ||
                             !check_operand(line.op, 1, line.operand[1], &(problem){0});
        expect(both, print_step(line).chars, get(both, "skipped_o"), skipped);
        both->skipped += skipped;
    }
}

static void compare_run(comparison *both, checker *loop_in_c, const batch *steps,
                        uint64_t dies_at) {
    both->in_reset = both->must_keep_inputs = both->has_starved = erratic.is_dead = false;
    both->dies_at = dies_at;
    erratic.idles_valid =
        both->contract->protocol == protocol_named("hold") && one_in(&both->random, 2);
    load_flip_flops(both, true);
    checker_run(loop_in_c, steps, &(problem){0});
    const step_fate last = take_fault_in_c(both->found);
    expect(both, "a lost result", both->has_starved, last == STEP_UNANSWERED);
    both->faults[last]++;
}

static void compare(comparison *both, uint64_t seed, uint64_t clocks) {
    const design_contract *contract = both->contract;
    stimulus_op ops[MOST_OPS];
    for (size_t i = 0; i < contract->op_count; i++)
        ops[i] = (stimulus_op){contract->ops[i].op, 0};
    problem why = {0};
    batch *pool = allocate(POOLED_BATCHES * sizeof *pool), *steps = allocate(sizeof *steps);
    source *vectors = open_design_stimulus(ops, contract->op_count,
                                           (uint64_t)POOLED_BATCHES * BATCH_VECTORS, seed, &why);
    for (unsigned i = 0; i < POOLED_BATCHES; i++)
        fill_batch(vectors, i, &pool[i]);
    vectors->close(vectors);

    checker *loop_in_c =
        checker_open(&(device_choice){&erratic_device, .contract = contract}, UNIT_NONE, &why);
    fill_run(both, pool, steps);
    both->found = (outcome *)checker_run(loop_in_c, steps, &why);
    checker_watch(loop_in_c, compare_cycle, both);
    put(both, "any_unused_i", 1);
    while (both->clocks < clocks) {
        fill_run(both, pool, steps);
        compare_run(both, loop_in_c, steps, UINT64_MAX);
        compare_skips(both, steps);
    }
    if (contract->protocol->reads_valid)
        compare_run(both, loop_in_c, steps, STEPS_IN_A_RUN / 2);
    checker_close(loop_in_c);
    free(pool);
    free(steps);
}

static int print_job(const design_contract *contract) {
    const unsigned latencies[MOST_OPS] = {0};
    return json_dumpf(contract_as_json(contract, latencies, PORT_BITS), stdout, 0);
}

int main(int argc, char **argv) {
    const uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    const design_contract *contract = argc == 3 || argc == 5 ? contract_named(argv[1], seed) : NULL;
    if (!contract || argc == 3)
        return contract ? print_job(contract) : EXIT_BAD_INPUT;
    problem why = {0};
    static comparison both;
    both =
        (comparison){contract, read_circuit(argv[3], false, &why), .random = random_for(seed, 1)};
    if (!both.gates)
        return problem_report(&why);
    both.levels = allocate(both.gates->logic.count);
    both.next = allocate(both.gates->flip_flop_count);
    erratic.random = random_for(seed, 2);
    compare(&both, seed, strtoull(argv[4], NULL, 10));

    printf("They agree on %" PRIu64 " clocks: %" PRIu64 " exact, %" PRIu64 " excused, %" PRIu64
           " skipped",
           both.clocks, both.exact, both.excused, both.skipped);
    for (step_fate fate = STEP_WRONG; fate <= STEP_MOVED; fate++)
        if (both.faults[fate])
            printf(", %" PRIu64 " %s", both.faults[fate], fate_name(fate));
    puts(".");
    return 0;
}

#include "vhdl/sample.h"

#include <inttypes.h>
#include <stdlib.h>

#include "formal/exhaust.h"
#include "formal/gates.h"
#include "lockstep/sequence.h"
#include "netlist/codes.h"
#include "netlist/decide.h"
#include "netlist/toggle.h"
#include "netlist/unroll.h"
#include "operation/value.h"
#include "stimulus/generated.h"
#include "support/interrupt.h"

enum { RANDOM_VECTORS = 4 * BATCH_VECTORS };

static source *open_vectors(const design_contract *contract, uint64_t count, uint64_t seed,
                            problem *why) {
    stimulus_op ops[MAX_DESIGN_OPS];
    for (size_t i = 0; i < contract->op_count; i++)
        ops[i] = (stimulus_op){contract->ops[i].op, contract->ops[i].skipped};
    source *vectors = open_design_stimulus(ops, contract->op_count, count, seed, why);
    if (vectors)
        aim_bursts(vectors,
                   (burst_target){contract->can_stall, contract->can_freeze, contract->can_flush,
                                  contract->can_reset, contract->ops[0].latency});
    return vectors;
}

uint64_t count_with_corners(const design_contract *contract, problem *why) {
    source *vectors = open_vectors(contract, 0, 1, why);
    if (!vectors)
        return 0;
    const uint64_t count = corner_count(vectors) + RANDOM_VECTORS;
    vectors->close(vectors);
    return count;
}

/* Neighbours stay together, as traffic and a design's memory of the last vector need them. */
static size_t add_thinned(step_list *to, const source *vectors, uint64_t most) {
    enum { NEIGHBOURS = 8 };
    batch *steps = allocate(sizeof *steps);
    uint64_t owed = 0;
    size_t added = 0;
    for (uint64_t index = 0; index * BATCH_VECTORS < vectors->count; index++) {
        fill_batch(vectors, index, steps);
        for (size_t first = 0; first < steps->count; first += NEIGHBOURS) {
            if ((owed += most) < vectors->count)
                continue;
            owed %= vectors->count;
            for (size_t i = first; i < first + NEIGHBOURS && i < steps->count; i++) {
                append_step(to, batch_step(steps, i));
                added += is_vector(steps->op[i]);
            }
        }
        append_step(to, step_of(STEP_PIPE_DRAIN, 0));
    }
    free(steps);
    return added;
}

static bool has_passed(void *context, const batch *steps, size_t first, const outcome *checked) {
    (void)context, (void)steps, (void)first;
    return !checked->failures;
}

double clocks_per_vector(const device_choice *device, problem *why) {
    enum { TRIED = 256, BATCHES = 2 };
    source *vectors = open_vectors(device->contract, (uint64_t)BATCHES * BATCH_VECTORS, 1, why);
    checker *trial = vectors ? checker_open(device, UNIT_NONE, why) : NULL;
    step_list steps = {0};
    double clocks = 0;
    if (trial) {
        const size_t tried = add_thinned(&steps, vectors, TRIED);
        if (visit_sequence(trial, &steps, has_passed, NULL, why))
            clocks = (double)(checker_cycles(trial) + 1) / (double)(tried + 1);
    }
    free(steps.steps);
    checker_close(trial);
    if (vectors)
        vectors->close(vectors);
    return clocks;
}

bool add_generated(vhdl_sample *sample, const design_contract *contract, uint64_t seed,
                   uint64_t most, problem *why) {
    const uint64_t count = count_with_corners(contract, why);
    source *vectors = count ? open_vectors(contract, count, seed, why) : NULL;
    if (!vectors)
        return false;
    const size_t added = add_thinned(&sample->steps, vectors, most);
    vectors->close(vectors);
    if (added < count)
        list_add(&sample->description, ", ", "%zu of the %" PRIu64 " corners and random vectors",
                 added, count);
    else
        list_add(&sample->description, ", ", "%zu corners and random vectors", added);
    return true;
}

static void add_if_defined(step_list *steps, step line) {
    if (check_operand(line.op, 1, line.operand[1], &(problem){0}))
        append_step(steps, line);
}

bool add_every_input(vhdl_sample *sample, const design_contract *contract, uint64_t most) {
    uint64_t count = 0;
    FOR_EACH(const checked_operation, one, contract->ops, contract->op_count)
        count += input_bits_of(one->op) < 32 ? (uint64_t)1 << input_bits_of(one->op) : UINT32_MAX;
    if (count > most)
        return false;
    FOR_EACH(const checked_operation, one, contract->ops, contract->op_count) {
        for (uint64_t number = 0; !(number >> input_bits_of(one->op)); number++) {
            step line = {.op = one->op};
            uint64_t rest = number;
            for (unsigned i = 0; i < operands_of(one->op); rest >>= operand_bits_of(one->op, i++))
                line.operand[i] = rest & low_ones(operand_bits_of(one->op, i));
            add_if_defined(&sample->steps, line);
        }
    }
    list_add(&sample->description, ", and ", "each of its %" PRIu64 " inputs", count);
    return true;
}

static bool take_vectors(void *faults, input_list vectors) {
    seek_faults(faults, vectors);
    return true;
}

/* The caller frees the list. */
static input_list inputs_of(const design_contract *contract, const netlist *gates,
                            const step_list *steps) {
    input_list inputs = new_input_list(gates->shape);
    for (size_t i = 0; i < steps->count; i++) {
        step line;
        read_listed_step(steps, i, &line);
        if (is_vector(line.op))
            append_vector(&inputs, contract, &line);
    }
    return inputs;
}

static void add_inputs(vhdl_sample *sample, const design_contract *contract, input_list inputs,
                       size_t first) {
    for (size_t i = first; i < inputs.count; i++) {
        step line;
        read_input(contract, input_at(inputs, i), &line);
        add_if_defined(&sample->steps, line);
    }
}

/* A branch that GHDL got wrong may have no effect in the netlist, and so no fault to show. */
static size_t add_toggling(vhdl_sample *sample, const design_contract *contract,
                           const netlist *gates, double seconds) {
    size_t undecided;
    const input_list known = inputs_of(contract, gates, &sample->steps),
                     made = find_toggling_vectors(gates, known, seconds, &undecided);
    add_inputs(sample, contract, made, 0);
    free(known.at);
    free(made.at);
    return undecided;
}

static void add_witnesses(vhdl_sample *sample, const design_contract *contract, fault_list *faults,
                          double seconds) {
    const size_t before = sample->steps.count;
    const size_t untoggled = add_toggling(sample, contract, faults->gates, seconds / 2);
    const input_list known = inputs_of(contract, faults->gates, &sample->steps);
    for (size_t at = 0; at < known.count && !interrupted(); at += BATCH_VECTORS)
        seek_faults(faults, inputs_from(known, at, BATCH_VECTORS));
    free(known.at);
    const size_t first = faults->witnesses.count;
    decide_faults(faults, seconds / 2, take_vectors, faults);
    add_inputs(sample, contract, faults->witnesses, first);

    long_text *said = &sample->description;
    if (sample->steps.count > before)
        list_add(said, ", and ", "%zu from a solver", sample->steps.count - before);
    if (untoggled || faults->counts[FAULT_UNDECIDED])
        long_text_add(said, ", which show %zu stuck-at faults of its gates and leave %zu undecided",
                      faults->counts[FAULT_SEEN], faults->counts[FAULT_UNDECIDED]);
    else
        long_text_add(said, ", which exercise every gate");
    if (untoggled)
        long_text_add(said, ", with %zu values of gates not reached", untoggled);
}

bool add_gate_vectors(vhdl_sample *sample, user_design *design, allowance allowed, problem *why) {
    const design_contract *contract = &design->bound.contract;
    if (sample->clocks_per_vector > allowed.clocks_per_vector)
        return bad_input(why, "it takes more than %u clocks for a vector",
                         allowed.clocks_per_vector);
    circuit *gates = read_gates_within(design, allowed.yosys_seconds, why);
    netlist unrolled = {0};
    const bool is_unrolled = gates && unroll_from_reset(gates, &unrolled, why);
    fault_list *faults = is_unrolled ? list_faults(&unrolled, why) : NULL;
    const bool has_faults = faults;
    if (faults)
        add_witnesses(sample, contract, faults, allowed.solver_seconds);
    free_faults(faults);
    if (is_unrolled)
        free_graph(&unrolled.logic);
    free_circuit(gates);
    return has_faults;
}

void free_sample(vhdl_sample *sample) {
    free(sample->steps.steps);
    free_long_text(&sample->description);
}

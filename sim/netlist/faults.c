#include "netlist/faults.h"

#include <stdlib.h>

#include "stimulus/random.h"

struct fault_simulator {
    fault_kernel *seek;
    fault_search search;
    uint64_t low[MAX_NETLIST_WORDS][BATCH_CAPACITY], high[MAX_NETLIST_WORDS][BATCH_CAPACITY];
    uint32_t codes[BATCH_CAPACITY];
    bool is_witness[BATCH_CAPACITY];
};

void set_fault_state(fault_list *faults, literal fault, fault_state state) {
    faults->counts[faults->states[fault]]--;
    faults->counts[state]++;
    faults->states[fault] = state;
    faults->simulator->search.sought[fault] = state == FAULT_UNDECIDED;
}

static void note_seen(void *context, literal fault, size_t index) {
    fault_list *faults = context;
    set_fault_state(faults, fault, FAULT_SEEN);
    faults->simulator->is_witness[index] = true;
}

fault_list *list_faults(const netlist *gates, problem *why) {
    const kernels *chosen = choose_kernels(why);
    if (!chosen)
        return NULL;
    const size_t count = gates->logic.count;
    fault_list *faults = allocate(sizeof *faults);
    *faults = (fault_list){.gates = gates,
                           .links = find_fanout(gates),
                           .states = allocate(2 * count),
                           .counts[FAULT_ABSENT] = 2 * count,
                           .witnesses = new_input_list(gates->shape),
                           .simulator = allocate(sizeof *faults->simulator)};
    faults->simulator->seek = chosen->seek_faults;
    faults->simulator->search =
        (fault_search){.gates = gates,
                       .links = &faults->links,
                       .sought = allocate(2 * count),
                       .found = note_seen,
                       .context = faults,
                       .values = allocate_planes(count),
                       .saved = allocate_planes(count),
                       .changed = allocate(count * sizeof(uint32_t)),
                       .pending = allocate((count / 64 + 1) * sizeof(uint64_t))};
    for (literal fault = literal_of(first_gate_node(gates->shape)); fault < 2 * count; fault++) {
        const uint32_t number = node_of(fault);
        if (gates->logic.nodes[number].place != NO_LOCATION &&
            (faults->links.is_output[number] || reader_count(&faults->links, number)))
            set_fault_state(faults, fault, FAULT_UNDECIDED);
    }
    return faults;
}

void free_faults(fault_list *faults) {
    if (!faults)
        return;
    const fault_search *search = &faults->simulator->search;
    free(search->sought);
    free(search->values);
    free(search->saved);
    free(search->changed);
    free(search->pending);
    free(faults->simulator);
    free(faults->witnesses.at);
    free(faults->states);
    free_fanout(&faults->links);
    free(faults);
}

static void seek_in_batch(fault_list *faults, input_list vectors) {
    struct fault_simulator *work = faults->simulator;
    for (size_t i = 0; i < vectors.count; i++) {
        const netlist_input *vector = input_at(vectors, i);
        work->is_witness[i] = false;
        work->codes[i] = vector->code;
        for (unsigned word = 0; word < input_words(faults->gates->shape); word++) {
            work->low[word][i] = (uint64_t)vector->operand[word];
            work->high[word][i] = high_half(vector->operand[word]);
        }
    }
    work->seek(&work->search, &(input_columns){vectors.count, work->codes, work->low, work->high});
    for (size_t i = 0; i < vectors.count; i++)
        if (work->is_witness[i])
            append_input(&faults->witnesses, input_at(vectors, i));
}

void seek_faults(fault_list *faults, input_list vectors) {
    for (size_t at = 0; at < vectors.count && faults->counts[FAULT_UNDECIDED]; at += BATCH_CAPACITY)
        seek_in_batch(faults, inputs_from(vectors, at, BATCH_CAPACITY));
}

/* Seeks the seen faults afresh, on the witnesses in their present order. */
static void choose_witnesses_again(fault_list *faults) {
    for (literal fault = 0; fault < 2 * faults->gates->logic.count; fault++)
        faults->simulator->search.sought[fault] = faults->states[fault] == FAULT_SEEN;
    const input_list before = faults->witnesses;
    faults->witnesses.count = 0;
    for (size_t at = 0; at < before.count; at += BATCH_CAPACITY)
        seek_in_batch(faults, inputs_from(before, at, BATCH_CAPACITY));
}

/* A late witness shows a rare fault, and many common ones with it, so reversing them makes early
 * ones spare. Each shuffle then finds a few more. */
void drop_spare_witnesses(fault_list *faults) {
    enum { PASSES = 6 };
    random_state random = random_for(1, 0);
    for (unsigned pass = 0; pass < PASSES; pass++) {
        const size_t count = faults->witnesses.count;
        const bool reverses = pass % 2 == 0;
        for (size_t i = 0; i < (reverses ? count / 2 : count); i++) {
            const size_t other = reverses ? count - 1 - i : random_below(&random, i + 1);
            swap_inputs(faults->witnesses, i, other);
        }
        choose_witnesses_again(faults);
    }
    for (literal fault = 0; fault < 2 * faults->gates->logic.count; fault++)
        set_fault_state(faults, fault, faults->states[fault]);
}

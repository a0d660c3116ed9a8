#include "netlist/program.h"

#include <stdlib.h>

#include "netlist/cover.h"
#include "support/problem.h"

typedef struct {
    cover chosen;    /* whose readers count down to zero */
    uint32_t *slots; /* by node */
    uint32_t *spare, spare_count;
    uint32_t latest; /* the gate of the last instruction */
    program code;
} compiler;

static uint32_t take_slot(compiler *work, uint32_t number) {
    return work->slots[number] =
               work->spare_count ? work->spare[--work->spare_count] : work->code.slot_count++;
}

/* The node's slot, which is spare once its last reader has had it. */
static uint32_t read_slot(compiler *work, uint32_t number) {
    if (number && !--work->chosen.readers[number])
        work->spare[work->spare_count++] = work->slots[number];
    return work->slots[number];
}

/* The first leaf is the latest node of the three, so only that can be the last result. */
static void add_instruction(compiler *work, uint32_t number) {
    const cut function = work->chosen.cuts[number];
    instruction *next = &work->code.instructions[work->code.count++];
    next->table = function.table;
    next->x = read_slot(work, function.leaves[0]);
    next->y = read_slot(work, function.leaves[1]);
    next->z = read_slot(work, function.leaves[2]);
    next->to = take_slot(work, number);
    if (function.leaves[0] == work->latest) {
        next->x = 0;
        if (!work->chosen.readers[work->latest])
            next[-1].to = 0;
    }
    work->latest = number;
}

program compile_netlist(const netlist *gates) {
    const uint32_t count = gates->logic.count;
    compiler work = {
        .chosen = find_cover(gates),
        .slots = allocate(count * sizeof(uint32_t)),
        .spare = allocate(count * sizeof(uint32_t)),
        .code = {gates->shape, allocate(count * sizeof(instruction)), .slot_count = 1,
                 .input_slots = allocate(first_gate_node(gates->shape) * sizeof(uint32_t))}};
    for (uint32_t i = 1; i < first_gate_node(gates->shape); i++)
        work.code.input_slots[i] = work.chosen.readers[i] ? take_slot(&work, i) : 0;
    for (uint32_t i = first_gate_node(gates->shape); i < count; i++)
        if (work.chosen.readers[i])
            add_instruction(&work, i);
    for (unsigned i = 0; i < output_count(gates->shape); i++)
        work.code.outputs[i] =
            literal_of(work.slots[node_of(gates->outputs[i])]) ^ is_inverted(gates->outputs[i]);
    free_cover(&work.chosen);
    free(work.slots);
    free(work.spare);
    return work.code;
}

void free_program(program *code) {
    free(code->instructions);
    free(code->input_slots);
    *code = (program){0};
}

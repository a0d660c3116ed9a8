#include "netlist/device.h"

#include <stdlib.h>

#include "netlist/codes.h"
#include "netlist/kernel.h"

typedef struct {
    const netlist_device *device;
    answer_kernel *kernel;
    void *slots;
    uint32_t codes[BATCH_CAPACITY];
    batch spread; /* the words as on the pins, if the operations have them elsewhere */
} interpreter;

static const netlist_device *device_of(const device_choice *choice) {
    return (const netlist_device *)choice->type;
}

static void *open_interpreter(const device_choice *choice, unit which, problem *why) {
    (void)which;
    const kernels *chosen = choose_kernels(why);
    if (!chosen)
        return NULL;
    interpreter *opened = allocate(sizeof *opened);
    opened->device = device_of(choice);
    opened->kernel = chosen->answer;
    opened->slots = allocate_planes(opened->device->code.slot_count * PLANES_PER_SLOT);
    return opened;
}

static void close_interpreter(void *handle) {
    free(((interpreter *)handle)->slots);
    free(handle);
}

static void spread_batch(const design_contract *contract, const batch *steps, batch *spread) {
    for (size_t i = 0; i < steps->count; i++) {
        step line;
        wide words[MAX_INPUT_WORDS];
        if (!is_vector(steps->op[i]))
            continue;
        read_step(steps, i, &line);
        spread_words(contract, &line, words);
        for (unsigned word = 0; word < contract->fields->words; word++) {
            spread->low[word][i] = (uint64_t)words[word];
            spread->high[word][i] = high_half(words[word]);
        }
    }
}

static bool answer_steps(void *handle, const batch *steps, answers *given, problem *why) {
    (void)why;
    interpreter *opened = handle;
    const netlist_device *device = opened->device;
    for (size_t at = 0, end; device->reads_codes && at < steps->count; at = end) {
        end = end_of_run(steps, at);
        const uint32_t code = netlist_code(device->choice.contract, steps->op[at]);
        for (size_t i = at; i < end; i++)
            opened->codes[i] = code;
    }
    const design_contract *contract = device->choice.contract;
    const batch *columns = contract->moves_words ? &opened->spread : steps;
    if (contract->moves_words)
        spread_batch(contract, steps, &opened->spread);
    const input_columns in = {steps->count, opened->codes, columns->low, columns->high};
    opened->kernel(&device->code, opened->slots, &in, given);
    return true;
}

netlist_device *new_netlist_device(const netlist *gates, const design_contract *contract) {
    netlist_device *device = allocate(sizeof *device);
    *device = (netlist_device){.type = {.name = "netlist",
                                        .open = open_interpreter,
                                        .close = close_interpreter,
                                        .answer = answer_steps},
                               .choice = {.type = &device->type, .contract = contract},
                               .code = compile_netlist(gates)};
    for (uint32_t i = first_code_node(gates->shape); i < first_gate_node(gates->shape); i++)
        device->reads_codes |= device->code.input_slots[i] != 0;
    return device;
}

void free_netlist_device(netlist_device *device) {
    if (device)
        free_program(&device->code);
    free(device);
}

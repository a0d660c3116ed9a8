#include "formal/job.h"

#include <inttypes.h>

#include "contract/accept_ports.h"
#include "contract/protocol.h"
#include "contract/tolerance.h"
#include "lockstep/clocks.h"
#include "operation/as_json.h"
#include "support/files.h"

/* A longer one is given as this, and the harness then finds its result mistimed. */
enum { LONGEST_TIMED = 255 };

static unsigned timed_latency(unsigned latency) {
    return latency < LONGEST_TIMED ? latency : LONGEST_TIMED;
}

/* As a literal of Verilog. */
static void add_part_of_port(void *ports, const char *port, wide value, unsigned bits) {
    if (!json_object_get(ports, port))
        json_object_set_new(ports, port, json_array());
    value &= low_ones(bits);
    json_array_append_new(
        json_object_get(ports, port),
        json_sprintf("%u'h%" PRIX64 "%016" PRIX64, bits, high_half(value), (uint64_t)value));
}

typedef struct {
    json_t *ports, *elements;
} judging;

static void set_port(void *context, const char *port, wide value, unsigned bits) {
    add_part_of_port(((judging *)context)->ports, port, value, bits);
}

static void place_element(void *context, unsigned offset, unsigned bits) {
    json_array_append_new(((judging *)context)->elements, json_pack("[ii]", offset, bits));
}

static json_t *checked_op_as_json(const design_contract *contract, const checked_operation *one,
                                  unsigned latency, accept_size size, unsigned width) {
    json_t *offered = json_object();
    judging judged = {json_object(), json_array()};
    add_part_of_port(offered, "latency", timed_latency(latency), 8);
    for (unsigned i = 0; i < contract->fields->words; i++) {
        add_part_of_port(offered, "own_bits", own_pin_bits(contract, one->op, i), width);
        add_part_of_port(offered, "open_bits", one->open_bits[i], width);
    }
    describe_tolerance(contract, one, size, width, (port_setter){set_port, place_element, &judged});
    return json_pack("{so si so so so sb si sb}", "model", operation_as_json(one->op), "latency",
                     latency, "offered", offered, "judged", judged.ports, "elements",
                     judged.elements, "needs_reference", needs_reference(one), "open_modes",
                     one->open_modes, "has_waivers", one->waived != NULL);
}

static unsigned latency_at(const design_contract *contract, const unsigned *latencies, size_t i) {
    return latencies[i] ? latencies[i] : contract->ops[i].latency;
}

static unsigned longest_of(const design_contract *contract, const unsigned *latencies) {
    unsigned longest = 0;
    for (size_t i = 0; i < contract->op_count; i++)
        if (latency_at(contract, latencies, i) > longest)
            longest = latency_at(contract, latencies, i);
    return timed_latency(longest);
}

unsigned patience_of(const design_contract *contract, const unsigned *latencies) {
    return 2 * longest_of(contract, latencies) + 32;
}

static json_t *parameters_as_json(const design_contract *contract, const unsigned *latencies,
                                  unsigned width) {
    const struct {
        const char *name;
        size_t value;
    } parameters[] = {
        {"OPS", contract->op_count},
        {"OPERANDS", contract->fields->words},
        {"WIDTH", width},
        {"RESULT_WIDTH", (size_t)output_words(contract->fields) * width},
        {"TAG_BITS", contract->tag_bits},
        {"SLOTS", longest_of(contract, latencies) + 1},
        {"POWER_ON_CLOCKS", power_on_clocks(contract)},
        {"RESET_CLOCKS", contract->reset_clocks},
        {"RESET_WAIT", contract->reset_wait},
        {"PATIENCE", patience_of(contract, latencies)},
        {"HAS_IN_VALID", contract->has_in_valid},
        {"CAN_RESET", contract->can_reset},
        {"CAN_STALL", contract->can_stall},
        {"CAN_FLUSH", contract->can_flush},
        {"CAN_FREEZE", contract->can_freeze},
        {"ACCRUES", contract->accrues},
    };
    json_t *all = json_object();
    for (size_t i = 0; i < sizeof parameters / sizeof *parameters; i++)
        json_object_set_new(all, parameters[i].name, json_integer((json_int_t)parameters[i].value));
    if (contract->protocol->parameter)
        json_object_set_new(all, contract->protocol->parameter, json_integer(1));
    return all;
}

json_t *contract_as_json(const design_contract *contract, const unsigned *latencies,
                         unsigned width) {
    json_t *operations = json_array(), *ports = json_object();
    const accept_size size = size_of_accept(contract);
    for (size_t i = 0; i < contract->op_count; i++) {
        const unsigned latency = latency_at(contract, latencies, i);
        json_array_append_new(
            operations, checked_op_as_json(contract, &contract->ops[i], latency, size, width));
    }
    FOR_EACH_VALUE(input, &contract->fields->in)
        json_object_set_new(ports, input->name, json_integer(first_word(input)));
    return json_pack("{s{si si si si} so so so}", "accept_parameters", "INPUTS", size.inputs,
                     "OUTPUTS", size.outputs, "ELEMENT", size.element_bits, "LANES", size.lanes,
                     "operations", operations, "operand_words", ports, "parameters",
                     parameters_as_json(contract, latencies, width));
}

static unsigned widest_result(const design_contract *contract) {
    unsigned most = 0;
    FOR_EACH(const checked_operation, one, contract->ops, contract->op_count)
        most = one->result_bits > most ? one->result_bits : most;
    return most;
}

static void add_assumptions(json_t *job, const user_design *design) {
    const wiring *wires = &design->wires;
    json_t *expressions = json_array(), *widths = json_object();
    FOR_EACH_STATEMENT(said, wires->asked)
        if (said->kind == SAYS_ASSUME)
            json_array_append_new(expressions, json_string(said->text));
    FOR_EACH_ROLE(part, roles_of(wires), 0, ROLE_CLASS_MASK) {
        const unsigned bits = is_input_role(part)    ? role_bits_of(wires, part)
                              : part == ROLE_OUT_TAG ? role_bits_of(wires, ROLE_TAG)
                              : is_result_role(part) ? widest_result(&design->bound.contract)
                                                     : wires->role_bits[part];
        const bool is_reset = part == ROLE_RST || part == ROLE_RST_N;
        if (has_role(wires, part) || (is_reset && design->bound.contract.has_reset))
            json_object_set_new(widths, role_name(wires, part), json_integer(bits));
    }
    json_object_update_new(job,
                           json_pack("{so so}", "assumptions", expressions, "role_bits", widths));
}

bool write_job(const user_design *design, uint64_t seconds, const char *path, problem *why) {
    FILE *file = create_file(path, why);
    if (!file)
        return false;
    const design_contract *contract = &design->bound.contract;
    json_t *job = contract_as_json(contract, design->latencies, design->wires.data_bits);
    json_object_update_new(job,
                           json_pack("{sb sb sI}", "has_control", contract->protocol->reads_valid,
                                     "starts_from_zero", design->build.asked->from_zero, "seconds",
                                     (json_int_t)seconds));
    add_assumptions(job, design);
    json_t *slots = json_object_get(json_object_get(job, "parameters"), "SLOTS");
    if (json_integer_value(slots) < design->slots)
        json_integer_set(slots, design->slots);
    json_dumpf(job, file, 0);
    json_decref(job);
    return close_file(file, path, why);
}

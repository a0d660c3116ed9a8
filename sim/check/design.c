#include "check/design.h"

#include <stdlib.h>

#include "binding/wiring_checks.h"
#include "operation/names.h"
#include "software/use.h"
#include "verilator/device.h"
#include "verilator/from_vhdl.h"
#include "verilator/inspect.h"
#include "verilator/verilate.h"
#include "wrapper/wrapper.h"

bool read_design(const design_request *asked, bool is_checked, user_design *design, problem *why) {
    if (!open_build(asked, &design->build, why))
        return false;
    return asked->vhdl_sources.count
               ? read_vhdl(&design->build, &design->wires.ports, why)
               : inspect_design(&design->build, is_checked, &design->wires.ports, why);
}

static bool write_wrapper(user_design *design, problem *why) {
    design_build *build = &design->build;
    return check_wiring(&design->wires, why) &&
           bind_contract(&design->wires, &design->bound, why) &&
           use_wrapper(build, make_wrapper(&design->wires, &design->bound, &build->passed_on), why);
}

/* A role that seems to be missing may be misspelt in an expression, and Verilator says where. */
bool wrap_design(user_design *design, problem *why) {
    if (!wire_design(design->build.asked, &design->wires, why))
        return false;
    if (check_data_roles(&design->wires, why))
        return write_wrapper(design, why);
    problem misspelt = {0};
    if (has_statement(design->build.asked, SAYS_DRIVE) && write_wrapper(design, &misspelt) &&
        !lint_design(&design->build, &misspelt) && misspelt.located)
        *why = misspelt;
    return false;
}

/* Only the compiled wrapper knows how wide an expression is. */
static bool check_result_bits(const wiring *wires, size_t listed, checked_operation *one,
                              problem *why) {
    const unsigned needed = result_bits_of(one->op);
    if (reads_class_mask(wires, listed))
        one->result_bits = needed;
    if (one->result_bits != needed && has_several_outputs(wires))
        bad_input(why, "%s has several outputs, so each `read` must be just as wide as its field",
                  spell_without_round(one->op).chars);
    else if (one->result_bits < needed)
        bad_input(why, "the result has %u bits, but %s needs %u", one->result_bits,
                  spell_operation(one->op).chars, needed);
    else if (one->result_bits > result_port_bits(wires) && one->upper != UPPER_ANY)
        bad_input(why, "the result has %u bits, and `upper` can check only %u; read fewer",
                  one->result_bits, result_port_bits(wires));
    else
        return true;
    return blame(origin_of(reading_of(wires, ROLE_RESULT, listed)), why);
}

/* A waveform keeps the bounds of a plain vector, and flattens any other type. */
static void name_traced_ports(user_design *design) {
    const design_request *asked = design->build.asked;
    FOR_EACH(const design_port, port, design->wires.ports.at, design->wires.ports.count) {
        const char *range = strchr(port->type, '[');
        text bounds = {0};
        if (range && range == strrchr(port->type, '[') && !strchr(port->type, '{'))
            text_add(&bounds, range);
        else if (port->width > 1)
            text_addf(&bounds, "[%u:0]", port->width - 1);
        if (!*port->unpacked)
            add_word(&design->traced_ports, "%s%s.%s%s", asked->top, instance_suffix(asked),
                     port->name, bounds.chars);
    }
}

bool start_design(verdict *result, user_design *design) {
    bound_contract *chosen = &design->bound;
    design->simulated = use_design(result, &design->build, &design->wires, chosen);
    if (!design->simulated ||
        (design->build.asked->as_synthesised && !obeys_translate_off(&design->build, &result->why)))
        return false;
    name_traced_ports(design);
    result->asked.device.ports = &design->traced_ports;
    for (size_t i = 0; i < chosen->contract.op_count; i++) {
        checked_operation *one = &chosen->ops[i];
        if (!check_result_bits(&design->wires, chosen->listed[i], one, &result->why))
            return false;
        const unsigned room = output_words(chosen->contract.fields) * WORD_BITS;
        if (one->result_bits > room)
            one->result_bits = room;
    }
    return true;
}

bool start_software(verdict *result, const design_request *asked, const software_request *code,
                    user_design *design, word_vector *inputs) {
    wiring *wires = &design->wires;
    wires->asked = asked;
    wires->modes = FPM_ROUND_COUNT;
    if (list_ops(asked, wires->modes, &wires->ops, &result->why) &&
        bind_contract(wires, &design->bound, &result->why))
        design->software = use_software(result, code, wires, &design->bound, inputs);
    return design->software;
}

void free_design(user_design *design) {
    free_software(design->software);
    free_simulated_design(design->simulated);
    for (size_t i = 0; i < design->bound.contract.op_count; i++)
        free(design->bound.ops[i].waived);
    free_contract_index(&design->bound.contract);
    free_wiring(&design->wires);
    close_build(&design->build);
    free_words(&design->assumptions);
    free_words(&design->traced_ports);
}

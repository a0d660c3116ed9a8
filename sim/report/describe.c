#include "report/describe.h"

#include <ctype.h>
#include <inttypes.h>

#include "apu/print.h"
#include "operation/model.h"
#include "operation/names.h"
#include "report/shown.h"
#include "report/signals.h"
#include "report/wave.h"
#include "vector/print.h"

/* A lone number is taken apart. Other outputs get a row each. */
static decoded decode_outputs(uint32_t op, wide value, uint8_t hidden) {
    const operation *entry = operation_of(op);
    const signature *shape = named_signature(op);
    if (!hidden && has_one_result(shape) && shape->out.at[0].kind == FIELD_NUMBER)
        return decode_value(result_type(op), value);
    decoded out = {0};
    for (unsigned i = 0; i < shape->out.values; i++) {
        if (hidden >> i & 1)
            continue;
        text *row = add_field(&out, shape->out.at[i].name);
        add_output(row, op, i, value);
        if (entry->has_name && !entry->raw && kind_row_of(op)->gives == FPM_GIVES_FLAGS)
            text_addf(row, " (%s)", flag_names(entry->spec.profile));
    }
    return out;
}

static decoded decode_answer(step line, answer given, uint8_t hidden, uint8_t shown) {
    if (!is_vector(line.op))
        return decode_apu_answer(line.op, given);
    decoded out = decode_outputs(line.op, given.value, hidden);
    const uint8_t flags = given.status & shown & FPM_STATUS_FLAGS;
    if (shown & FPM_STATUS_FLAGS) {
        text *raised = add_field(&out, "flags");
        text_add_hex(raised, flags, 2);
        add_flag_names(raised, flags);
    }
    if (shown & FPM_STATUS_FLAGS && ~shown & FPM_STATUS_FLAGS)
        add_flag_names(add_field(&out, "out of"), shown);
    if (shown & FPM_STATUS_TRAP)
        text_add(add_field(&out, "trap"), given.status & FPM_STATUS_TRAP ? "1" : "0");
    return out;
}

answer_table compare_answers(const design_contract *contract, step line, answer wanted,
                             answer given) {
    const bool is_the_models = hides_a_part(contract, line, given) && !same_answer(wanted, given) &&
                               same_answer(given, model_answer(line));
    const uint8_t hidden = is_the_models ? 0 : hidden_outputs(contract, line, given);
    const uint8_t shown = is_the_models ? FPM_STATUS_FLAGS : shown_status(contract, line.op);
    return (answer_table){decode_answer(line, wanted, hidden, shown),
                          decode_answer(line, given, hidden, shown), is_the_models};
}

enum { COLUMN_WIDTH = 30, WIDE_COLUMN_WIDTH = 44 };

typedef struct {
    FILE *out;
    int width;
} columns;

static void print_row(columns table, const char *name, const char *left, const char *right,
                      bool marked) {
    fprintf(table.out, "  %-10s %-*s %-*s%s\n", name, table.width, left, marked ? table.width : 0,
            right, marked ? " <-- differs" : "");
}

long_text describe_operands(step line, const char *joint) {
    long_text out = {0};
    if (!is_vector(line.op))
        return out;
    line = named_step(line);
    FOR_EACH_VALUE(input, &signature_of(line.op)->in)
        for (unsigned i = 0; input->kind == FIELD_NUMBER && i < input->count; i++) {
            const decoded element =
                decode_value(type_of(line.op, input), element_of(line.operand, input, i));
            const char *value = element.fields[element.count - 1].value.chars;
            if (i)
                long_text_add(&out, ", %s", value);
            else
                list_add(&out, joint, "%s is %s", capital_name(input).chars, value);
        }
    return out;
}

static void print_operands(FILE *out, step line) {
    long_text operands = describe_operands(line, "\n  ");
    if (operands.length)
        fprintf(out, "  %s\n", operands.chars);
    free_long_text(&operands);
}

static void print_fields(columns table, decoded left, decoded right) {
    for (size_t i = 0; i < left.count; i++) {
        const char *name = left.fields[i].name;
        const char *one = left.fields[i].value.chars, *other = right.fields[i].value.chars;
        print_row(table, name, one, other, strcmp(one, other) != 0);
    }
}

static void print_output_pins(columns table, uint32_t op, const difference *pins, text *names) {
    const wide model = join_halves(pins->model.result, pins->model.result_high),
               device = join_halves(pins->device.result, pins->device.result_high);
    const field_list *outputs = &signature_of(op)->out;
    for (unsigned i = 0; i < outputs->values; i++) {
        if (!((model ^ device) & output_mask(&outputs->at[i])))
            continue;
        text_add_word(names, outputs->at[i].name);
        text left = {0}, right = {0};
        add_output(&left, op, i, model);
        add_output(&right, op, i, device);
        if (table.out)
            print_row(table, outputs->at[i].name, left.chars, right.chars, true);
    }
}

/* Names the outputs that differ and, unless the table has no file, prints them. */
static void print_pins(columns table, const failure *failed, const difference *pins, text *names) {
    const uint32_t op = failed->sequence->steps[failed->index].op;
    const unit which = failed->unit;
    const bool has_several = is_vector(op) && signature_of(op)->out.values > 1;
    if (has_several)
        print_output_pins(table, op, pins, names);
    for (const pin *output = output_pins(which); output->name; output++) {
        const uint64_t model = output_value(output, pins->model),
                       device = output_value(output, pins->device);
        if (model == device || output->uses >= USES_ONE_FLAG ||
            (has_several && (output->place == IN_RESULT || output->place == IN_RESULT_HIGH)))
            continue;
        text_add_word(names, output->name);
        text left = {0}, right = {0};
        text_addf(&left, "%" PRIX64, model);
        text_addf(&right, "%" PRIX64, device);
        if (table.out)
            print_row(table, output->name, left.chars, right.chars, true);
    }
}

static difference checked_pins(const design_contract *contract, step line, difference pins) {
    const uint32_t hidden = ~shown_status(contract, line.op) & FPM_STATUS_FLAGS;
    pins.model.status &= ~hidden;
    pins.device.status &= ~hidden;
    return pins;
}

static void name_outputs(const failure *failed, wide differing, text *signals) {
    const uint32_t op = failed->sequence->steps[failed->index].op;
    if (!is_vector(op) || has_one_result(signature_of(op))) {
        text_add_word(signals, is_vector(op) ? signature_of(op)->out.at[0].name : "result");
        return;
    }
    FOR_EACH_VALUE(output, &signature_of(op)->out)
        if (differing & output_mask(output))
            text_add_word(signals, output->name);
}

/* `pins` is NULL where only the answers can be compared. */
static void name_signals(const failure *failed, const difference *pins, answer wanted,
                         text *signals) {
    if (pins) {
        print_pins((columns){0}, failed, pins, signals);
        if (!signals->length)
            text_add(signals, "out_valid");
        return;
    }
    if (wanted.value != failed->device.value)
        name_outputs(failed, wanted.value ^ failed->device.value, signals);
    if (wanted.status != failed->device.status)
        text_add_word(signals, failed->unit == UNIT_APU ? "status" : "flags");
}

static void print_fate(FILE *out, step_fate fate) {
    const char *sentence = fate_sentence(fate);
    const bool starts_with_a_pin = !strncmp(sentence, "out_valid", strlen("out_valid"));
    fprintf(out, "  %c%s.\n", starts_with_a_pin ? *sentence : toupper(*sentence), sentence + 1);
    if (fate == STEP_WITHDRAWN || fate == STEP_CHANGED || fate == STEP_WAITS_FOR_READY)
        fputs("  If the design's users allow that, give --ignore stall.\n", out);
}

/* A user's design has no unit of ours, though "compare" and "convert" describe it too. */
static text subject_of(uint32_t op, const device_choice *device) {
    if (unit_of(op) == UNIT_NONE || (unit_of(op) == UNIT_ARITHMETIC && device->contract))
        return name_of_operation(op);
    text name = {0};
    text_add(&name, unit_name(unit_of(op)));
    return name;
}

void describe_failure(FILE *out, const verdict *result, const failure *failed,
                      failure_report *found) {
    const step line = failed->sequence->steps[failed->index];
    const device_choice *device = &result->asked.device;
    const device_type *type =
        failed->unit == UNIT_NONE && !device->contract ? &model_alone_device : device->type;
    const answer wanted =
        failed->pins ? failed->model : expected_answer(line.op, failed->expected, failed->model);
    const bool by_pins = failed->pins && has_waves(device, failed->unit);
    const bool is_wide = is_vector(line.op) && result_bits_of(line.op) > 64;
    const columns table = {out, is_wide ? WIDE_COLUMN_WIDTH : COLUMN_WIDTH};
    found->vector = print_step(line);
    const step_fate fate = failed->pins ? failed->pins->fate : STEP_WRONG;
    const difference pins =
        by_pins ? checked_pins(device->contract, line, *failed->pins) : (difference){0};
    const answer_table fields = compare_answers(device->contract, line, wanted, failed->device);
    found->expected =
        show_expected(failed->pins ? device->contract : NULL, line, expect_all(wanted));
    found->got = show_given(device->contract, line, fate, failed->device);
    name_signals(failed, by_pins ? &pins : NULL, wanted, &found->signals);

    fprintf(out, "\nMismatch in %s at %s %" PRIu64 ", signal %s (%s)\n  %s\n",
            subject_of(line.op, device).chars, type->clock ? "cycle" : "step", found->cycle,
            found->signals.chars, failed->where, found->vector.chars);
    print_operands(out, line);
    fputc('\n', out);
    const bool shows_answers = fate == STEP_WRONG || fate == STEP_WRONG_PIN;
    if (!shows_answers)
        print_fate(out, fate);
    const bool shows_pins = by_pins && type->clock && !same_pins(pins.model, pins.device);
    if (shows_answers || shows_pins)
        print_row(table, "", failed->pins ? "model" : "expected",
                  fields.is_the_models ? "model" : type->name, false);
    if (shows_answers)
        print_fields(table, fields.wanted, fields.given);
    if (shows_pins) {
        fputs("  In that cycle:\n", out);
        print_pins(table, failed, &pins, &(text){0});
    }
    if (!failed->pins)
        fputs(type == &model_alone_device
                  ? "\nThe file's expected value differs from the model's.\n"
                  : "\nThe model agrees with the device; only the file's expected value differs.\n",
              out);
}

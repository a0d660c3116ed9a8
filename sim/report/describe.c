#include "report/describe.h"

#include <ctype.h>
#include <inttypes.h>

#include "apu/print.h"
#include "operation/model.h"
#include "operation/names.h"
#include "report/shown.h"
#include "report/signals.h"
#include "report/wave.h"
#include "vector/fields.h"
#include "vector/print.h"

/* Rows for outputs that are more than one number, side by side. */
typedef struct {
    uint32_t op;
    const answer *values[2];
    decoded *sides[2];
} output_rows;

enum { MOST_OUTPUT_ROWS = MAX_FIELDS - 4 };

static void add_row(output_rows rows, const signature_field *output, unsigned index) {
    text name = {0};
    text_addf(&name, output->count > 1 ? "%s[%u]" : "%s", output->name, index);
    for (int side = 0; side < 2; side++) {
        const wide bits = element_of(rows.values[side]->words, output, index);
        line_text word = start_line("");
        add_element(&word, output, bits);
        text *row = add_field(rows.sides[side], name.chars);
        text_add(row, word.chars);
        if (output->kind == FIELD_NUMBER) {
            const decoded number = decode_value(type_of(rows.op, output), bits);
            text_addf(row, " = %s", number.fields[number.count - 1].value.chars);
        }
    }
}

/* Every element that differs, as far as there is room, and those of `also` that are no array. */
static void add_output_rows(output_rows rows, uint32_t also) {
    const field_list *outputs = &named_signature(rows.op)->out;
    const wide *one = rows.values[0]->words, *other = rows.values[1]->words;
    unsigned left_out = 0;
    FOR_EACH_VALUE(output, outputs)
        for (unsigned i = 0; i < output->count; i++) {
            const bool differs = element_of(one, output, i) != element_of(other, output, i);
            const bool is_extra = output->count == 1 && also >> (output - outputs->at) & 1 &&
                                  outputs->values < MOST_OUTPUT_ROWS / 2;
            if (rows.sides[0]->count == MOST_OUTPUT_ROWS)
                left_out += differs;
            else if (differs || is_extra)
                add_row(rows, output, i);
        }
    for (int side = 0; left_out && side < 2; side++)
        text_addf(add_field(rows.sides[side], "and"), "%u more that differ", left_out);
}

/* A lone number is taken apart. */
static decoded decode_result(uint32_t op, answer given) {
    const operation *entry = operation_of(op);
    const signature_field *output = named_signature(op)->out.at;
    if (output->kind == FIELD_NUMBER)
        return decode_value(result_type(op), given.value);
    decoded out = {0};
    text *row = add_field(&out, output->name);
    text_add(row, print_result(op, given).chars);
    if (entry->has_name && !entry->raw && kind_row_of(op)->gives == FPM_GIVES_FLAGS)
        text_addf(row, " (%s)", flag_names(entry->model.rules.flag_style));
    return out;
}

static void add_status_rows(decoded *out, uint8_t status, uint8_t shown) {
    const uint8_t flags = status & shown & FPM_STATUS_FLAGS;
    if (shown & FPM_STATUS_FLAGS) {
        text *raised = add_field(out, "flags");
        text_add_hex(raised, flags, 2);
        add_flag_names(raised, flags);
    }
    if (shown & FPM_STATUS_FLAGS && ~shown & FPM_STATUS_FLAGS)
        add_flag_names(add_field(out, "out of"), shown);
    if (shown & FPM_STATUS_TRAP)
        text_add(add_field(out, "trap"), status & FPM_STATUS_TRAP ? "1" : "0");
}

answer_table compare_answers(const design_contract *contract, step line, answer wanted,
                             answer given) {
    if (!is_vector(line.op))
        return (answer_table){decode_apu_answer(line.op, wanted), decode_apu_answer(line.op, given),
                              false};
    const bool is_the_models = hides_a_part(contract, line, given) && !same_answer(wanted, given) &&
                               same_answer(given, model_answer(line));
    const uint32_t hidden = is_the_models ? 0 : hidden_outputs(contract, line, given);
    const field_list *outputs = &signature_of(line.op)->out;
    const uint8_t has = (field_of_kind(outputs, FIELD_FLAGS) ? FPM_STATUS_FLAGS : 0) |
                        (field_of_kind(outputs, FIELD_TRAP) ? FPM_STATUS_TRAP : 0);
    const uint8_t shown =
        has & (is_the_models ? FPM_STATUS_FLAGS : shown_status(contract, line.op));
    answer_table table = {.is_the_models = is_the_models};
    if (!has_one_result(named_signature(line.op))) {
        add_output_rows((output_rows){line.op, {&wanted, &given}, {&table.wanted, &table.given}},
                        ~hidden);
    } else if (!hidden) {
        table.wanted = decode_result(line.op, wanted);
        table.given = decode_result(line.op, given);
    }
    add_status_rows(&table.wanted, wanted.status, shown);
    add_status_rows(&table.given, given.status, shown);
    return table;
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

/* An array is named with the first element that differs. */
static void name_outputs(uint32_t op, const answer *one, const answer *other, long_text *names) {
    FOR_EACH_VALUE(output, &signature_of(op)->out) {
        const unsigned index = next_difference(one->words, other->words, output, 0);
        if (index < output->count)
            list_add(names, " ", output->count > 1 ? "%s[%u]" : "%s", output->name, index);
    }
}

static void print_output_pins(columns table, uint32_t op, const difference *pins,
                              long_text *names) {
    answer model = pins->model_port, device = pins->device_port;
    while (model.more_words + 1U < output_words(signature_of(op)))
        model.words[++model.more_words] = 0;
    while (device.more_words < model.more_words)
        device.words[++device.more_words] = 0;
    const size_t before = names->length;
    name_outputs(op, &model, &device, names);
    if (names->length == before && !same_value(&model, &device))
        list_add(names, " ", "%s", signature_of(op)->out.at[0].name);
    decoded left = {0}, right = {0};
    add_output_rows((output_rows){op, {&model, &device}, {&left, &right}}, 0);
    if (table.out)
        print_fields(table, left, right);
}

/* Names the outputs that differ and, unless the table has no file, prints them. */
static void print_pins(columns table, const failure *failed, const difference *pins,
                       long_text *names) {
    const uint32_t op = op_at(failed->sequence, failed->index);
    const unit which = failed->unit;
    const bool has_several = is_vector(op) && !has_one_result(signature_of(op));
    if (has_several)
        print_output_pins(table, op, pins, names);
    for (const pin *output = output_pins(which); output->name; output++) {
        const uint64_t model = output_value(output, pins->model),
                       device = output_value(output, pins->device);
        if (model == device || output->uses >= USES_ONE_FLAG ||
            (has_several && (output->place == IN_RESULT || output->place == IN_RESULT_HIGH)))
            continue;
        list_add(names, " ", "%s",
                 output->place == IN_RESULT && is_vector(op) ? signature_of(op)->out.at[0].name
                                                             : output->name);
        text left = {0}, right = {0};
        text_addf(&left, "%" PRIX64, model);
        text_addf(&right, "%" PRIX64, device);
        if (table.out)
            print_row(table, output->name, left.chars, right.chars, true);
    }
}

/* Without the flags that are not checked, or the elements that a tolerance let pass. */
static difference checked_pins(const design_contract *contract, const failure *failed, uint32_t op,
                               answer wanted) {
    difference pins = *failed->pins;
    if (pins.fate == STEP_WRONG && is_vector(op) && !has_one_result(signature_of(op)) &&
        !same_value(&wanted, &failed->device)) {
        pins.model_port = wanted;
        pins.device_port = failed->device;
    }
    const uint32_t hidden = ~shown_status(contract, op) & FPM_STATUS_FLAGS;
    pins.model.status &= ~hidden;
    pins.device.status &= ~hidden;
    return pins;
}

/* `pins` is NULL where only the answers can be compared. */
static void name_signals(const failure *failed, const difference *pins, answer wanted,
                         long_text *signals) {
    const uint32_t op = op_at(failed->sequence, failed->index);
    long_text_add(signals, "%s", "");
    if (pins) {
        print_pins((columns){0}, failed, pins, signals);
        if (!signals->length)
            long_text_add(signals, "out_valid");
        return;
    }
    if (is_vector(op) && !has_one_result(signature_of(op)))
        name_outputs(op, &wanted, &failed->device, signals);
    else if (wanted.value != failed->device.value ||
             (failed->pins && failed->pins->fate == STEP_WRONG_UPPER))
        long_text_add(signals, "%s", is_vector(op) ? signature_of(op)->out.at[0].name : "result");
    if (wanted.status != failed->device.status)
        list_add(signals, " ", "%s", failed->unit == UNIT_APU ? "status" : "flags");
}

static void print_fate(FILE *out, step_fate fate) {
    const char *sentence = fate_sentence(fate);
    const bool starts_with_a_pin = !strncmp(sentence, "out_valid", strlen("out_valid"));
    fprintf(out, "  %c%s.\n", starts_with_a_pin ? *sentence : toupper(*sentence), sentence + 1);
    if (fate == STEP_WITHDRAWN || fate == STEP_CHANGED || fate == STEP_WAITS_FOR_READY)
        fputs("  If the design's users allow that, give --ignore stall.\n", out);
    if (fate == STEP_WRONG_UPPER)
        fputs("  It takes zero, ones, sign or any.\n", out);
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
    const step line = step_at(failed->sequence, failed->index);
    const device_choice *device = &result->asked.device;
    const device_type *type =
        failed->unit == UNIT_NONE && !device->contract ? &model_alone_device : device->type;
    const answer wanted =
        failed->pins ? failed->model : expected_answer(line.op, failed->expected, failed->model);
    const bool by_pins = failed->pins && has_waves(device, failed->unit);
    const bool is_wide = is_vector(line.op) && result_bits_of(line.op) > 64;
    const columns table = {out, is_wide ? WIDE_COLUMN_WIDTH : COLUMN_WIDTH};
    long_text_add(&found->vector, "%s", print_step(line).chars);
    const step_fate fate = failed->pins ? failed->pins->fate : STEP_WRONG;
    const difference pins =
        by_pins ? checked_pins(device->contract, failed, line.op, wanted) : (difference){0};
    const answer_table fields = compare_answers(device->contract, line, wanted, failed->device);
    long_text_add(
        &found->expected, "%s",
        show_expected(failed->pins ? device->contract : NULL, line, expect_all(wanted)).chars);
    long_text_add(&found->got, "%s",
                  show_given(device->contract, line, fate, failed->device).chars);
    name_signals(failed, by_pins ? &pins : NULL, wanted, &found->signals);

    fprintf(out, "\nMismatch in %s at %s %" PRIu64 ", signal %s (%s)\n  %s\n",
            subject_of(line.op, device).chars, type->clock ? "cycle" : "step", found->cycle,
            found->signals.chars, failed->where, found->vector.chars);
    print_operands(out, line);
    found->lane =
        fate == STEP_WRONG ? print_wrong_lanes(out, &line, &wanted, &failed->device) : NO_LANE;
    fputc('\n', out);
    const bool shows_answers = fate == STEP_WRONG || fate == STEP_WRONG_PIN;
    if (!shows_answers)
        print_fate(out, fate);
    if (fate == STEP_WRONG_UPPER && type->is_software)
        print_row(table, "out", print_result(line.op, failed->pins->model_port).chars,
                  print_result(line.op, failed->pins->device_port).chars, true);
    const bool shows_pins = by_pins && type->clock &&
                            !same_pins(pins_with(pins.model, &pins.model_port),
                                       pins_with(pins.device, &pins.device_port));
    if (shows_answers || shows_pins)
        print_row(table, "", failed->pins ? "model" : "file",
                  fields.is_the_models ? "model" : type->name, false);
    if (shows_answers)
        print_fields(table, fields.wanted, fields.given);
    if (shows_pins) {
        fputs("  In that cycle:\n", out);
        long_text named = {0};
        print_pins(table, failed, &pins, &named);
        free_long_text(&named);
    }
    /* A design's answer may have been waived, or be within a tolerance. */
    const bool is_the_same =
        !is_vector(line.op) || !device->contract || same_answer(failed->device, failed->model);
    if (!failed->pins)
        fputs(type == &model_alone_device
                  ? "\nThe file's expected value differs from the model's.\n"
              : !is_the_same
                  ? "\nThe design's answer is not the model's, but is let pass. The file expects "
                    "another.\n"
                  : "\nThe model agrees with the device; only the file's expected value differs.\n",
              out);
    if (!failed->pins && !device->contract && is_vector(line.op))
        fputs("To check a program's answers, use `fpcosim check --dut exec:COMMAND`. It takes the "
              "model's as\nthe right ones, and also sees if the program stops early.\n",
              out);
}

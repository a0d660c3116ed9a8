#include "operation/as_json.h"

#include "operation/names.h"

static json_t *rules_as_json(const fpm_rules *given) {
    json_t *members = json_object();
    const fpm_rule_set all = {.scalar = *given};
    const fpm_rule_row *rule;
    for (size_t i = 0; (rule = fpm_rule_row_at(i)) != NULL; i++)
        if (rule->offset < sizeof *given)
            json_object_set_new(members, rule->member, json_integer(fpm_get_rule(&all, rule)));
    return members;
}

static json_t *format_as_json(fpm_format format) {
    const text name = format.encoding == FPM_ENCODING_NONE ? (text){0} : format_name(format);
    return json_pack("{ss si si si}", "name", name.chars, "encoding", format.encoding,
                     "exponent_bits", format.exponent_bits, "fraction_bits", format.fraction_bits);
}

/* The prover knows no kind by such a name, and so has no specification for it. */
static json_t *outside_the_table(uint32_t op) {
    const operation *entry = operation_of(op);
    return json_pack("{ss so so s[] si si si sb s{}}", "kind", spell_without_round(op).chars,
                     "format", format_as_json((fpm_format){0}), "to",
                     format_as_json((fpm_format){0}), "operand_bits", "result_bits",
                     result_bits_of(op), "round", entry->spec.round, "select", 0, "signaling",
                     false, "rules");
}

json_t *operation_as_json(uint32_t op) {
    if (!operation_of(op)->has_name)
        return outside_the_table(op);
    const operation *named = operation_of(operation_of(op)->meaning);
    const fpm_operation *model = &named->model;
    json_t *operand_bits = json_array();
    for (unsigned i = 0; i < operands_of(named->meaning); i++)
        json_array_append_new(operand_bits, json_integer(operand_bits_of(named->meaning, i)));
    const int unused_bits =
        fpm_result_format(model).fraction_bits + 1 - (int)fpm_result_precision(model);
    return json_pack("{ss so so so si si si sb so si}", "kind", fpm_kind_row_at(model->kind)->name,
                     "format", format_as_json(model->format), "to",
                     format_as_json(fpm_result_format(model)), "operand_bits", operand_bits,
                     "result_bits", result_bits_of(named->meaning), "round", model->round, "select",
                     model->select, "signaling", model->signaling, "rules",
                     rules_as_json(&model->rules), "unused_bits", unused_bits);
}

#include "operation/as_json.h"

#include <stddef.h>

#include "operation/names.h"
#include "support/suggest.h"

/* clang-format off */
#define RULE(member) {#member, offsetof(fpm_rules, member)}
static const struct {
    const char *name;
    size_t offset;
} rules[] = {
    RULE(flag_style), RULE(box_bits), RULE(legacy_nan), RULE(traps_on_reserved),
    RULE(to_signed.nan), RULE(to_signed.too_high), RULE(to_signed.too_low),
    RULE(to_unsigned.nan), RULE(to_unsigned.too_high), RULE(to_unsigned.too_low),
    RULE(negative_default_nan), RULE(default_nan_only), RULE(first_nan_wins),
    RULE(addend_nan_first), RULE(negates_nans), RULE(finite_nan_signals), RULE(quiet_e5m2_nans),
    RULE(fused_nan), RULE(min), RULE(min_num), RULE(tiny_before_rounding), RULE(flushes_operands),
    RULE(flushes_results), RULE(flush_is_exact), RULE(saturates), RULE(maverick_errata),
};
/* clang-format on */
_Static_assert(COUNT_OF(rules) == sizeof(fpm_rules),
               "list the new rule, and obey it in python/fpcosim/spec");

static json_t *rules_as_json(const fpm_rules *given) {
    json_t *members = json_object();
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        json_object_set_new(members, rules[i].name,
                            json_integer(((const uint8_t *)given)[rules[i].offset]));
    return members;
}

static json_t *format_as_json(fpm_format format) {
    const text name = format.encoding == FPM_ENCODING_NONE ? (text){0} : format_name(format);
    return json_pack("{ss si si si}", "name", name.chars, "encoding", format.encoding,
                     "exponent_bits", format.exponent_bits, "fraction_bits", format.fraction_bits);
}

json_t *operation_as_json(uint32_t op) {
    const operation *named = operation_of(operation_of(op)->meaning);
    const fpm_operation *model = &named->model;
    json_t *operand_bits = json_array();
    for (unsigned i = 0; i < operands_of(named->meaning); i++)
        json_array_append_new(operand_bits, json_integer(operand_bits_of(named->meaning, i)));
    return json_pack("{ss so so so si si si sb so}", "kind", fpm_kind_row_at(model->kind)->name,
                     "format", format_as_json(model->format), "to",
                     format_as_json(fpm_result_format(model)), "operand_bits", operand_bits,
                     "result_bits", result_bits_of(named->meaning), "round", model->round, "select",
                     model->select, "signaling", model->signaling, "rules",
                     rules_as_json(&model->rules));
}

#include "operation/names.h"

#include <ctype.h>
#include <string.h>

#include "operation/transcendental.h"

const char *const exception_names[] = {"inexact", "underflow", "overflow", "divide-by-zero",
                                       "invalid"};
const char *const class_names[] = {"snan",  "qnan",  "-inf",       "-normal", "-subnormal",
                                   "-zero", "+zero", "+subnormal", "+normal", "+inf"};

const char *profile_name(unsigned profile) {
    return fpm_profile_row_at(profile)->name;
}

const fpm_format_row *format_row_of(fpm_format format) {
    const fpm_format_row *row;
    for (size_t i = 0; (row = fpm_format_row_at(i)) != NULL; i++)
        if (fpm_same_format(row->format, format))
            break;
    return row;
}

text format_name(fpm_format format) {
    const fpm_format_row *row = format_row_of(format);
    text out = {0};
    if (row)
        text_add(&out, row->name);
    else if (fpm_point_of(format))
        text_addf(&out, "%si%uq%d", format.encoding == FPM_ENCODING_UNSIGNED ? "u" : "",
                  format.fraction_bits, fpm_point_of(format));
    else if (fpm_is_integer(format))
        text_addf(&out, "i%u", format.fraction_bits);
    else
        text_addf(&out, "e%um%u", format.exponent_bits, format.fraction_bits);
    return out;
}

const char *flag_names(fpm_flag_style style) {
    return style == FPM_X86_FLAGS       ? "ZF PF CF"
           : style == FPM_NS32K_FLAGS   ? "N Z L"
           : style == FPM_POWERPC_FLAGS ? "LT GT EQ UN"
                                        : "N Z C V";
}

void add_flag_names(text *out, unsigned flags) {
    for (unsigned i = 0; i < EXCEPTION_COUNT; i++)
        if (flags >> i & 1)
            text_add_word(out, exception_names[i]);
}

static text array_operation_name(operation_spec spec) {
    text out = format_name(spec.format);
    if (spec.second.encoding != FPM_ENCODING_NONE)
        text_addf(&out, "_%s", format_name(spec.second).chars);
    if (spec.form == FORM_BLOCK)
        text_addf(&out, "_to_%s_mx%u", format_name(spec.to).chars, spec.terms);
    else
        text_addf(&out, "_%sdot%u_%s", spec.form == FORM_MXDOT ? "mx" : "", spec.terms,
                  format_name(spec.to).chars);
    return out;
}

text operation_name(operation_spec spec) {
    if (spec.form != FORM_SCALAR)
        return array_operation_name(spec);
    const fpm_kind_row *row = fpm_kind_row_at(spec.kind);
    text out = format_name(spec.format);
    if (spec.kind == FPM_KIND_MODULAR) {
        text_addf(&out, "_to_%s_%s", format_name(spec.to).chars, row->name);
        return out;
    }
    text_add(&out, "_");
    text_add(&out, row->name);
    bool has_suffix = spec.signaling;
    if (row->selects == FPM_SELECTS_RELATIONS) {
        const predicate *named = predicates;
        while (named->relations != spec.select)
            named++;
        text_add(&out, named->name);
        has_suffix = spec.signaling != named->signals || spec.spelling;
    }
    if (has_suffix)
        text_add(&out, spec.signaling ? "_signaling" : "_quiet");
    if (spec.to.encoding != FPM_ENCODING_NONE) {
        text_add(&out, "_");
        text_add(&out, format_name(spec.to).chars);
    }
    return out;
}

/* Its base's, with the count of lanes after the format, or with another name for the square root.
 */
static text derived_name(const operation *entry) {
    const text base = name_of_operation(entry->base);
    const int format = (int)strcspn(base.chars, "_");
    text name = {0};
    if (entry->lanes)
        text_addf(&name, "%.*sx%u%s", format, base.chars, entry->lanes, base.chars + format);
    else
        text_addf(&name, "%.*s_%s", format, base.chars, special_name(entry->special));
    return name;
}

text name_of_operation(uint32_t op) {
    const operation *entry = operation_of(op);
    if (!entry->function)
        return entry->base == NO_OPERATION ? operation_name(entry->spec) : derived_name(entry);
    text name = {0};
    text_add(&name, entry->function);
    return name;
}

text capital_name(const signature_field *one) {
    text name = {0};
    for (; one->name[name.length]; name.length++)
        name.chars[name.length] = (char)toupper((unsigned char)one->name[name.length]);
    return name;
}

static void add_if_named(word_vector *names, operation_spec spec) {
    for (; fpm_profile_row_at(spec.profile); spec.profile++)
        if (!refusal_of(spec)) {
            add_word(names, "%s", operation_name(spec).chars);
            return;
        }
}

void list_operation_names(word_vector *names, fpm_format format) {
    const bool has_root = !refusal_of(
        (operation_spec){.kind = FPM_KIND_SQRT, .profile = FPM_RISCV, .format = format});
    for (unsigned number = 1; has_root && fpm_is_float(format) && special_name(number); number++)
        add_word(names, "%s_%s", format_name(format).chars, special_name(number));
    const fpm_kind_row *row;
    for (uint8_t kind = 0; (row = fpm_kind_row_at(kind)) != NULL; kind++) {
        const operation_spec plain = {.kind = kind, .format = format};
        const size_t selections = row->selects == FPM_SELECTS_RELATIONS ? PREDICATE_COUNT : 1;
        for (size_t i = 0; i < 2 * selections; i++) {
            operation_spec spec = plain;
            spec.select = selections > 1 ? predicates[i / 2].relations : 0;
            spec.signaling = (selections > 1 && predicates[i / 2].signals) != i % 2;
            add_if_named(names, spec);
        }
        const fpm_format_row *other;
        for (size_t i = 0; (other = fpm_format_row_at(i)) != NULL; i++) {
            operation_spec spec = plain;
            spec.to = other->format;
            add_if_named(names, spec);
        }
    }
}

text rule_values(const fpm_rule_row *rule) {
    text out = {0};
    text_add(&out, rule->values);
    if (rule->offset == offsetof(fpm_rule_set, scalar.box_bits))
        text_add(&out, "|32|64|128");
    else if (fpm_is_nan_pattern(rule))
        text_add(&out, "|HEX");
    else if (rule->limit)
        text_addf(&out, "|%d..%d", rule->limit < 0 ? rule->limit : 1,
                  rule->limit < 0 ? -1 : rule->limit);
    return out;
}

text spell_profile(operation_spec spec) {
    text out = {0};
    text_add(&out, profile_name(spec.profile));
    if (!is_modified(spec))
        return out;
    for (unsigned i = 0; i < MODIFIER_COUNT; i++)
        if (spec.modifiers >> i & 1)
            text_addf(&out, "+%s", modifier_names[i]);
    const fpm_rule_row *rule;
    char value[FPM_RULE_VALUE_BYTES];
    for (size_t i = 0; (rule = fpm_rule_row_at(i)) != NULL; i++)
        if (spec.settings[i] && fpm_spell_rule_value(rule, spec.settings[i] - 1, value))
            text_addf(&out, "+%s=%s", rule->name, value);
    return out;
}

text spell_without_round(uint32_t op) {
    const operation *entry = operation_of(op);
    const operation_spec spec = entry->spec;
    text out = {0};
    if (entry->function) {
        text_addf(&out, "model %s", entry->function);
        return out;
    }
    if (entry->base != NO_OPERATION) {
        const text base = spell_without_round(entry->base);
        const char *name = strchr(base.chars, ' ') + 1;
        text_addf(&out, "%.*s%s%s", (int)(name - base.chars), base.chars, derived_name(entry).chars,
                  strchrnul(name, ' '));
        return out;
    }
    if (entry->raw) {
        text_addf(&out, "raw %s %04X", unit_name(entry->unit), entry->code);
        return out;
    }
    text_add(&out, fpm_only_reformats(&entry->model) ? "format" : spell_profile(spec).chars);
    text_add_word(&out, operation_name(spec).chars);
    if (kind_row_of(op)->selects == FPM_SELECTS_CONDITION)
        text_add_word(
            &out,
            condition_names(
                entry->model.rules.flag_style)[spec.select + CONDITION_CODES * spec.spelling]);
    return out;
}

text spell_operation(uint32_t op) {
    const operation *entry = operation_of(op);
    text out = spell_without_round(op);
    if (takes_a_mode(op))
        text_add_word(&out, round_names[entry->spec.round]);
    return out;
}

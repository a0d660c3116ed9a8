#include "report/cause.h"

#include "contract/tolerance.h"
#include "operation/model.h"
#include "operation/names.h"

typedef enum {
    NO_QUIRK,
    SWAPS_DIRECTIONS,
    FLUSHES_EXACTLY,
    FLUSHES_INEXACTLY,
    UNFUSED,
    TINY_BY_RESULT
} quirk;

/* The operation with other modifiers, or with a quirk that no line can name. */
typedef struct {
    unsigned with, without;
    quirk quirk;
    const char *deed;
} variant;

enum { FLUSHING = FPM_DAZ | FPM_FTZ, BEFORE = FPM_TINY_BEFORE, AFTER = FPM_TINY_AFTER };

/* The simplest come first. */
static const variant variants[] = {
    {0, 0, SWAPS_DIRECTIONS, "has the modes rdn and rup swapped"},
    {BEFORE, AFTER, NO_QUIRK, "judges tininess before rounding, as +tinybefore does"},
    {AFTER, BEFORE, NO_QUIRK, "judges tininess after rounding, as +tinyafter does"},
    {0, 0, UNFUSED, "rounds the product before it adds, so it is not fused"},
    {FPM_DAZ, 0, NO_QUIRK, "reads subnormal operands as zero, as +daz does"},
    {FPM_FTZ, 0, NO_QUIRK, "flushes tiny results to zero, as +ftz does"},
    {FLUSHING, 0, NO_QUIRK, "flushes operands and results to zero, as +daz+ftz does"},
    {0, FPM_DAZ, NO_QUIRK, "does not read subnormal operands as zero, though +daz asks it to"},
    {0, FPM_FTZ, NO_QUIRK, "does not flush tiny results, though +ftz asks it to"},
    {0, FLUSHING, NO_QUIRK, "flushes nothing, though +daz+ftz asks it to"},
    {FPM_DN, 0, NO_QUIRK, "gives the default NaN for every NaN, as +dn does"},
    {0, FPM_DN, NO_QUIRK, "passes NaNs on, though +dn asks for the default NaN"},
    {FPM_SAT, 0, NO_QUIRK, "saturates at the largest number, as +sat does"},
    {0, FPM_SAT, NO_QUIRK, "does not saturate, though +sat asks it to"},
    {FPM_FTZ | BEFORE, AFTER, NO_QUIRK, "flushes results as +ftz+tinybefore does"},
    {FPM_FTZ | AFTER, BEFORE, NO_QUIRK, "flushes results as +ftz+tinyafter does"},
    {FLUSHING | BEFORE, AFTER, NO_QUIRK, "flushes as +daz+ftz+tinybefore does"},
    {FLUSHING | AFTER, BEFORE, NO_QUIRK, "flushes as +daz+ftz+tinyafter does"},
    {FPM_FTZ, 0, FLUSHES_EXACTLY, "flushes as +ftz does, but raises no inexact for it"},
    {FPM_FTZ, 0, FLUSHES_INEXACTLY, "flushes as +ftz does, but also raises inexact for it"},
    {FLUSHING, 0, FLUSHES_EXACTLY, "flushes as +daz+ftz does, but raises no inexact for it"},
    {FLUSHING, 0, FLUSHES_INEXACTLY, "flushes as +daz+ftz does, but also raises inexact for it"},
    {0, 0, TINY_BY_RESULT, "raises no underflow when a tiny result rounds up to a normal number"},
};

/* Single rules of the model's table, for a design that mixes profiles. */
static const struct {
    const char *name, *value;
} single_rules[] = {
    {"min", "number"},         {"min", "2008"},          {"min", "nan"},
    {"min", "ternary"},        {"nan-sign", "positive"}, {"nan-sign", "negative"},
    {"nan-pick", "signaling"}, {"nan-pick", "first"},    {"nan-order", "abc"},
    {"nan-order", "cab"},      {"fused-nan", "default"}, {"fused-nan", "invalid"},
    {"fused-nan", "quiet"},
};

/* A rule is a rounding mode, a variant, a profile or a single rule, numbered in that order. */
enum {
    FIRST_VARIANT = FPM_MODE_COUNT,
    FIRST_PROFILE = FIRST_VARIANT + sizeof variants / sizeof *variants,
    RULE_COUNT = 64,
    FIRST_SINGLE = RULE_COUNT - sizeof single_rules / sizeof *single_rules,
};

static fpm_answer apply_kind(fpm_operation op, fpm_kind kind, fpm_bits a, fpm_bits b) {
    fpm_answer given = {0};
    op.kind = kind;
    fpm_apply(&op, (fpm_bits[]){a, b}, &given);
    return given;
}

static fpm_answer unfused_answer(fpm_operation op, const fpm_bits *operands) {
    const fpm_kind kind = op.kind;
    const fpm_answer product = apply_kind(op, FPM_KIND_MUL, operands[0], operands[1]);
    op.format = fpm_result_format(&op);
    op.to = (fpm_format){0};
    const bool negates = kind == FPM_KIND_NEG_MUL_ADD || kind == FPM_KIND_NEG_MUL_SUB;
    const bool subtracts = kind == FPM_KIND_MUL_SUB || kind == FPM_KIND_NEG_MUL_SUB;
    const fpm_bits term =
        negates ? apply_kind(op, FPM_KIND_NEG, product.value, product.value).value : product.value;
    fpm_answer sum = apply_kind(op, subtracts ? FPM_KIND_SUB : FPM_KIND_ADD, term, operands[2]);
    sum.status |= product.status;
    return sum;
}

static bool answer_by_result(const fpm_operation *op, const fpm_bits *operands, fpm_answer *given) {
    if (!fpm_apply(op, operands, given))
        return false;
    const fpm_format format = fpm_result_format(op);
    if (fpm_split(format, given->value).exponent)
        given->status &= ~FPM_UNDERFLOW;
    return true;
}

/* False if the rule is none for this operation. */
static bool answer_by_rule(unsigned rule, const step *line, fpm_answer *given) {
    operation_spec spec = operation_of(line->op)->spec;
    quirk added = NO_QUIRK;
    if (rule < FIRST_VARIANT) {
        spec.round = rule;
    } else if (rule < FIRST_PROFILE) {
        const variant *row = &variants[rule - FIRST_VARIANT];
        spec.modifiers = (spec.modifiers | row->with) & ~row->without;
        added = row->quirk;
    } else if (rule >= FIRST_SINGLE) {
        const fpm_rule_row *row = fpm_rule_named(single_rules[rule - FIRST_SINGLE].name);
        fpm_read_rule_value(row, single_rules[rule - FIRST_SINGLE].value,
                            &spec.settings[row->offset]);
        spec.settings[row->offset]++;
    } else {
        spec.profile = rule - FIRST_PROFILE;
        if (!fpm_profile_row_at(spec.profile) || refusal_of(spec))
            return false;
    }

    fpm_operation op = model_operation(spec);
    if (added == SWAPS_DIRECTIONS && (op.round == FPM_RDN || op.round == FPM_RUP))
        op.round = op.round == FPM_RDN ? FPM_RUP : FPM_RDN;
    if (added == FLUSHES_EXACTLY || added == FLUSHES_INEXACTLY)
        op.rules.flush_is_exact = added == FLUSHES_EXACTLY;
    const model_operands operands = operands_for_model(line);
    if (added == TINY_BY_RESULT)
        return answer_by_result(&op, operands.at, given);
    if (added != UNFUSED || kind_row_of(line->op)->family != FPM_FAMILY_FUSED)
        return fpm_apply(&op, operands.at, given);
    *given = unfused_answer(op, operands.at);
    return true;
}

rule_set rules_that_fit(const design_contract *contract, step line, answer given, rule_set among) {
    const checked_operation *judged = find_checked_op(contract, line.op);
    line = named_step(line);
    if (!operation_of(line.op)->has_name)
        return 0;
    rule_set fitting = 0;
    for (unsigned rule = 0; rule < RULE_COUNT && among >> rule; rule++) {
        fpm_answer other;
        if (!(among >> rule & 1) || !answer_by_rule(rule, &line, &other))
            continue;
        answer by_rule;
        acceptance found;
        start_answer(&by_rule, from_bits(other.value), other.status);
        accept_answer(judged, &line, &by_rule, &given, &found);
        fitting |= (rule_set)found.right << rule;
    }
    return fitting;
}

/* Few vectors may leave several modes, and some profiles differ only in other operations. */
static void add_choices(text *out, rule_set choices) {
    for (const char *joint = ""; choices; joint = choices & (choices - 1) ? ", " : " or ") {
        const unsigned rule = (unsigned)__builtin_ctzll(choices);
        text_addf(out, "%s%s", joint,
                  rule < FIRST_VARIANT ? round_names[rule] : profile_name(rule - FIRST_PROFILE));
        choices &= choices - 1;
    }
}

text describe_cause(rule_set fitting) {
    text out = {0};
    if (!fitting)
        return out;
    const unsigned simplest = (unsigned)__builtin_ctzll(fitting);
    if (simplest < FIRST_VARIANT) {
        text_add(&out, "where it fails, the design rounds as in the mode ");
        add_choices(&out, fitting & (rule_set)low_ones(FIRST_VARIANT));
    } else if (simplest < FIRST_PROFILE) {
        text_addf(&out, "the design %s", variants[simplest - FIRST_VARIANT].deed);
    } else if (simplest >= FIRST_SINGLE) {
        text_addf(&out, "the design follows the rule +%s=%s",
                  single_rules[simplest - FIRST_SINGLE].name,
                  single_rules[simplest - FIRST_SINGLE].value);
    } else {
        text_add(&out, "the design follows the profile ");
        add_choices(&out, fitting & (rule_set)low_ones(FIRST_SINGLE));
    }
    text_add(&out, ".");
    return out;
}

rule_set profile_rules(void) {
    return (rule_set)(low_ones(FIRST_SINGLE) & ~low_ones(FIRST_PROFILE));
}

/* Among so many rules, one fits a wrong answer or two by chance. */
text cause_heading(uint64_t failures) {
    enum { ENOUGH = 3 };
    text out = {0};
    if (failures >= ENOUGH)
        text_add(&out, "Likely cause");
    else
        text_addf(&out, "Possible cause, from only %s", failures == 1 ? "1 failure" : "2 failures");
    return out;
}

#include "report/cause.h"

#include "contract/tolerance.h"
#include "operation/model.h"
#include "operation/names.h"
#include "support/array.h"

/* A kind, and one that a design may compute in its place where no rule makes up the difference. */
static const struct {
    fpm_kind named, computed;
} mistaken_kinds[] = {
    {FPM_KIND_NEG_OF_MUL_ADD, FPM_KIND_NEG_MUL_SUB},
    {FPM_KIND_NEG_MUL_SUB, FPM_KIND_NEG_OF_MUL_ADD},
    {FPM_KIND_NEG_OF_MUL_SUB, FPM_KIND_NEG_MUL_ADD},
    {FPM_KIND_NEG_MUL_ADD, FPM_KIND_NEG_OF_MUL_SUB},
    {FPM_KIND_NEG_OF_MUL_ADD, FPM_KIND_NEG_MUL_ADD},
    {FPM_KIND_NEG_MUL_ADD, FPM_KIND_NEG_OF_MUL_ADD},
    {FPM_KIND_NEG_OF_MUL_SUB, FPM_KIND_NEG_MUL_SUB},
    {FPM_KIND_NEG_MUL_SUB, FPM_KIND_NEG_OF_MUL_SUB},
    {FPM_KIND_MINIMUM, FPM_KIND_MIN_NUM},
    {FPM_KIND_MAXIMUM, FPM_KIND_MAX_NUM},
    {FPM_KIND_MIN_MAG, FPM_KIND_MIN_NUM},
    {FPM_KIND_MAX_MAG, FPM_KIND_MAX_NUM},
    {FPM_KIND_CONVERT, FPM_KIND_MODULAR},
};

/* A quirk is a rounding mode or one of these, which are the simplest first. */
enum { SWAPS_DIRECTIONS = FPM_MODE_COUNT, UNFUSED, TINY_BY_RESULT, FIRST_MISTAKEN_KIND };
enum { QUIRK_COUNT = FIRST_MISTAKEN_KIND + COUNT_OF(mistaken_kinds) };
_Static_assert(QUIRK_COUNT < 32, "a quirk_set has a bit for each");

static const char *const quirk_deeds[] = {
    [SWAPS_DIRECTIONS] = "has the modes rdn and rup swapped",
    [UNFUSED] = "rounds the product before it adds, so it is not fused",
    [TINY_BY_RESULT] = "raises no underflow when a tiny result rounds up to a normal number",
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
    const bool subtracts =
        kind == FPM_KIND_MUL_SUB || kind == FPM_KIND_NEG_MUL_SUB || kind == FPM_KIND_NEG_OF_MUL_SUB;
    const fpm_bits term =
        negates ? apply_kind(op, FPM_KIND_NEG, product.value, product.value).value : product.value;
    fpm_answer sum = apply_kind(op, subtracts ? FPM_KIND_SUB : FPM_KIND_ADD, term, operands[2]);
    sum.status |= product.status;
    if ((kind == FPM_KIND_NEG_OF_MUL_ADD || kind == FPM_KIND_NEG_OF_MUL_SUB) &&
        fpm_classify(op.format, &op.rules, sum.value) > FPM_QNAN)
        sum.value = apply_kind(op, FPM_KIND_NEG, sum.value, sum.value).value;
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

static bool answer_by_quirk(unsigned quirk, const step *line, fpm_answer *given) {
    fpm_operation op = operation_of(line->op)->model;
    if (quirk < FPM_MODE_COUNT)
        op.round = quirk;
    if (quirk == SWAPS_DIRECTIONS && (op.round == FPM_RDN || op.round == FPM_RUP))
        op.round = op.round == FPM_RDN ? FPM_RUP : FPM_RDN;
    if (quirk >= FIRST_MISTAKEN_KIND) {
        if (op.kind != mistaken_kinds[quirk - FIRST_MISTAKEN_KIND].named)
            return false;
        op.kind = mistaken_kinds[quirk - FIRST_MISTAKEN_KIND].computed;
    }
    const model_operands operands = operands_for_model(line);
    if (quirk == TINY_BY_RESULT)
        return answer_by_result(&op, operands.at, given);
    if (quirk != UNFUSED || kind_row_of(line->op)->family != FPM_FAMILY_FUSED)
        return fpm_apply(&op, operands.at, given);
    *given = unfused_answer(op, operands.at);
    return true;
}

quirk_set quirks_that_fit(const design_contract *contract, step line, answer given,
                          quirk_set among) {
    const checked_operation *judged = find_checked_op(contract, line.op);
    line = named_step(line);
    if (!operation_of(line.op)->has_name)
        return 0;
    quirk_set fitting = 0;
    for (unsigned quirk = 0; quirk < QUIRK_COUNT && among >> quirk; quirk++) {
        fpm_answer other;
        if (!(among >> quirk & 1) || !answer_by_quirk(quirk, &line, &other))
            continue;
        answer by_quirk;
        acceptance found;
        start_answer(&by_quirk, from_bits(other.value), other.status);
        accept_answer(judged, &line, &by_quirk, &given, &found);
        fitting |= (quirk_set)found.right << quirk;
    }
    return fitting;
}

text describe_quirk(quirk_set fitting) {
    text out = {0};
    quirk_set modes = fitting & (quirk_set)low_ones(FPM_MODE_COUNT);
    if (fitting >> FIRST_MISTAKEN_KIND && !modes) {
        const int first = __builtin_ctz(fitting >> FIRST_MISTAKEN_KIND);
        const fpm_kind computed = mistaken_kinds[first].computed;
        text_addf(&out, "the design computes %s%s", fpm_kind_row_at(computed)->name,
                  computed == FPM_KIND_MODULAR      ? " results: it wraps round"
                  : fitting >> SWAPS_DIRECTIONS & 1 ? ", or has the modes rdn and rup swapped"
                                                    : "");
    } else if (fitting && !modes) {
        text_addf(&out, "the design %s", quirk_deeds[__builtin_ctz(fitting)]);
    }
    /* Few vectors may leave several modes. */
    for (const char *joint = "where it fails, the design rounds as in the mode "; modes;
         joint = modes & (modes - 1) ? ", " : " or ") {
        text_addf(&out, "%s%s", joint, round_names[__builtin_ctz(modes)]);
        modes &= modes - 1;
    }
    if (fitting)
        text_add(&out, ".");
    return out;
}

text spell_change(const rule_change *change) {
    text out = {0};
    char value[FPM_RULE_VALUE_BYTES];
    for (size_t i = 0; i < FPM_RULE_COUNT; i++) {
        const fpm_rule_row *rule = fpm_rule_row_at(i);
        if (change->which >> i & 1 && out.length < MAX_PROFILE_BYTES &&
            fpm_spell_rule_value(rule, fpm_get_rule(&change->rules, rule), value))
            text_addf(&out, "+%s=%s", rule->name, value);
    }
    return out;
}

text describe_change(const rule_change *change) {
    static const char *const deeds[][2] = {
        {"+tiny=before", "judges tininess before rounding, as +tinybefore does"},
        {"+tiny=after", "judges tininess after rounding, as +tinyafter does"},
        {"+daz=on", "reads subnormal operands as zero, as +daz does"},
        {"+ftz=on", "flushes tiny results to zero, as +ftz does"},
        {"+daz=on+ftz=on", "flushes operands and results to zero, as +daz+ftz does"},
        {"+daz=off", "does not read subnormal operands as zero, though +daz asks it to"},
        {"+ftz=off", "does not flush tiny results, though +ftz asks it to"},
        {"+daz=off+ftz=off", "flushes nothing, though +daz+ftz asks it to"},
        {"+dn=on", "gives the default NaN for every NaN, as +dn does"},
        {"+dn=off", "passes NaNs on, though the profile asks for the default NaN"},
        {"+sat=on", "saturates at the largest number, as +sat does"},
        {"+sat=off", "does not saturate, though +sat asks it to"},
    };
    const text settings = spell_change(change);
    text out = {0};
    for (size_t i = 0; i < COUNT_OF(deeds); i++)
        if (!strcmp(settings.chars, deeds[i][0]))
            text_addf(&out, "the design %s.", deeds[i][1]);
    if (change->which && !out.length)
        text_addf(&out, "the design follows the rule%s %s.",
                  change->which & (change->which - 1) ? "s" : "", settings.chars);
    return out;
}

/* Among so many causes, one fits a wrong answer or two by chance. */
text cause_heading(uint64_t failures) {
    enum { ENOUGH = 3 };
    text out = {0};
    if (failures >= ENOUGH)
        text_add(&out, "Likely cause");
    else
        text_addf(&out, "Possible cause, from only %s", failures == 1 ? "1 failure" : "2 failures");
    return out;
}

/* Minimum and maximum. They deliver an operand as it is, so nothing rounds or flushes. */
#include "compare.h"
#include "functions.h"
#include "nan.h"

static fpm_answer ternary_extreme(const job *j, fpm_relation wanted) {
    const fpm_relation relation = fpmi_relation(&j->a, &j->b);
    const operand *chosen = relation == wanted ? &j->a : &j->b;
    if (relation == FPM_EQUAL)
        because(j, "Of equal operands the profile gives b, even if they are zeros.");
    if (relation != FPM_UNORDERED)
        return (fpm_answer){chosen->bits, 0};
    if (is_a_nan(chosen) && j->rules->default_nan_only) {
        because(j, "The profile raises invalid here for any NaN.");
        return (fpm_answer){fpmi_pick_nan(j, (const operand *[]){chosen, NULL}).value, FPM_INVALID};
    }
    because(j, "For any NaN the profile gives b unchanged, and raises invalid.");
    return (fpm_answer){chosen->bits, FPM_INVALID};
}

static fpm_answer extreme_with_nan(const job *j, fpm_min_rule rule) {
    const operand *other = is_a_nan(&j->a) ? &j->b : &j->a;
    const bool signaling = j->a.is == IS_SIGNALING || j->b.is == IS_SIGNALING;
    const bool number_wins = rule == FPM_MIN_NUMBER || (rule == FPM_MIN_2008 && !signaling);
    if (number_wins && !is_a_nan(other)) {
        because(j, signaling ? "The number is preferred to a signalling NaN, which raises invalid."
                             : "The number is preferred to a quiet NaN.");
        return (fpm_answer){other->bits, signaling ? FPM_INVALID : 0};
    }
    /* Here even x86 takes a signalling NaN before a quiet one. */
    fpm_rules rules = *j->rules;
    if (rules.first_nan_wins == FPM_PICK_FIRST)
        rules.first_nan_wins = FPM_PICK_SIGNALING;
    job by_those = *j;
    by_those.rules = &rules;
    return fpmi_propagate_nan(&by_those);
}

static fpm_answer extreme(const job *j, fpm_min_rule rule, fpm_relation wanted) {
    if (rule == FPM_MIN_TERNARY)
        return ternary_extreme(j, wanted);
    fpm_relation relation = fpmi_relation(&j->a, &j->b);
    if (relation == FPM_UNORDERED)
        return extreme_with_nan(j, rule);
    if (relation == FPM_EQUAL && j->a.number.negative != j->b.number.negative) {
        because(j, "Here -0 is less than +0.");
        relation = j->a.number.negative ? FPM_LESS : FPM_GREATER;
    }
    return (fpm_answer){relation == wanted ? j->a.bits : j->b.bits, 0};
}

fpm_answer fpmi_min(const job *j) {
    return extreme(j, j->rules->min, FPM_LESS);
}

fpm_answer fpmi_max(const job *j) {
    return extreme(j, j->rules->min, FPM_GREATER);
}

fpm_answer fpmi_min_num(const job *j) {
    return extreme(j, j->rules->min_num, FPM_LESS);
}

fpm_answer fpmi_max_num(const job *j) {
    return extreme(j, j->rules->min_num, FPM_GREATER);
}

fpm_answer fpmi_minimum(const job *j) {
    return extreme(j, FPM_MIN_NAN, FPM_LESS);
}

fpm_answer fpmi_maximum(const job *j) {
    return extreme(j, FPM_MIN_NAN, FPM_GREATER);
}

static fpm_answer extreme_magnitude(const job *j, fpm_relation wanted) {
    operand a = j->a, b = j->b;
    a.number.negative = b.number.negative = false;
    const fpm_relation relation = fpmi_relation(&a, &b);
    if (relation == FPM_LESS || relation == FPM_GREATER)
        return (fpm_answer){relation == wanted ? a.bits : b.bits, 0};
    because(j, "Magnitudes do not decide, so the rules of minNum and maxNum do.");
    return extreme(j, j->rules->min_num, wanted);
}

fpm_answer fpmi_min_mag(const job *j) {
    return extreme_magnitude(j, FPM_LESS);
}

fpm_answer fpmi_max_mag(const job *j) {
    return extreme_magnitude(j, FPM_GREATER);
}

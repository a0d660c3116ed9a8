/* Whether a dot product or a block's conversion makes sense. */
#include <string.h>

#include "../ieee/apply.h"
#include "element.h"
#include "fpmodel/dot.h"

static const char no_element[] =
    "its formats must have a sign, no fixed point, and at most 11 exponent and 52 fraction bits";

static bool dot_rules_exist(const fpm_dot_rules *rules) {
    return rules->order <= FPM_ORDER_PAIRS && rules->align <= 120 &&
           rules->exponent <= FPM_EXPONENT_TRUE && rules->cut <= FPM_CUT_STICKY &&
           rules->join <= FPM_JOIN_END && rules->round <= FPM_MODE_COUNT &&
           rules->join_round <= FPM_MODE_COUNT;
}

static const char *common_fault(unsigned count, fpm_round round, const fpm_rules *rules) {
    if (count < 1 || count > FPM_MAX_TERMS)
        return "an array has 1 to 256 elements";
    if ((unsigned)round >= FPM_MODE_COUNT)
        return "there is no such rounding mode";
    if (!fpmi_rules_exist(rules))
        return "there are no such rules";
    return rules->box_bits ? "the elements of an array are not NaN-boxed" : NULL;
}

static const char *integer_fault(const fpm_dot *dot) {
    if (!fpm_is_integer(dot->a) || !fpm_is_integer(dot->b) || dot->scaled)
        return "an integer result needs integer operands, and no scales";
    if (dot->a.fraction_bits > 32 || dot->b.fraction_bits > 32)
        return "integer operands have at most 32 bits";
    if (memcmp(&dot->rules.dot, &(fpm_dot_rules){0}, sizeof dot->rules.dot) != 0)
        return "a sum of integers is exact, and takes no rule of a dot product";
    return NULL;
}

const char *fpm_fault_of_dot(const fpm_dot *dot) {
    const fpm_dot_rules *rules = &dot->rules.dot;
    if (!is_element(dot->a) || !is_element(dot->b) || !is_element(dot->to))
        return no_element;
    const char *fault = common_fault(dot->terms, dot->round, &dot->rules.scalar);
    if (fault)
        return fault;
    if (!dot_rules_exist(rules))
        return "there are no such rules";
    if (fpm_is_integer(dot->to))
        return integer_fault(dot);
    if (rules->order == FPM_ORDER_PAIRS && (!rules->step || rules->step % 2))
        return "order=pairs needs an even step";
    if (rules->keep && !fpm_has(dot->to, FPM_HAS_INFINITY))
        return "keep needs a result that has infinities";
    return NULL;
}

bool fpm_dot_rounds(const fpm_dot *dot) {
    return fpm_is_float(dot->to) && !dot->rules.dot.round;
}

const char *fpm_fault_of_block(const fpm_block *block) {
    if (!is_element(block->from) || !is_element(block->to))
        return no_element;
    if (!fpm_is_float(block->from) || !(fpm_is_float(block->to) || is_mxint8(block->to)))
        return "a block is converted from floats, to floats or to i8";
    return common_fault(block->count, block->round, &block->rules.scalar);
}

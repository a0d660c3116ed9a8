#include "lockstep/arbitrary.h"

#include "operation/set.h"
#include "operation/type.h"
#include "stimulus/random.h"

uint64_t hash_of_vector(const pair *both, step line) {
    uint64_t sum = (uint64_t)both->power_state << 32 | device_code(both->choice.contract, line.op);
    for (unsigned i = 0; i < words_of(line.op); i++)
        sum = random_bits(&(random_state){sum}) + (uint64_t)line.operand[i] +
              3 * high_half(line.operand[i]);
    return random_bits(&(random_state){sum});
}

/* A zero, a subnormal, an infinity or a NaN of one of the design's formats, boxed or not. */
static wide special_value(const design_contract *contract, random_state *random, wide bits) {
    const uint32_t op = contract->ops[random_below(random, (uint32_t)contract->op_count)].op;
    const fpm_format format = operand_type(op, 0).format;
    const uint64_t choices = random_bits(random);
    const wide fraction = low_ones(format.fraction_bits), whole = low_ones(fpm_format_bits(format));
    const wide exponent = whole >> 1 & ~fraction;
    return (choices & 1 ? ~whole : 0) | (choices & 2 ? exponent : 0) |
           (bits & whole & ~exponent & (choices & 4 ? ~fraction : ~(wide)0));
}

static wide any_value(const design_contract *contract, step line, random_state *random) {
    const uint64_t low = random_bits(random);
    const wide bits = join_halves(low, random_bits(random));
    switch (random_below(random, 8)) {
    case 0:
        return 0;
    case 1:
        return ~(wide)0;
    case 2:
        return line.operand[0];
    case 3:
    case 4:
    case 5:
        return special_value(contract, random, bits);
    default:
        return bits;
    }
}

pins_in open_pins(const pair *both, step line, const step *set) {
    const design_contract *contract = both->contract;
    if (!contract->has_open_inputs)
        return vector_pins(both, line);
    const checked_operation *one = find_checked_op(contract, line.op);
    const unsigned fixed = set ? fields_set_by(*set) : 0;
    random_state random = {hash_of_vector(both, line)};
    step filled = line;
    for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++) {
        const wide drawn = one->open_bits[i] ? any_value(contract, line, &random) : 0;
        filled.operand[i] |= (fixed & 1U << i ? set->operand[i] : drawn) & one->open_bits[i];
    }
    pins_in in = vector_pins(both, filled);
    if (one->open_modes) {
        const unsigned drawn = random_below(&random, one->open_modes);
        in.control |= (fixed & SETS_ROUND ? round_set_by(*set) % one->open_modes : drawn)
                      << PIN_ROUND_SHIFT;
    }
    return in;
}

step set_of_pins(const design_contract *contract, const pins_in *in) {
    const checked_operation *one = &contract->ops[in->control & PIN_CODE];
    step set = {op_of(STEP_PIPE_SET), {0}};
    for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++)
        if (one->open_bits[i])
            set = with_field(set, i, join_halves(in->operand[i], in->operand_high[i]));
    if (one->open_modes)
        set = with_field(set, SET_ROUND, (in->control & PIN_ROUND) >> PIN_ROUND_SHIFT);
    return contract->tag_bits ? with_field(set, SET_TAG, in->tag) : set;
}

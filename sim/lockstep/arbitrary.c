#include "lockstep/arbitrary.h"

#include "operation/set.h"
#include "operation/type.h"
#include "stimulus/random.h"

uint64_t hash_of_vector(const pair *both, const pins_in *loaded) {
    const uint32_t code = loaded->control & PIN_CODE;
    uint64_t sum = (uint64_t)both->power_state << 32 | code;
    const unsigned words =
        both->contract->moves_words ? pin_words(both) : words_of(both->contract->ops[code].op);
    for (unsigned i = 0; i < words; i++) {
        const wide word = operand_word(loaded, i);
        sum = random_bits(&(random_state){sum}) + (uint64_t)word + 3 * high_half(word);
    }
    return random_bits(&(random_state){sum});
}

/* A zero, a subnormal, an infinity or a NaN of one of the design's formats, boxed or not. */
static wide special_value(const design_contract *contract, random_state *random, wide bits) {
    const uint32_t op = contract->ops[random_below(random, (uint32_t)contract->op_count)].op;
    const fpm_format format = signature_of(op)->in.at[0].format;
    const uint64_t choices = random_bits(random);
    const wide fraction = low_ones(format.fraction_bits), whole = low_ones(fpm_format_bits(format));
    const wide exponent = whole >> 1 & ~fraction;
    return (choices & 1 ? ~whole : 0) | (choices & 2 ? exponent : 0) |
           (bits & whole & ~exponent & (choices & 4 ? ~fraction : ~(wide)0));
}

static wide any_value(const design_contract *contract, wide first, random_state *random) {
    const uint64_t low = random_bits(random);
    const wide bits = join_halves(low, random_bits(random));
    switch (random_below(random, 8)) {
    case 0:
        return 0;
    case 1:
        return ~(wide)0;
    case 2:
        return first;
    case 3:
    case 4:
    case 5:
        return special_value(contract, random, bits);
    default:
        return bits;
    }
}

static void fill_open_words(const design_contract *contract, const checked_operation *one,
                            pins_in *loaded, const step *set, random_state *random) {
    const wide first = operand_word(loaded, 0);
    FOR_EACH_VALUE(role, &contract->fields->in) {
        wide fixed[MAX_INPUT_WORDS];
        const bool is_fixed = set && value_set_by(set, role->name, fixed, role->count);
        for (unsigned i = 0, word = first_word(role); i < role->count; i++, word++) {
            if (!one->open_bits[word])
                continue;
            const wide drawn = any_value(contract, first, random);
            set_operand_word(loaded, word,
                             operand_word(loaded, word) |
                                 ((is_fixed ? fixed[i] : drawn) & one->open_bits[word]));
        }
    }
}

void fill_open_inputs(const pair *both, pins_in *loaded, const step *set) {
    const design_contract *contract = both->contract;
    if (!contract->has_open_inputs)
        return;
    const checked_operation *one = &contract->ops[loaded->control & PIN_CODE];
    random_state random = {hash_of_vector(both, loaded)};
    fill_open_words(contract, one, loaded, set, &random);
    if (!one->open_modes)
        return;
    wide mode = random_below(&random, one->open_modes);
    if (set)
        value_set_by(set, "round", &mode, 1);
    loaded->control |= (uint32_t)mode % one->open_modes << PIN_ROUND_SHIFT;
}

step set_of_pins(const design_contract *contract, const pins_in *in) {
    const checked_operation *one = &contract->ops[in->control & PIN_CODE];
    step set = step_of(STEP_PIPE_SET, 0);
    FOR_EACH_VALUE(role, &contract->fields->in) {
        wide words[MAX_INPUT_WORDS], open = 0;
        for (unsigned i = 0; i < role->count; i++) {
            words[i] = operand_word(in, first_word(role) + i);
            open |= one->open_bits[first_word(role) + i];
        }
        if (open)
            set_role(&set, role->name, words, role->count);
    }
    if (one->open_modes)
        set_role(&set, "round", &(wide){(in->control & PIN_ROUND) >> PIN_ROUND_SHIFT}, 1);
    if (contract->tag_bits)
        set_role(&set, "tag", &(wide){in->tag}, 1);
    return set;
}

#include "lockstep/pair.h"

void load_far_pins(const pair *both, size_t first, size_t count, pins_in *in) {
    const batch *steps = both->steps;
    const signature *shape = signature_of(steps->op[first]);
    for (unsigned word = 0; word < pin_words(both); word++) {
        const unsigned own =
            both->contract->moves_words ? own_word(both->contract->fields, shape, word) : word;
        const uint64_t *low = own < shape->words ? steps->low[own] + first : NULL;
        const uint64_t *high = low && shape->is_wide ? steps->high[own] + first : NULL;
        for (size_t i = 0; i < count; i++)
            set_operand_word(&in[i], word, join_halves(low ? low[i] : 0, high ? high[i] : 0));
    }
}

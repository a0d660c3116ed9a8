/* Bins for two traits of a vector at once, such as a subnormal addend and terms that cancel. */
#include "coverage/traits.h"

static void find_crossings(const subject *of, const facts *known, hits *found) {
    const trait_set traits = traits_of(of, known);
    for (trait_set firsts = traits; firsts; firsts &= firsts - 1)
        for (trait_set seconds = firsts & (firsts - 1); seconds; seconds &= seconds - 1)
            hit_if(found, found->count < MOST_HITS,
                   __builtin_ctzll(firsts) * TRAITS + __builtin_ctzll(seconds));
}

static bool can_cross(const subject *of, int bin) {
    const trait first = bin / TRAITS, second = bin % TRAITS;
    return first < second && can_meet(of, first, second);
}

static void spell_crossing(text *out, const subject *of, int bin) {
    spell_trait(out, of, bin / TRAITS);
    text_add(out, ", ");
    spell_trait(out, of, bin % TRAITS);
}

const bin_group crossed_bins = {"crossings", TRAITS *TRAITS, find_crossings, can_cross,
                                spell_crossing};

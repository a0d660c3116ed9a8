/* Bins for the conversion of a block: which element sets the scale, to what, and the others. */
#include "coverage/group.h"

static bool is_block(const subject *of) {
    return !of->array.dot;
}

static void find_leader(const subject *of, const facts *known, hits *found) {
    int leaders = 0, lane = 0;
    for (int i = 0; i < of->array.terms; i++)
        if (known->array->terms[i].digits &&
            power_of_term(&known->array->terms[i]) == known->array->greatest) {
            leaders++;
            lane = i;
        }
    hit_if(found, leaders == 1 && !known->array->special_terms, lane);
}

static bool can_lead(const subject *of, int bin) {
    return is_block(of) && bin < of->array.terms;
}

static void spell_leader(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "A[%d] alone", bin);
}

const bin_group block_leader_bins = {"what sets the scale", FPM_MAX_TERMS, find_leader, can_lead,
                                     spell_leader};

static void find_scale(const subject *of, const facts *known, hits *found) {
    hit_if(found, true, (int)element_of(known->right->words, &signature_of(of->op)->out.at[1], 0));
}

static bool can_scale(const subject *of, int bin) {
    const element_range *from = &of->array.a;
    const int power = bin - SCALE_BIAS + emax_of(&of->array.result);
    return is_block(of) && bin < SCALE_NAN && power >= from->format.least_power &&
           power <= from->greatest;
}

static void spell_scale(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "2^%d", bin - SCALE_BIAS);
}

const bin_group block_scale_bins = {"scales", SCALE_NAN, find_scale, can_scale, spell_scale};

/* Down to where an element vanishes. */
enum { BLOCK_DEPTHS = 64 };

static void find_depths(const subject *of, const facts *known, hits *found) {
    const array_facts *array = known->array;
    for (int i = 0; i < of->array.terms && !array->special_terms; i++)
        if (array->terms[i].digits)
            hit_if(found, true, array->greatest - power_of_term(&array->terms[i]));
}

static bool can_lie_below(const subject *of, int bin) {
    const element_range *from = &of->array.a, *to = &of->array.result;
    return is_block(of) && of->array.terms > 1 && bin <= to->greatest - to->least + 2 &&
           bin <= from->greatest - from->format.least_power;
}

static void spell_binades(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "%d below the greatest", bin);
}

const bin_group block_depth_bins = {"binades of elements", BLOCK_DEPTHS, find_depths, can_lie_below,
                                    spell_binades};

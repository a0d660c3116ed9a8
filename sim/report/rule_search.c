/* From each profile, changes one or two rules at a time while that explains more. */
#include "report/rule_search.h"

#include <string.h>

#include "operation/names.h"
#include "support/array.h"
#include "support/interrupt.h"

enum { EFFORT = 60000000 }; /* in products, which is a few seconds */
enum { FEW_VALUES = 8, BOXES = FPM_BOX32 | FPM_BOX64 | FPM_BOX128 };

static unsigned values_to_try(const rule_search *s, const fpm_rule_row *rule) {
    operation_spec named = s->stated;
    named.settings[fpm_rule_index(rule)] = fpm_get_rule(&s->stated_rules, rule) + 1;
    if (refusal_of(named) || rule == fpm_rule_named("box"))
        return 0;
    char spelling[FPM_RULE_VALUE_BYTES];
    unsigned count = 0;
    while (count <= UINT8_MAX && fpm_spell_rule_value(rule, (uint8_t)count, spelling))
        count++;
    const unsigned most = rule == fpm_rule_named("step")   ? s->stated.terms
                          : rule == fpm_rule_named("keep") ? s->stated.to.fraction_bits
                                                           : count;
    return most < count ? most : count;
}

void start_rule_search(rule_search *s, evidence *known) {
    static const uint16_t instructions[] = {0, FPM_VIA_F16, FPM_BFDOT, FPM_BFDOT_EBF, FPM_FDOT};
    const operation_spec stated = operation_of(ruled_operation(known->members[0]))->spec;
    *s = (rule_search){known, stated, rules_of_spec(stated), .effort_left = EFFORT};
    for (size_t i = 0; i < FPM_RULE_COUNT; i++)
        s->values[i] = (uint16_t)values_to_try(s, fpm_rule_row_at(i));

    const size_t box = fpm_rule_index(fpm_rule_named("box"));
    operation_spec base = stated;
    memset(base.settings, 0, sizeof base.settings);
    base.settings[box] = stated.settings[box];
    for (base.profile = 0; fpm_profile_row_at(base.profile); base.profile++)
        for (size_t i = 0; i < COUNT_OF(instructions) && s->base_count < MOST_BASES; i++) {
            base.modifiers = instructions[i] | (stated.modifiers & BOXES);
            if (!refusal_of(base) || (base.profile == stated.profile && !i))
                s->bases[s->base_count++] = base;
        }
}

/* ---- The descent. */

typedef struct {
    fpm_rule_set rules;
    size_t cost; /* of the sample */
} candidate;

static size_t cost_of_sample(rule_search *s, const fpm_rule_set *rules, size_t enough) {
    /* An operation that takes no mode cannot gain one. */
    if (!rules->dot.round && s->stated_rules.dot.round)
        return SIZE_MAX;
    size_t cost = 0, i = 0;
    for (; i < s->known->sample && cost < enough; i++)
        cost += cost_of_miss(rules, s->known->seen.at[i]);
    const unsigned lanes = operation_of(s->known->members[0])->lanes;
    s->effort_left -= (int64_t)i * (s->stated.terms + 8) * (lanes ? lanes : 1);
    return cost;
}

static void vary(rule_search *s, fpm_rule_set from, const fpm_rule_row *rule, candidate *best) {
    const unsigned count = s->values[fpm_rule_index(rule)], own = fpm_get_rule(&from, rule);
    for (unsigned value = 0; value < count && best->cost && s->effort_left > 0; value++) {
        fpm_put_rule(&from, rule, (uint8_t)value);
        const size_t cost = value == own ? SIZE_MAX : cost_of_sample(s, &from, best->cost);
        if (cost < best->cost)
            *best = (candidate){from, cost};
    }
}

/* Each of these may do no good until its partner is right too. */
static void vary_pairs(rule_search *s, candidate *best) {
    static const char *const pairs[][2] = {{"join", "step"},
                                           {"order", "step"},
                                           {"exponent", "align"},
                                           {"cut", "align"},
                                           {"round", "keep"},
                                           {"round", "join-round"},
                                           {"ftz", "flush"},
                                           {"ftz", "tiny"},
                                           {"ftz", "daz"},
                                           {"dn", "nan-pick"},
                                           {"dn", "nan-order"},
                                           {"dn", "nan-sign"},
                                           {"dn", "nan-negate"},
                                           {"dn", "nans"},
                                           {"nan-pick", "nan-order"},
                                           {"nan-sign", "fused-nan"},
                                           {"nan-negate", "nan-order"},
                                           {"errata", "daz"}};
    const fpm_rule_set start = best->rules;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const fpm_rule_row *first = fpm_rule_named(pairs[i][0]);
        fpm_rule_set from = start;
        for (unsigned value = 0; value < s->values[fpm_rule_index(first)]; value++) {
            fpm_put_rule(&from, first, (uint8_t)value);
            vary(s, from, fpm_rule_named(pairs[i][1]), best);
        }
    }
}

/* A change that mends none of these is then soon given up. */
static void put_misses_first(evidence *known, const fpm_rule_set *rules) {
    const size_t sample = known->sample;
    known->sample = 0;
    for (size_t i = 0; i < sample; i++)
        if (cost_of_miss(rules, known->seen.at[i]))
            join_sample(known, i);
    known->sample = sample;
}

/* The one change that explains the most is made first, as a lesser one may only mimic it. */
static void descend(rule_search *s, candidate *best) {
    for (size_t before = SIZE_MAX; best->cost && best->cost < before && !interrupted();) {
        const fpm_rule_set start = best->rules;
        before = best->cost;
        put_misses_first(s->known, &start);
        for (size_t i = 0; i < FPM_RULE_COUNT; i++)
            vary(s, start, fpm_rule_row_at(i), best);
        if (best->cost == before)
            vary_pairs(s, best);
    }
}

/* The bases that explain the most go first. Scalar profiles are near enough for a few to serve. */
fpm_rule_set search_rules(rule_search *s, fpm_rule_set earlier) {
    enum { SCALAR_STARTS = 2 };
    candidate best = {earlier, cost_of_sample(s, &earlier, SIZE_MAX)}, starts[MOST_BASES] = {0};
    for (size_t i = 0; best.cost && i < s->base_count; i++) {
        starts[i].rules = rules_of_spec(s->bases[i]);
        starts[i].cost = cost_of_sample(s, &starts[i].rules, SIZE_MAX);
    }
    descend(s, &best);
    const size_t most = is_dot(s->stated) ? s->base_count : SCALAR_STARTS;
    for (size_t tried = 0; tried < most && best.cost && s->effort_left > 0; tried++) {
        candidate *next = starts;
        FOR_EACH(candidate, start, starts, s->base_count)
            next = start->cost < next->cost ? start : next;
        if (next->cost == SIZE_MAX)
            break;
        descend(s, next);
        best = next->cost < best.cost ? *next : best;
        next->cost = SIZE_MAX;
    }
    return best.rules;
}

static bool is_supported(const evidence *known, const fpm_rule_set *with,
                         const fpm_rule_set *without) {
    enum { ENOUGH = 3, ODDS = 8 };
    size_t in_favour = 0, against = 0;
    for (size_t i = 0; i < known->seen.count; i++) {
        const bool fits = !cost_of_miss(with, known->seen.at[i]),
                   fitted = !cost_of_miss(without, known->seen.at[i]);
        in_favour += fits && !fitted;
        against += fitted && !fits;
    }
    return in_favour >= ENOUGH && in_favour >= ODDS * against;
}

fpm_rule_set supported_rules(const rule_search *s, fpm_rule_set rules) {
    for (bool is_changed = true; is_changed;) {
        is_changed = false;
        for (size_t i = 0; i < FPM_RULE_COUNT; i++) {
            const fpm_rule_row *rule = fpm_rule_row_at(i);
            fpm_rule_set undone = rules;
            fpm_put_rule(&undone, rule, fpm_get_rule(&s->stated_rules, rule));
            if (memcmp(&undone, &rules, sizeof rules) != 0 &&
                !is_supported(s->known, &rules, &undone)) {
                rules = undone;
                is_changed = true;
            }
        }
    }
    return rules;
}

/* ---- The spelling. */

/* `+daz` in place of `+daz=on`, and so on. */
static operation_spec with_modifiers(operation_spec spec) {
    const fpm_rule_set wanted = rules_of_spec(spec);
    for (size_t i = 0; i < FPM_RULE_COUNT; i++)
        for (uint16_t modifier = 1; spec.settings[i] && modifier < FPM_BOX32; modifier *= 2) {
            operation_spec shorter = spec;
            shorter.settings[i] = 0;
            shorter.modifiers |= modifier;
            const fpm_rule_set rules = rules_of_spec(shorter);
            if (!memcmp(&rules, &wanted, sizeof rules) &&
                i != fpm_rule_index(fpm_rule_named("box")))
                spec = shorter;
        }
    return spec;
}

static operation_spec spelled_from(const rule_search *s, operation_spec base, fpm_rule_set rules,
                                   size_t missed) {
    const fpm_rule_set own = rules_of_spec(base);
    for (bool is_changed = true; is_changed;) {
        is_changed = false;
        for (size_t i = 0; i < FPM_RULE_COUNT; i++) {
            const fpm_rule_row *rule = fpm_rule_row_at(i);
            const uint8_t found = fpm_get_rule(&rules, rule), usual = fpm_get_rule(&own, rule);
            if (found == usual)
                continue;
            fpm_put_rule(&rules, rule, usual);
            const bool is_needed =
                count_misses(s->known, &rules, s->known->sample, missed + 1) > missed;
            fpm_put_rule(&rules, rule, is_needed ? found : usual);
            base.settings[i] = is_needed ? found + 1 : 0;
            is_changed |= !is_needed;
        }
    }
    return with_modifiers(base);
}

/* Whether every member can be named under this profile, with the fields that it has now. */
static bool suits_members(const evidence *known, operation_spec profile) {
    FOR_EACH(const uint32_t, member, known->members, known->member_count) {
        const operation *now = operation_of(ruled_operation(*member));
        operation_spec spec = now->spec;
        spec.profile = profile.profile;
        spec.modifiers = profile.modifiers;
        memcpy(spec.settings, profile.settings, sizeof spec.settings);
        const fpm_operation then = model_operation(spec);
        if (refusal_of(spec) || spec_rounds(spec) > spec_rounds(now->spec) ||
            (now->has_name && fpm_result_bits(&then) != fpm_result_bits(&now->model)) ||
            (spec.kind == FPM_KIND_CONDITION &&
             then.rules.flag_style != now->model.rules.flag_style))
            return false;
    }
    return true;
}

static bool is_vintage(unsigned profile) {
    return profile == FPM_MAVERICK || profile == FPM_MAVERICK_IEEE || profile == FPM_NS32K;
}

/* Fewer words win, then the stated base, then a current architecture, then fewer letters. */
static size_t length_of(const rule_search *s, operation_spec spec) {
    size_t words = (size_t)__builtin_popcount(spec.modifiers);
    for (size_t i = 0; i < FPM_RULE_COUNT; i++)
        words += spec.settings[i] != 0;
    if (words > MAX_TEXT_BYTES / 24 || spell_profile(spec).length > MAX_PROFILE_BYTES)
        return SIZE_MAX;
    const size_t remoteness = spec.profile == s->stated.profile ? 0 : 1 + is_vintage(spec.profile);
    return (3 * words + remoteness) * MAX_TEXT_BYTES + spell_profile(spec).length;
}

operation_spec shortest_profile(const rule_search *s, const fpm_rule_set *rules) {
    operation_spec best = s->stated;
    const size_t missed = count_misses(s->known, rules, s->known->sample, SIZE_MAX);
    size_t least = SIZE_MAX;
    FOR_EACH(const operation_spec, base, s->bases, s->base_count) {
        const operation_spec spec = spelled_from(s, *base, *rules, missed);
        if (length_of(s, spec) < least && suits_members(s->known, spec)) {
            best = spec;
            least = length_of(s, spec);
        }
    }
    return best;
}

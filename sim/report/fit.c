/* From each known instruction, changes one or two rules at a time while that explains more of a
 * sample of the design's answers. Answers that a finished search gets wrong join the sample. */
#include "report/fit.h"

#include <stdlib.h>

#include "contract/tolerance.h"
#include "operation/arrays.h"
#include "operation/names.h"
#include "report/tally.h"
#include "stimulus/arrays.h"
#include "support/interrupt.h"

enum { FIRST_SAMPLE = 192, MOST_ADDED = 32 };
enum { EFFORT = 60000000 }; /* in products, which is a few seconds */

typedef struct {
    const checked_operation *judged;
    fpm_answer given;
    uint64_t *in;
} observation;

typedef struct {
    operation_spec spec;
    fpm_dot dot; /* as it was asked for */
    observation seen[BATCH_VECTORS + 1];
    size_t count, sample; /* the first few are the sample */
    int64_t effort_left;
} search;

static void observe(search *s, const design_contract *contract, const step *line,
                    const answer *given) {
    observation *one = &s->seen[s->count++];
    *one = (observation){find_checked_op(contract, line->op),
                         {to_bits(given->value), given->status},
                         allocate((2 * (size_t)s->dot.terms + 3) * sizeof *one->in)};
    unpack_elements(&signature_of(line->op)->in, line->operand, one->in);
}

/* The modes take turns, so that the sample has them all. */
static void ask_design(search *s, checker *design, uint32_t op) {
    const design_contract *contract = checker_device(design)->contract;
    batch *steps = checker_spare_batch(design);
    random_state random = {0};
    steps->count = 0;
    for (size_t i = 0; steps->count < BATCH_VECTORS; i = (i + 1) % contract->op_count)
        if (same_but_for_mode(contract->ops[i].op, op))
            add_dots(steps, contract->ops[i].op, 8, &random);
    problem why = {0};
    const outcome *checked = checker_run(design, steps, &why);
    for (size_t i = 0; checked && i < checked->steps_run; i++)
        if (checked->fate[i] == STEP_PASSED || checked->fate[i] == STEP_WRONG) {
            const step line = batch_step(steps, i);
            const answer given = answer_at(&checked->device, i);
            observe(s, contract, &line, &given);
        }
}

static bool explains(search *s, const fpm_rule_set *rules, const observation *one) {
    fpm_dot dot = s->dot;
    dot.rules = *rules;
    dot.round = operation_of(one->judged->op)->spec.round;
    s->effort_left -= dot.terms + 8;
    fpm_answer sum;
    if (!fpm_apply_dot(&dot, one->in, &sum, NULL))
        return false;
    answer right, given;
    start_answer(&right, sum.value.low, sum.status);
    start_answer(&given, one->given.value.low, one->given.status);
    acceptance found;
    accept_answer(one->judged, NULL, &right, &given, &found);
    return found.right;
}

/* Among the first `count`. It stops counting at `enough`. */
static size_t misses(search *s, const fpm_rule_set *rules, size_t count, size_t enough) {
    size_t missed = 0;
    for (size_t i = 0; i < count && missed < enough; i++)
        missed += !explains(s, rules, &s->seen[i]);
    return missed;
}

/* How many of a rule's values, from 0 up, are worth a try. */
static unsigned values_of(const search *s, const fpm_rule_row *rule) {
    char spelling[FPM_RULE_VALUE_BYTES];
    unsigned count = 0;
    while (count <= UINT8_MAX && fpm_spell_rule_value(rule, (uint8_t)count, spelling))
        count++;
    const unsigned most = rule->offset == offsetof(fpm_rule_set, dot.step) ? s->dot.terms
                          : rule->offset == offsetof(fpm_rule_set, dot.keep)
                              ? s->dot.to.fraction_bits
                              : count;
    return most < count ? most : count;
}

typedef struct {
    fpm_rule_set rules;
    size_t missed; /* of the sample */
} candidate;

/* Tries each value of one rule in `from`. An operation that takes no mode cannot gain one. */
static void vary(search *s, fpm_rule_set from, const fpm_rule_row *rule, candidate *best) {
    const unsigned count = values_of(s, rule);
    for (unsigned value = 0; value < count && best->missed && s->effort_left > 0; value++) {
        fpm_put_rule(&from, rule, (uint8_t)value);
        if (!from.dot.round && s->dot.rules.dot.round)
            continue;
        const size_t missed = misses(s, &from, s->sample, best->missed);
        if (missed < best->missed)
            *best = (candidate){from, missed};
    }
}

/* Each of these may do no good until its partner is right too. */
static void vary_pairs(search *s, candidate *best) {
    static const char *const pairs[][2] = {{"join", "step"},      {"order", "step"},
                                           {"exponent", "align"}, {"cut", "align"},
                                           {"round", "keep"},     {"round", "join-round"}};
    const fpm_rule_set start = best->rules;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const fpm_rule_row *first = fpm_rule_named(pairs[i][0]);
        fpm_rule_set from = start;
        for (unsigned value = 0, count = values_of(s, first); value < count; value++) {
            fpm_put_rule(&from, first, (uint8_t)value);
            vary(s, from, fpm_rule_named(pairs[i][1]), best);
        }
    }
}

/* The one change that explains the most is made first, as a lesser one may only mimic it. */
static void descend(search *s, candidate *best) {
    for (size_t before = SIZE_MAX; best->missed && best->missed < before && !interrupted();) {
        const fpm_rule_set start = best->rules;
        before = best->missed;
        for (size_t i = 0; i < FPM_RULE_COUNT; i++)
            vary(s, start, fpm_rule_row_at(i), best);
        if (best->missed == before)
            vary_pairs(s, best);
    }
}

/* False if the rules explain every answer. */
static bool grow_sample(search *s, const fpm_rule_set *rules) {
    const size_t before = s->sample;
    for (size_t i = before; i < s->count && s->sample < before + MOST_ADDED; i++)
        if (!explains(s, rules, &s->seen[i])) {
            const observation missed = s->seen[i];
            s->seen[i] = s->seen[s->sample];
            s->seen[s->sample++] = missed;
        }
    return s->sample > before;
}

static bool fit_from(search *s, fpm_rule_set *rules) {
    do {
        candidate best = {*rules, misses(s, rules, s->sample, SIZE_MAX)};
        descend(s, &best);
        *rules = best.rules;
        if (best.missed)
            return false;
    } while (grow_sample(s, rules));
    return true;
}

/* The profile of `from`, with only those rules set that the design's answers call for. */
static operation_spec plainest_spec(search *s, operation_spec from, fpm_rule_set rules) {
    memset(from.settings, 0, sizeof from.settings);
    fpm_rule_set own = model_dot(from).rules;
    for (size_t i = 0; i < FPM_RULE_COUNT; i++) {
        const fpm_rule_row *rule = fpm_rule_row_at(i);
        const uint8_t found = fpm_get_rule(&rules, rule), usual = fpm_get_rule(&own, rule);
        fpm_put_rule(&rules, rule, usual);
        if (found != usual && misses(s, &rules, s->count, 1)) {
            fpm_put_rule(&rules, rule, found);
            from.settings[i] = found + 1;
        }
    }
    return from;
}

enum { MOST_STARTS = 32 };

/* The operation's own rules, and then each instruction's and each profile's. */
static size_t list_starts(const search *s, operation_spec starts[MOST_STARTS]) {
    static const uint16_t instructions[] = {0, FPM_VIA_F16, FPM_BFDOT, FPM_BFDOT_EBF, FPM_FDOT};
    size_t count = 0;
    starts[count++] = s->spec;
    operation_spec other = s->spec;
    memset(other.settings, 0, sizeof other.settings);
    for (other.profile = 0; fpm_profile_row_at(other.profile); other.profile++)
        for (size_t i = 0; i < COUNT_OF(instructions) && count < MOST_STARTS; i++) {
            other.modifiers = instructions[i];
            if (!refusal_of(other))
                starts[count++] = other;
        }
    return count;
}

/* The starts that explain the most go first. */
static bool find_spec(search *s, operation_spec *found) {
    operation_spec starts[MOST_STARTS];
    size_t missed[MOST_STARTS];
    const size_t count = list_starts(s, starts);
    for (size_t i = 0; i < count; i++) {
        const fpm_dot dot = model_dot(starts[i]);
        missed[i] = misses(s, &dot.rules, s->sample, SIZE_MAX);
    }
    for (size_t tried = 0; tried < count && s->effort_left > 0; tried++) {
        size_t next = 0;
        for (size_t i = 1; i < count; i++)
            next = missed[i] < missed[next] ? i : next;
        missed[next] = SIZE_MAX;
        fpm_rule_set rules = model_dot(starts[next]).rules;
        if (!fit_from(s, &rules))
            continue;
        const operation_spec own = plainest_spec(s, s->spec, rules);
        const operation_spec other = plainest_spec(s, starts[next], rules);
        *found = spell_profile(other).length < spell_profile(own).length ? other : own;
        return true;
    }
    return false;
}

text fit_dot_rules(checker *design, const step *line, const answer *given) {
    text out = {0};
    if (!is_vector(line->op) || !is_dot(operation_of(line->op)->spec))
        return out;
    search *s = allocate(sizeof *s);
    s->spec = operation_of(line->op)->spec;
    s->dot = operation_of(line->op)->array.dot;
    s->effort_left = EFFORT;
    observe(s, checker_device(design)->contract, line, given);
    ask_design(s, design, line->op);
    s->sample = s->count < FIRST_SAMPLE ? s->count : FIRST_SAMPLE;
    operation_spec found;
    if (s->count > FIRST_SAMPLE && find_spec(s, &found))
        text_addf(&out,
                  "the design follows %s, which gives all %zu of its answers that were tried.",
                  spell_profile(found).chars, s->count);
    for (size_t i = 0; i < s->count; i++)
        free(s->seen[i].in);
    free(s);
    return out;
}

/* Operations that were named with one profile are fitted together. The search and the questions
 * take turns, until the design's answers to what could refute a profile leave it standing. */
#include "report/fit.h"

#include <stdlib.h>

#include "contract/tolerance.h"
#include "operation/model.h"
#include "operation/names.h"
#include "report/questions.h"
#include "report/shown.h"
#include "support/array.h"
#include "support/interrupt.h"
#include "vector/print.h"

/* Each search takes up to a few seconds. */
enum { MOST_SEARCHES = 8 };

typedef struct {
    verdict *result;
    checker *design; /* opened once there is something to ask */
    unsigned searches;
} fitting;

static bool is_about(const evidence *known, const kind_record *kind) {
    return kind->kind.fate == STEP_WRONG && is_vector(kind->line.op) &&
           member_of(known, kind->line.op) != NO_MEMBER;
}

/* Answers outside the sample that the rules get wrong join it. */
static void grow_sample(evidence *known, const fpm_rule_set *rules) {
    enum { MOST_ADDED = 32 };
    const size_t before = known->sample;
    for (size_t i = before; i < known->seen.count && known->sample < before + MOST_ADDED; i++)
        if (cost_of_miss(rules, known->seen.at[i]))
            join_sample(known, i);
}

static operation_spec interrogate(checker *design, rule_search *search) {
    enum { MOST_ROUNDS = 24 };
    evidence *known = search->known;
    questions asking = open_questions(design, known);
    operation_spec found = search->stated;
    fpm_rule_set rules = search->stated_rules;
    for (unsigned round = 0; round < MOST_ROUNDS && !interrupted(); round++) {
        const fpm_rule_set earlier = rules;
        ask_about_neighbours(&asking, search, &rules);
        grow_sample(known, &rules);
        if (round && !count_misses(known, &rules, known->sample, 1))
            break;
        rules = search_rules(search, rules);
        if (count_misses(known, &rules, known->sample, 1))
            rules = supported_rules(search, rules);
        if (!memcmp(&rules, &earlier, sizeof rules))
            break;
        found = shortest_profile(search, &rules);
        rules = rules_of_spec(found);
        if (!memcmp(&rules, &earlier, sizeof rules))
            break;
    }
    close_questions(&asking);
    return found;
}

/* The rules that these answers cannot do without. */
static rule_change change_needed(const rule_search *search, fpm_rule_set rules,
                                 const evidence *known) {
    rule_change change = {0, rules};
    const size_t missed = count_misses(known, &rules, known->seen.count, SIZE_MAX);
    for (size_t i = 0; i < FPM_RULE_COUNT; i++) {
        const fpm_rule_row *rule = fpm_rule_row_at(i);
        fpm_rule_set undone = rules;
        fpm_put_rule(&undone, rule, fpm_get_rule(&search->stated_rules, rule));
        if (!memcmp(&undone, &rules, sizeof rules))
            continue;
        if (count_misses(known, &undone, known->seen.count, missed + 1) > missed)
            change.which |= (uint64_t)1 << i;
        else
            rules = undone;
    }
    return change;
}

/* The kind of a failure under the stated profile, if the run met it. */
static kind_record *kind_of_observation(tally *sum, const evidence *known, const observation *one) {
    step line;
    answer given, wanted;
    acceptance found;
    read_observation(one, &line, &given);
    ask_model(&line, &wanted);
    accept_answer(one->judged, &line, &wanted, &given, &found);
    return found.right ? NULL
                       : find_kind(sum, kind_of_failure(known->contract, line.op, STEP_WRONG,
                                                        &wanted, &found.given));
}

/* Rules explain a kind only if they explain every answer of that kind. */
static void explain_kinds(tally *sum, const rule_search *search, const fpm_rule_set *rules) {
    const observation_list *seen = &search->known->seen;
    kind_record **kinds = allocate(seen->count * sizeof(kind_record *));
    evidence own = {.seen.at = allocate(seen->count * sizeof(observation *))};
    for (size_t i = 0; i < seen->count; i++)
        kinds[i] = kind_of_observation(sum, search->known, seen->at[i]);
    FOR_EACH(kind_record, kind, sum->kinds, sum->kind_count) {
        own.seen.count = 0;
        for (size_t i = 0; i < seen->count; i++)
            if (kinds[i] == kind)
                own.seen.at[own.seen.count++] = seen->at[i];
        if (!own.seen.count || kind->fitted.which || count_misses(&own, rules, own.seen.count, 1))
            continue;
        kind->fitted = change_needed(search, *rules, &own);
        kind->suspects = 0;
    }
    free(kinds);
    free(own.seen.at);
}

static text departures_from_ieee(rule_change change) {
    const fpm_rules *rules = &change.rules.scalar;
    const struct {
        const char *name;
        bool departs;
    } checks[] = {
        {"daz", rules->flushes_operands},
        {"ftz", rules->flushes_results},
        {"sat", rules->saturates},
        {"errata", rules->maverick_errata},
        {"default-nan", fpm_nan_pattern_has_top_bit(rules->default_nan) == rules->legacy_nan},
        {"invalid-nan", fpm_nan_pattern_has_top_bit(rules->invalid_nan) == rules->legacy_nan}};
    uint64_t departing = 0;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        const fpm_rule_row *rule = fpm_rule_named(checks[i].name);
        if (checks[i].departs && fpm_get_rule(&change.rules, rule))
            departing |= (uint64_t)1 << fpm_rule_index(rule);
    }
    change.which &= departing;
    return spell_change(&change);
}

static long_text first_miss(const evidence *known, const fpm_rule_set *rules, const text *profile) {
    long_text out = {0};
    for (size_t i = 0; i < known->seen.count && !out.length; i++) {
        step line;
        answer given, right;
        read_observation(known->seen.at[i], &line, &given);
        if (cost_of_miss(rules, known->seen.at[i]) && answer_by_rules(rules, &line, &right))
            long_text_add(&out, "%s%s  # got %s", profile->chars,
                          strchr(print_line(line, right).chars, ' '),
                          show_given(known->contract, line, STEP_WRONG, given).chars);
    }
    return out;
}

/* A bit for each mode that the member is checked in, or 0 if it need name none. */
static unsigned modes_of(const evidence *known, size_t member) {
    const unsigned usual = (1 << FPM_ROUND_COUNT) - 1;
    unsigned modes = 0;
    for (fpm_round mode = 0; takes_a_mode(known->members[member]) && mode < FPM_MODE_COUNT; mode++)
        if (find_checked_op(known->contract, with_round(known->members[member], mode)))
            modes |= 1U << mode;
    return modes == usual ? 0 : modes;
}

static void add_braced(long_text *out, word_vector *words) {
    for (size_t i = 0; i < words->count; i++)
        long_text_add(out, "%s%s", i ? "," : words->count > 1 ? " {" : " ", words->words[i]);
    long_text_add(out, "%s", words->count > 1 ? "}" : "");
    free_words(words);
}

/* One --op for each set of modes. */
static void list_operations(profile_fit *fit, const evidence *known, bool takes_modes) {
    for (unsigned modes = 0; modes < 1 << FPM_MODE_COUNT; modes++) {
        word_vector names = {0}, mode_names = {0};
        for (size_t i = 0; i < known->member_count; i++)
            if (modes_of(known, i) == modes)
                add_word(&names, "%s",
                         strchr(spell_without_round(known->members[i]).chars, ' ') + 1);
        if (!names.count)
            continue;
        for (unsigned mode = 0; takes_modes && mode < FPM_MODE_COUNT; mode++)
            if (modes >> mode & 1)
                add_word(&mode_names, "%s", round_names[mode]);
        long_text option = {0};
        add_braced(&option, &names);
        add_braced(&option, &mode_names);
        add_word(&fit->operations, "%s%s", fit->profile.chars, option.chars);
        free_long_text(&option);
    }
}

static void add_fit(fit_list *fits, const rule_search *search, operation_spec found,
                    rule_change change) {
    const evidence *known = search->known;
    const size_t tried = known->seen.count;
    fits->at = require_memory(reallocarray(fits->at, fits->count + 1, sizeof *fits->at));
    profile_fit *fit = &fits->at[fits->count++];
    *fit = (profile_fit){spell_profile(search->stated),
                         spell_profile(found),
                         .tried = tried,
                         .wrong = count_misses(known, &change.rules, tried, SIZE_MAX),
                         .wrong_as_stated =
                             count_misses(known, &search->stated_rules, tried, SIZE_MAX),
                         .not_ieee = departures_from_ieee(change)};
    fit->example = first_miss(known, &change.rules, &fit->profile);
    list_operations(fit, known, !is_dot(found) || spec_rounds(found));
}

/* Says nothing if no rule is needed, or if the design is wrong on most vectors even so. */
static text conclude_fit(verdict *result, const rule_search *search, operation_spec found,
                         bool is_alone) {
    enum { ENOUGH_TRIED = 100 };
    const evidence *known = search->known;
    const fpm_rule_set rules = rules_of_spec(found);
    const rule_change change = change_needed(search, rules, known);
    const size_t tried = known->seen.count, wrong = count_misses(known, &rules, tried, SIZE_MAX);
    text cause = {0};
    if (!change.which || 2 * wrong > tried || tried < ENOUGH_TRIED)
        return cause;
    explain_kinds(&result->details, search, &rules);
    if (!is_alone)
        add_fit(&result->fits, search, found, change);
    const bool is_familiar = !strchr(describe_change(&change).chars, '=');
    if (is_familiar || (found.profile == search->stated.profile && is_modified(found)))
        return describe_change(&change);
    text_addf(&cause, "the design follows the profile %s.", spell_profile(found).chars);
    return cause;
}

/* Gives a sentence on what was found. */
static text fit_kin(fitting *work, evidence *known, bool is_alone) {
    verdict *result = work->result;
    FOR_EACH(const kind_record, kind, result->details.kinds, result->details.kind_count)
        if (is_about(known, kind))
            add_observation(&known->seen, known, &kind->line, &kind->given);
    known->sample = known->seen.count;

    /* Most faults are like no rule, and for those the design is asked nothing. */
    rule_search search;
    start_rule_search(&search, known);
    const fpm_rule_set hope = search_rules(&search, search.stated_rules);
    if (!memcmp(&hope, &search.stated_rules, sizeof hope))
        return (text){0};
    if (!work->design)
        work->design = checker_open(&result->asked.device, UNIT_NONE, &(problem){0});
    work->searches++;
    return work->design
               ? conclude_fit(result, &search, interrogate(work->design, &search), is_alone)
               : (text){0};
}

/* Fits each kind that is not yet explained, with its kin or alone. Gives the sentence of the
 * searches that found something, if they have but one. */
static text fit_kinds(fitting *work, bool is_alone) {
    const tally *sum = &work->result->details;
    const design_contract *contract = work->result->asked.device.contract;
    bool *is_tried = allocate(sum->kind_count), agree = true;
    text cause = {0};
    for (size_t k = 0; k < sum->kind_count && work->searches < MOST_SEARCHES; k++) {
        const kind_record *kind = &sum->kinds[k];
        if (is_tried[k] || kind->fitted.which || kind->kind.fate != STEP_WRONG ||
            !is_vector(kind->kind.op) || ruled_operation(kind->kind.op) == NO_OPERATION)
            continue;
        evidence known = open_evidence(contract, kind->kind.op, false);
        const bool has_kin = known.member_count > 1;
        if (is_alone) {
            close_evidence(&known);
            known = open_evidence(contract, kind->kind.op, true);
        }
        for (size_t other = k; other < sum->kind_count; other++)
            is_tried[other] |= is_about(&known, &sum->kinds[other]);
        const text found = has_kin || !is_alone ? fit_kin(work, &known, is_alone) : (text){0};
        agree &= !found.length || !cause.length || !strcmp(found.chars, cause.chars);
        cause = found.length ? found : cause;
        close_evidence(&known);
    }
    free(is_tried);
    return agree ? cause : (text){0};
}

static size_t count_explained(const tally *sum) {
    size_t count = 0;
    FOR_EACH(const kind_record, kind, sum->kinds, sum->kind_count)
        count += kind->fitted.which != 0;
    return count;
}

/* A rule that only one operation follows may be the cause of its kinds, but makes no profile. */
void fit_profiles(verdict *result) {
    tally *sum = &result->details;
    if (!sum->kind_count || result->why.status || interrupted())
        return;
    fitting work = {result, NULL, 0};
    const text together = fit_kinds(&work, false);
    const size_t explained = count_explained(sum);
    const text alone = fit_kinds(&work, true);
    if (explained == sum->kind_count)
        sum->fitted = together;
    else if (!explained && count_explained(sum) == sum->kind_count)
        sum->fitted = alone;
    checker_close(work.design);
}

#include "report/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "contract/tolerance.h"
#include "operation/lanes.h"
#include "operation/model.h"
#include "operation/names.h"

uint32_t ruled_operation(uint32_t op) {
    const operation *entry = operation_of(op);
    if (entry->lanes)
        return ruled_operation(entry->base);
    const bool has_rules = entry->base == NO_OPERATION && !entry->function && !entry->raw &&
                           !fpm_only_reformats(&entry->model);
    return has_rules ? op : NO_OPERATION;
}

/* The rules of a dot product or a block go by its formats, so each is fitted alone. */
static bool share_a_profile(uint32_t one, uint32_t other) {
    if (ruled_operation(other) == NO_OPERATION)
        return false;
    const operation_spec first = operation_of(ruled_operation(one))->spec,
                         second = operation_of(ruled_operation(other))->spec;
    return one == other || (first.form == FORM_SCALAR && second.form == FORM_SCALAR &&
                            !strcmp(spell_profile(first).chars, spell_profile(second).chars));
}

evidence open_evidence(const design_contract *contract, uint32_t op, bool is_alone) {
    evidence known = {.contract = contract,
                      .members = allocate(contract->op_count * sizeof *known.members),
                      .member_at = allocate(contract->op_count * sizeof *known.member_at)};
    for (size_t i = 0; i < contract->op_count; i++) {
        const uint32_t other = with_round(operation_of(contract->ops[i].op)->meaning, FPM_RNE);
        unsigned member = 0;
        while (member < known.member_count && known.members[member] != other)
            member++;
        if (member == known.member_count && (is_alone ? other == op : share_a_profile(op, other)))
            known.members[known.member_count++] = other;
        known.member_at[i] = member < known.member_count ? member : NO_MEMBER;
    }
    return known;
}

void close_evidence(evidence *known) {
    free_observations(&known->seen);
    free(known->members);
    free(known->member_at);
}

observation *add_observation(observation_list *list, const evidence *known, const step *line,
                             const answer *given) {
    enum { GROWTH = 1024 };
    const checked_operation *judged = find_checked_op(known->contract, line->op);
    const size_t inputs = signature_of(judged->op)->words,
                 outputs = output_words(signature_of(judged->op));
    observation *one = allocate(sizeof *one + (inputs + outputs) * sizeof(wide));
    *one = (observation){judged, member_of(known, line->op), false, given->status,
                         (uint8_t)(outputs - 1)};
    memcpy(one->words, line->operand, inputs * sizeof(wide));
    for (unsigned i = 0; i < outputs; i++)
        one->words[inputs + i] = word_of(given, i);
    if (list->count % GROWTH == 0)
        list->at =
            require_memory(reallocarray(list->at, list->count + GROWTH, sizeof(observation *)));
    list->at[list->count++] = one;
    return one;
}

void free_observations(observation_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->at[i]);
    free(list->at);
    *list = (observation_list){0};
}

void read_observation(const observation *one, step *line, answer *given) {
    const unsigned inputs = signature_of(one->judged->op)->words;
    start_step(line, one->judged->op);
    for (unsigned i = 0; i < inputs; i++)
        line->operand[i] = one->words[i];
    start_answer(given, one->words[inputs], one->status);
    for (; given->more_words < one->more_words; given->more_words++)
        given->words[given->more_words + 1] = one->words[inputs + given->more_words + 1];
}

void join_sample(evidence *known, size_t index) {
    observation *joining = known->seen.at[index];
    known->seen.at[index] = known->seen.at[known->sample];
    known->seen.at[known->sample++] = joining;
}

static bool answer_scalar(const fpm_rule_set *rules, const step *line, fpm_answer *right) {
    fpm_operation op = operation_of(line->op)->model;
    op.rules = rules->scalar;
    if (kind_row_of(line->op)->selects == FPM_SELECTS_ESTIMATE)
        op.select = rules->estimate;
    return fpm_apply(&op, operands_for_model(line).at, right);
}

static bool answer_lanes(const fpm_rule_set *rules, const step *line, answer *right) {
    for (unsigned lane = 0; lane < operation_of(line->op)->lanes; lane++) {
        step scalar;
        fpm_answer one;
        read_lane(line, lane, &scalar);
        if (!answer_scalar(rules, &scalar, &one))
            return false;
        set_element(right->words, signature_of(line->op)->out.at, lane, from_bits(one.value));
        right->status |= one.status;
    }
    return true;
}

static bool answer_block(const fpm_rule_set *rules, const step *line, answer *right) {
    uint64_t elements[FPM_MAX_TERMS], converted[FPM_MAX_TERMS + 1];
    fpm_block block = operation_of(line->op)->array.block;
    block.rules = *rules;
    unpack_elements(&signature_of(line->op)->in, line->operand, elements);
    if (!fpm_convert_block(&block, elements, converted, &right->status))
        return false;
    pack_elements(&signature_of(line->op)->out, converted, right->words);
    return true;
}

static bool answer_dot(const fpm_rule_set *rules, const step *line, fpm_answer *right) {
    uint64_t elements[MAX_DOT_INPUTS];
    fpm_dot dot = operation_of(line->op)->array.dot;
    dot.rules = *rules;
    unpack_elements(&signature_of(line->op)->in, line->operand, elements);
    return fpm_apply_dot(&dot, elements, right, NULL);
}

bool answer_by_rules(const fpm_rule_set *rules, const step *line, answer *right) {
    const operation *entry = operation_of(line->op);
    start_outputs(right, line->op);
    if (entry->lanes)
        return answer_lanes(rules, line, right);
    if (entry->spec.form == FORM_BLOCK)
        return answer_block(rules, line, right);
    fpm_answer one = {0};
    const bool exists = (is_dot(entry->spec) ? answer_dot : answer_scalar)(rules, line, &one);
    start_answer(right, from_bits(one.value), one.status);
    return exists;
}

unsigned cost_of_miss(const fpm_rule_set *rules, const observation *one) {
    enum { ANY_MISS = 4, PARTS = 3 };
    step line;
    answer given, right;
    acceptance found;
    read_observation(one, &line, &given);
    if (!answer_by_rules(rules, &line, &right))
        return ANY_MISS + PARTS;
    accept_answer(one->judged, &line, &right, &given, &found);
    if (found.right)
        return 0;
    const fpm_format format = signature_of(line.op)->out.at->format;
    const wide sign = fpm_is_float(format) ? (wide)1 << (fpm_format_bits(format) - 1) : 0;
    const wide differing = found.given.value ^ right.value;
    return ANY_MISS + ((differing & sign) != 0) + ((differing & ~sign) != 0) +
           (found.given.status != right.status);
}

size_t count_misses(const evidence *known, const fpm_rule_set *rules, size_t count, size_t enough) {
    size_t missed = 0;
    for (size_t i = 0; i < count && missed < enough; i++)
        missed += cost_of_miss(rules, known->seen.at[i]) != 0;
    return missed;
}

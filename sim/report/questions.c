#include "report/questions.h"

#include <stdlib.h>

#include "operation/lanes.h"
#include "operation/model.h"
#include "operation/type.h"
#include "stimulus/generated.h"
#include "stimulus/random.h"
#include "support/array.h"
#include "support/interrupt.h"

enum { EVEN_SHARE = 1024, MOST_ASKED = 1 << 20, FIRST_SAMPLE = 192 };
enum { GENERATED_FOR_EACH = 25000, MOST_GENERATED = 150000, SORT_BITS = 20 };

/* Empties `steps`. A design that stops is asked nothing more. */
static void ask(questions *asking, batch *steps, size_t for_sample) {
    evidence *known = asking->known;
    problem why = {0};
    const outcome *checked = steps->count ? checker_run(asking->design, steps, &why) : NULL;
    for (size_t i = 0; checked && i < checked->steps_run; i++)
        if (checked->fate[i] == STEP_PASSED || checked->fate[i] == STEP_WRONG) {
            const step line = batch_step(steps, i);
            const answer given = answer_at(&checked->device, i);
            add_observation(&known->seen, known, &line, &given);
            if (i * for_sample % steps->count < for_sample)
                join_sample(known, known->seen.count - 1);
        }
    asking->allowance = why.status ? 0 : asking->allowance - steps->count;
    steps->count = 0;
}

static uint64_t mixed(uint64_t sort, uint64_t trait) {
    return (sort ^ sort >> 29 ^ trait) * 0x9E3779B97F4A7C15;
}

/* Scalar vectors of one sort meet the same rules: they have like operands, and like results by
 * either tininess. */
static size_t sort_of(const step *line, unsigned member, bool *has_nan) {
    uint64_t sort = mixed(0, member + 1);
    wide last_nan = 0;
    for (unsigned i = 0; i < operands_of(line->op); i++) {
        const value_type type = operand_type(line->op, i);
        if (!fpm_is_float(type.format))
            continue;
        const wide bits = line->operand[i], sign = (wide)1 << (fpm_format_bits(type.format) - 1);
        sort =
            mixed(sort, 4U * class_of(type, bits) + 2 * !(bits & sign) + !(~bits & box_of(type)));
        if (is_nan(type, bits)) {
            sort = mixed(sort, (bits & (sign - 1)) > last_nan);
            last_nan = bits & (sign - 1);
        }
    }
    *has_nan = last_nan;
    fpm_operation plain = operation_of(line->op)->model;
    plain.rules.flushes_operands = plain.rules.flushes_results = false;
    fpm_answer right = {.status = *has_nan ? 0 : FPM_UNDERFLOW};
    for (unsigned after = 0; after < 2 && right.status & FPM_UNDERFLOW; after++) {
        const value_type type = result_type(line->op);
        plain.rules.tiny_before_rounding = !after;
        fpm_apply(&plain, operands_for_model(line).at, &right);
        sort = mixed(mixed(sort, right.status + 256U * plain.round),
                     fpm_is_float(type.format) ? class_of(type, from_bits(right.value)) : 0);
    }
    return mixed(sort, 0) >> (64 - SORT_BITS);
}

static void offer_to_pool(questions *asking, uint8_t *kept, const step *line, uint64_t number) {
    const unsigned lanes = operation_of(line->op)->lanes;
    step lane;
    if (lanes)
        read_lane(line, (unsigned)(number % lanes), &lane);
    bool has_nan;
    uint8_t *count =
        &kept[sort_of(lanes ? &lane : line, member_of(asking->known, line->op), &has_nan)];
    if (*count >= (has_nan ? 1 : 3))
        return;
    ++*count;
    answer none;
    start_answer(&none, 0, 0);
    add_observation(&asking->pool, asking->known, line, &none);
}

static source *open_members(const evidence *known, uint64_t count) {
    stimulus_op *ops = allocate(known->contract->op_count * sizeof *ops);
    size_t op_count = 0;
    FOR_EACH(const checked_operation, one, known->contract->ops, known->contract->op_count)
        if (member_of(known, one->op) != NO_MEMBER)
            ops[op_count++] = (stimulus_op){one->op, one->skipped};
    source *vectors = open_design_stimulus(ops, op_count, count, 1, &(problem){0});
    if (vectors)
        leave_out_traffic(vectors);
    free(ops);
    return vectors;
}

/* Any rule of a dot product or a block shows in ordinary vectors, so they need no pool. */
questions open_questions(checker *design, evidence *known) {
    questions asking = {design, known, {0}, MOST_ASKED >> checker_device(design)->type->slowness};
    const bool is_array = operation_of(known->members[0])->spec.form != FORM_SCALAR;
    const size_t usual = is_array ? BATCH_VECTORS : EVEN_SHARE;
    const size_t share = usual < asking.allowance / 2 ? usual : asking.allowance / 2;
    const uint64_t enough = GENERATED_FOR_EACH * (known->member_count + 1);
    const uint64_t count = is_array                  ? BATCH_VECTORS
                           : enough < MOST_GENERATED ? enough
                                                     : MOST_GENERATED;
    source *vectors = open_members(known, count);
    if (!vectors)
        return asking;
    batch *made = allocate(sizeof *made), *steps = checker_spare_batch(design);
    uint8_t *kept = allocate((size_t)1 << SORT_BITS);
    uint64_t number = 0;
    steps->unit = UNIT_NONE;
    steps->count = 0;
    for (uint64_t index = 0; index * BATCH_VECTORS < count && !interrupted(); index++) {
        fill_batch(vectors, index, made);
        for (size_t i = 0; i < made->count; i++) {
            if (!is_vector(made->op[i]))
                continue;
            step line;
            read_step(made, i, &line);
            if (number++ * share % count < share)
                batch_add_words(steps, line.op, line.operand);
            if (!is_array)
                offer_to_pool(&asking, kept, &line, number);
        }
    }
    ask(&asking, steps, FIRST_SAMPLE);
    vectors->close(vectors);
    free(made);
    free(kept);

    /* So that a neighbour's few vectors are not all of the first sort that it changes. */
    random_state random = {0};
    for (size_t left = asking.pool.count; left > 1; left--) {
        observation **drawn = &asking.pool.at[random_below(&random, left)], *moved = *drawn;
        *drawn = asking.pool.at[left - 1];
        asking.pool.at[left - 1] = moved;
    }
    return asking;
}

void close_questions(questions *asking) {
    free_observations(&asking->pool);
}

static void predict(observation *one, const fpm_rule_set *rules) {
    step line;
    answer right;
    read_observation(one, &line, &right);
    answer_by_rules(rules, &line, &right);
    one->status = right.status;
    for (unsigned i = 0; i <= one->more_words; i++)
        one->words[signature_of(line.op)->words + i] = word_of(&right, i);
}

static void ask_about(questions *asking, const fpm_rule_set *neighbour, batch *steps) {
    enum { FOR_EACH_NEIGHBOUR = 16, FOR_EACH_MEMBER = 3 };
    const size_t members = asking->known->member_count;
    const size_t wanted = FOR_EACH_NEIGHBOUR / members + FOR_EACH_MEMBER;
    uint8_t *found = allocate(members);
    for (size_t i = 0; i < asking->pool.count && steps->count < asking->allowance; i++) {
        observation *one = asking->pool.at[i];
        if (found[one->member] == wanted || !cost_of_miss(neighbour, one))
            continue;
        found[one->member]++;
        if (!one->is_asked) {
            step line;
            answer predicted;
            read_observation(one, &line, &predicted);
            batch_add_words(steps, line.op, line.operand);
        }
        one->is_asked = true;
        if (steps->count == BATCH_VECTORS)
            ask(asking, steps, steps->count);
    }
    free(found);
}

void ask_about_neighbours(questions *asking, const rule_search *search, const fpm_rule_set *rules) {
    enum { FEW_VALUES = 8 };
    batch *steps = checker_spare_batch(asking->design);
    steps->count = 0;
    for (size_t i = 0; i < asking->pool.count; i++)
        predict(asking->pool.at[i], rules);
    for (size_t i = 0; i < FPM_RULE_COUNT && !interrupted(); i++) {
        const fpm_rule_row *rule = fpm_rule_row_at(i);
        const unsigned values = search->values[i], stride = values > FEW_VALUES ? values - 1 : 1;
        for (unsigned value = 0; value < values; value += stride) {
            fpm_rule_set neighbour = *rules;
            fpm_put_rule(&neighbour, rule, (uint8_t)value);
            if (value != fpm_get_rule(rules, rule))
                ask_about(asking, &neighbour, steps);
        }
    }
    ask(asking, steps, steps->count);
}

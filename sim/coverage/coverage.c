#include "coverage/coverage.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "coverage/group.h"
#include "operation/lanes.h"
#include "operation/model.h"
#include "stimulus/corners.h"
#include "stimulus/task.h"
#include "support/suggest.h"

static const bin_group *const groups[] = {
    &class_bins, &result_bins, &deciding_bit_bins, &rounding_bins, &lone_bit_bins, &nearness_bins,
    &carry_bins, &alignment_bins, &cancellation_bins, &gap_bins, &subnormal_operand_bins,
    &subnormal_result_bins, &range_end_bins, &crossed_bins, &encoding_bins, &table_bins,
    &place_bins, &step_bins, &count_bins, &magnitude_bins,
    /* Those of dot products and blocks. */
    &lane_class_bins, &special_pair_bins, &addend_bins, &depth_bins, &lone_term_bins,
    &dot_range_bins, &block_leader_bins, &block_scale_bins, &block_depth_bins};
enum { GROUPS = COUNT_OF(groups), SCALAR_GROUPS = 20 };

typedef struct {
    subject about;    /* the scalar operation, if this is a lane */
    uint32_t op;      /* as the run names it */
    int lane;         /* or NOT_A_LANE */
    size_t next_lane; /* its place, or 0 */
    atomic_int missed, missed_in[GROUPS];
} covered;

struct coverage {
    covered *ops;
    size_t count;
    size_t *places;            /* of each of the run's operations, or of its lane 0 */
    size_t starts[GROUPS + 1]; /* of each group among an operation's bins */
    atomic_uchar *states;      /* each a bin_state */
};

static size_t index_of(const coverage *bins, size_t place, size_t group, int bin) {
    return place * bins->starts[GROUPS] + bins->starts[group] + (size_t)bin;
}

static value_type without_integer_bit(value_type type) {
    const fpm_format implicit = fpm_implicit_format(type.format);
    return fpm_same_format(implicit, type.format)
               ? type
               : (value_type){implicit, fpm_format_bits(implicit), type.rules};
}

/* Holds the vector that `facts` point to, if that is not the one stored. */
typedef struct {
    step line;
    answer right;
} laid_out;

static facts plain_facts(const subject *of, const step *line, const answer *right, laid_out *room) {
    const operation_formats *formats = &of->formats;
    if (!formats->operand[0].odd && !formats->result.odd)
        return (facts){.line = line, .right = right};
    start_step(&room->line, line->op);
    room->right = answer_of(as_laid_out(&formats->result, right->value), right->status);
    for (unsigned i = 0; i < formats->operands; i++) {
        const layout *format = &formats->operand[i];
        wide *bits = &room->line.operand[i];
        *bits = as_laid_out(format, line->operand[i]);
        if (format->odd && ~*bits & formats->box[i])
            *bits = from_bits(fpm_default_nan_of(format->format, &of->operand[i].rules));
        if (*bits & format->odd)
            return (facts){.odd_line = line};
    }
    return (facts){.line = &room->line, .right = &room->right};
}

static void find_in_group(size_t group, const subject *of, const facts *known, hits *found) {
    if ((groups[group] == &encoding_bins) == (known->odd_line != NULL))
        groups[group]->find(of, known, found);
}

static facts facts_of(const subject *of, facts known) {
    if (known.odd_line)
        return known;
    known.worked = work_out(&of->formats, known.line);
    const exact result = known.worked.result;
    known.is_rounded = of->work.solve && known.worked.is_known && result.high;
    if (!known.is_rounded)
        return known;
    if (is_of(of, FPM_FAMILY_FUSED)) /* some forms negate the sum */
        known.worked.result.negative = known.right->value & of->formats.result.sign;
    known.kept_bits =
        least_of(result.power - least_quantum(&of->work.grid) + 1, of->work.precision);
    known.kept = shifted(result.high, known.kept_bits - 128);
    known.guard = digits_after(result, known.kept_bits) >> 127;
    known.sticky = has_ones_after(result, known.kept_bits + 1);
    return known;
}

static void admit(coverage *bins, size_t place, size_t group, int bin) {
    if (state_of_bin(bins, place, group, bin) != BIN_UNREACHABLE)
        return;
    bins->states[index_of(bins, place, group, bin)] = BIN_MISSED;
    bins->ops[place].missed++;
    bins->ops[place].missed_in[group]++;
}

static void admit_by_example(coverage *bins, size_t place, step line) {
    const subject *of = &bins->ops[place].about;
    const answer right = model_answer(line);
    laid_out room;
    const facts known = plain_facts(of, &line, &right, &room);
    if (of->skipped && is_skipped(of->skipped, &line, &right))
        return;
    for (size_t group = 0; group < SCALAR_GROUPS; group++) {
        hits found;
        found.count = 0;
        if (!groups[group]->can_reach)
            find_in_group(group, of, &known, &found);
        for (size_t i = 0; i < found.count; i++)
            admit(bins, place, group, found.bins[i]);
    }
}

static void admit_reachable(coverage *bins, size_t place, size_t first, size_t end) {
    const subject *of = &bins->ops[place].about;
    for (size_t group = first; group < end; group++)
        for (int bin = 0; groups[group]->can_reach && bin < groups[group]->size; bin++)
            if (groups[group]->can_reach(of, bin))
                admit(bins, place, group, bin);
}

static void admit_bins(coverage *bins, size_t place) {
    const subject *of = &bins->ops[place].about;
    admit_reachable(bins, place, 0, SCALAR_GROUPS);
    corner_list specials = {.operands = of->formats.operands};
    add_class_corners(&specials, &of->formats);
    for (size_t i = 0; i < specials.count; i++) {
        step line = {.op = of->op};
        put_corner(&specials, i, &of->formats, line.operand);
        admit_by_example(bins, place, line);
    }
    free(specials.values);
}

/* 0 unless it has lanes, and they have bins. */
static unsigned lanes_of(uint32_t op) {
    const operation *pattern = operation_of(pattern_of(op));
    return pattern->lanes && operation_of(pattern->base)->has_name ? pattern->lanes : 0;
}

static void add_place(coverage *bins, stimulus_op named) {
    const size_t place = bins->count++;
    const uint32_t pattern = pattern_of(named.op),
                   op = lanes_of(pattern) ? operation_of(pattern)->base : pattern;
    subject *of = &bins->ops[place].about;
    bins->ops[place].op = named.op;
    bins->ops[place].lane = op == pattern ? NOT_A_LANE : 0;
    *of = (subject){op, named.skipped, formats_of(op),
                    .result = without_integer_bit(result_type(op))};
    if (operation_of(op)->spec.form != FORM_SCALAR) {
        find_array_formats(&of->array, op);
        admit_reachable(bins, place, SCALAR_GROUPS, GROUPS);
    }
    if (of->formats.own) /* the bins are those of the model's families */
        return;
    const operation_formats rounded =
        of->formats.unused_bits ? shortened(&of->formats) : of->formats;
    of->work = task_of(&rounded);
    of->work.formats = &of->formats;
    for (unsigned i = 0; i < of->formats.operands; i++)
        of->operand[i] = without_integer_bit(operand_type(op, i));
    admit_bins(bins, place);
}

static void add_next_lane(coverage *bins, size_t before) {
    const size_t place = bins->count++;
    memcpy(&bins->ops[place], &bins->ops[before], sizeof *bins->ops);
    memcpy(bins->states + index_of(bins, place, 0, 0), bins->states + index_of(bins, before, 0, 0),
           bins->starts[SCALAR_GROUPS]);
    bins->ops[place].lane++;
    bins->ops[before].next_lane = place;
}

/* The modes of one lane stand side by side, as a report has them in one row. */
coverage *open_coverage(const stimulus_op *ops, size_t count) {
    coverage *bins = allocate(sizeof *bins);
    for (size_t group = 0; group < GROUPS; group++)
        bins->starts[group + 1] = bins->starts[group] + (size_t)groups[group]->size;
    size_t places = count;
    for (size_t i = 0; i < count; i++)
        places += lanes_of(ops[i].op) ? lanes_of(ops[i].op) - 1 : 0;
    bins->ops = allocate(places * sizeof *bins->ops);
    bins->states = allocate(places * bins->starts[GROUPS]);
    bins->places = allocate(count * sizeof *bins->places);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (;
             end < count && with_round(ops[end].op, FPM_RNE) == with_round(ops[first].op, FPM_RNE);
             end++) {
            bins->places[end] = bins->count;
            add_place(bins, ops[end]);
        }
        for (size_t left = lanes_of(ops[first].op) * (end - first); left > end - first; left--)
            add_next_lane(bins, bins->count - (end - first));
    }
    return bins;
}

void close_coverage(coverage *bins) {
    if (!bins)
        return;
    free(bins->ops);
    free(bins->states);
    free(bins->places);
    free(bins);
}

static void list_bin(bin_list *list, size_t index) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? 2 * list->capacity : 64;
        list->bins = reallocarray(list->bins, list->capacity, sizeof *list->bins);
        if (!list->bins)
            abort();
    }
    list->bins[list->count++] = (uint32_t)index;
}

bool has_missed_bins(const coverage *bins, size_t op_index) {
    size_t place = bins->places[op_index];
    while (!bins->ops[place].missed && bins->ops[place].next_lane)
        place = bins->ops[place].next_lane;
    return bins->ops[place].missed;
}

static void find_in_place(const coverage *bins, size_t place, const step *line, const answer *right,
                          bin_list *found) {
    const covered *op = &bins->ops[place];
    if (!op->missed)
        return;
    array_facts array;
    laid_out room;
    const facts known =
        op->about.array.terms
            ? (facts){.line = line,
                      .right = right,
                      .array = find_array_facts(&array, &op->about.array, line, right)}
            : facts_of(&op->about, plain_facts(&op->about, line, right, &room));
    for (size_t group = 0; group < GROUPS; group++) {
        hits in;
        in.count = 0;
        if (op->missed_in[group])
            find_in_group(group, &op->about, &known, &in);
        for (size_t i = 0; i < in.count; i++)
            if (in.bins[i] < groups[group]->size &&
                state_of_bin(bins, place, group, in.bins[i]) == BIN_MISSED)
                list_bin(found, index_of(bins, place, group, in.bins[i]));
    }
}

void find_missed_bins(const coverage *bins, size_t op_index, const step *line, const answer *right,
                      bin_list *found) {
    size_t place = bins->places[op_index];
    if (bins->ops[place].lane == NOT_A_LANE) {
        find_in_place(bins, place, line, right, found);
        return;
    }
    do {
        if (!bins->ops[place].missed)
            continue;
        step scalar;
        answer alone;
        read_lane(line, (unsigned)bins->ops[place].lane, &scalar);
        ask_model(&scalar, &alone);
        find_in_place(bins, place, &scalar, &alone, found);
    } while ((place = bins->ops[place].next_lane) != 0);
}

void mark_bins(coverage *bins, bin_list *found) {
    for (const uint32_t *index = found->bins; found->count; found->count--, index++) {
        if (bins->states[*index] != BIN_MISSED)
            continue;
        bins->states[*index] = BIN_REACHED;
        covered *op = &bins->ops[*index / bins->starts[GROUPS]];
        size_t group = 0;
        while (bins->starts[group + 1] <= *index % bins->starts[GROUPS])
            group++;
        op->missed--;
        op->missed_in[group]--;
    }
    free(found->bins);
    *found = (bin_list){0};
}

size_t covered_op_count(const coverage *bins) {
    return bins->count;
}

uint32_t covered_op(const coverage *bins, size_t place) {
    return bins->ops[place].op;
}

int covered_lane(const coverage *bins, size_t place) {
    return bins->ops[place].lane;
}

const char *group_name(size_t group) {
    return group < GROUPS ? groups[group]->name : NULL;
}

int group_size(size_t group) {
    return groups[group]->size;
}

bin_state state_of_bin(const coverage *bins, size_t place, size_t group, int bin) {
    return (bin_state)bins->states[index_of(bins, place, group, bin)];
}

text spell_bin(const coverage *bins, size_t place, size_t group, int bin) {
    text out = {0};
    groups[group]->spell(&out, &bins->ops[place].about, bin);
    return out;
}

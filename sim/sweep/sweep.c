#include "sweep/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "apu/parse.h"
#include "operation/value.h"
#include "support/simd.h"
#include "support/suggest.h"
#include "support/words.h"
#include "sweep/progression.h"
#include "vector/fields.h"
#include "vector/parse_operation.h"
#include "vector/print.h"

static const uint64_t most_vectors = 1000000000000000000;

static unsigned operand_count(uint32_t op) {
    if (is_vector(op))
        return operands_of(op);
    const fpm_am9511_command *command = fpm_am9511_find_command(apu_opcode(op));
    return command ? command->operand_count : 0;
}

static unsigned element_count(uint32_t op, unsigned operand) {
    return is_vector(op) ? signature_of(op)->in.at[operand].count : 1;
}

static bool has_arrays(uint32_t op) {
    for (unsigned i = 0; i < operand_count(op); i++)
        if (element_count(op, i) > 1)
            return true;
    return false;
}

/* Bits that are no number run in the order of an unsigned integer. */
static value_type swept_type(uint32_t op, unsigned operand) {
    if (!is_vector(op))
        return apu_value_type(apu_operand_format(apu_opcode(op)));
    value_type type = operand_type(op, operand);
    if (type.format.encoding == FPM_ENCODING_NONE)
        type.format = (fpm_format){FPM_ENCODING_UNSIGNED, 0, (uint8_t)type.bits};
    return type;
}

static bool take_sweep_operation(word_list *words, dialect spoken, sweep *job, problem *why) {
    static const char *const apu[] = {"apu"};
    if (!peek_word(words) || find_name(peek_word(words), apu, 1) < 0)
        return take_whole_operation(words, spoken, &job->op, why);
    words->next++;
    uint8_t opcode;
    const char *name = take_word(words, "a command", why);
    if (!name || !parse_apu_command(name, &opcode, why))
        return false;
    job->op = op_of(STEP_APU) | opcode;
    return operand_count(job->op) || bad_input(why, "apu %s has no operand to sweep", name);
}

/* An operand that has limits has few values within them. */
static bool check_range(uint32_t op, unsigned index, const range *values, problem *why) {
    enum { ENOUGH = 256 };
    for (uint64_t i = 0; i < values->count && i < ENOUGH; i++)
        if (!check_operand(op, index, range_at(values, i), why))
            return false;
    return true;
}

/* Takes out each `by value` that print_sweep() puts after a range. Gives a bit for each such range.
 */
static unsigned take_orders(word_list *words) {
    unsigned by_value = 0;
    for (size_t at = words->next + 1; at + 2 <= words->arrow; at++) {
        const char **pair = &words->word[at];
        if (strcmp(pair[0], "by") != 0 || strcmp(pair[1], "value") != 0)
            continue;
        by_value |= 1U << (at - 1 - words->next);
        words->count -= 2;
        words->arrow -= 2;
        memmove(pair, pair + 2, (words->count - at) * sizeof *pair);
    }
    return by_value;
}

static bool add_range(sweep *job, unsigned operand, const char *word, bool by_value, problem *why) {
    if (job->range_count == MAX_RANGES)
        return bad_input(
            why, "a sweep is limited to %d ranges; write VALUE*N for N elements that are alike",
            MAX_RANGES);
    job->repeats[job->range_count] = 1;
    range *added = &job->ranges[job->range_count++];
    if (!parse_range(word, swept_type(job->op, operand), by_value, added, why) ||
        (is_vector(job->op) && !check_range(job->op, operand, added, why)))
        return false;
    if (added->count > most_vectors / job->count)
        return bad_input(why, "a sweep is limited to 10^18 vectors; narrow a range, or give "
                              "it a /STEP");
    job->count *= added->count;
    return true;
}

/* Takes `*N` off the end of the word. */
static bool take_repeats(char *word, uint64_t *count, problem *why) {
    char *star = strchr(word, '*');
    *count = 1;
    if (!star)
        return true;
    *star = '\0';
    return parse_count(star + 1, "the count after *", 1, MAX_ELEMENTS, count, why);
}

/* `by value` can follow only a whole word, and a sweep's spelling must be read back as it was. */
static bool add_element_range(sweep *job, unsigned operand, const char *word, bool may_join,
                              problem *why) {
    if (!add_range(job, operand, word, false, why))
        return false;
    const range *added = &job->ranges[job->range_count - 1];
    if (added->by_value)
        return bad_input(why, "in an array, write the range %.60s as bit patterns", word);
    if (may_join && added->count == 1 && added[-1].count == 1 && added->first == added[-1].first)
        job->repeats[--job->range_count - 1]++;
    return true;
}

static bool add_array(sweep *job, unsigned operand, const char *word, problem *why) {
    char *copy = require_memory(strdup(word)), *rest = copy;
    size_t elements = 0;
    bool is_read = true;
    for (char *part; is_read && (part = strsep(&rest, ",")) != NULL;) {
        uint64_t count;
        is_read = take_repeats(part, &count, why);
        for (; is_read && count; count--, elements++)
            is_read = elements >= element_count(job->op, operand) ||
                      add_element_range(job, operand, part, elements, why);
    }
    free(copy);
    return is_read && has_elements(&signature_of(job->op)->in.at[operand], elements, why);
}

bool parse_sweep(char *line, dialect spoken, sweep *parsed, problem *why) {
    word_list words;
    *parsed = (sweep){.count = 1};
    if (!split_words(line, &words, why) || !take_sweep_operation(&words, spoken, parsed, why))
        return false;
    const uint32_t op = parsed->op;
    const unsigned by_value = take_orders(&words), operands = operand_count(op);
    if (words.arrow - words.next != operands)
        return bad_input(why,
                         "%s takes %u operand%s, not %zu; write each as all, LO..HI, LO..HI/STEP "
                         "or one value",
                         print_operation(op).chars, operands, operands == 1 ? "" : "s",
                         words.arrow - words.next);
    for (unsigned i = 0; i < operands; i++) {
        const char *word = words.word[words.next++];
        if (!(element_count(op, i) > 1 ? add_array(parsed, i, word, why)
                                       : add_range(parsed, i, word, by_value >> i & 1, why)))
            return false;
    }
    return take_end(&words, why);
}

sweep sweep_of_every_input(uint32_t op) {
    sweep all = {.op = op, .count = 1ULL << signature_of(op)->in.bits};
    for (unsigned i = 0; i < operands_of(op); i++)
        for (unsigned left = element_count(op, i); left; left--) {
            const value_type type = swept_type(op, i);
            all.repeats[all.range_count] = 1;
            all.ranges[all.range_count++] =
                (range){.type = type, .stride = 1, .count = 1ULL << type.bits};
        }
    return all;
}

text print_sweep(const sweep *job) {
    text out = print_operation(job->op);
    const range *next = job->ranges;
    for (unsigned i = 0; i < operand_count(job->op); i++)
        for (unsigned element = 0; element < element_count(job->op, i); next++) {
            const size_t joint = out.length;
            const unsigned repeats = job->repeats[next - job->ranges];
            add_range_text(&out, next);
            out.chars[joint] = element ? ',' : ' ';
            if (repeats > 1)
                text_addf(&out, "*%u", repeats);
            element += repeats;
        }

    return out;
}

typedef struct {
    source base;
    sweep job;
    uint64_t offset;
} sweeper;

EACH_SIMD_WIDTH static void fill_evenly(uint64_t *values, size_t count, uint64_t first,
                                        uint64_t stride) {
    for (size_t i = 0; i < count; i++, first += stride)
        values[i] = first;
}

/* The operand moves on once in `period` vectors, and wraps at the end of its range. `high` is NULL
 * for narrow operands. */
static void fill_operand(uint64_t *low, uint64_t *high, size_t count, const range *operand,
                         uint64_t period, uint64_t number) {
    const bool stands_still = period > 1 || operand->count == 1;
    for (size_t done = 0, run; done < count; done += run, number += run) {
        const uint64_t index = number / period % operand->count;
        const uint64_t left = operand->count == 1         ? count
                              : period > 1                ? period - number % period
                              : operand->by_value || high ? 1
                                                          : operand->count - index;
        const wide value = range_at(operand, index);
        run = left < count - done ? (size_t)left : count - done;
        fill_evenly(low + done, run, (uint64_t)value, stands_still ? 0 : (uint64_t)operand->stride);
        if (high)
            fill_evenly(high + done, run, high_half(value), 0);
    }
}

static void pack_apu_operands(const sweep *job, size_t count, batch *steps) {
    for (size_t i = 0; i < count; i++) {
        step line;
        start_step(&line, job->op);
        for (unsigned operand = 0; operand < job->range_count; operand++)
            apu_add_operand(&line, (uint32_t)steps->low[operand][i], job->ranges->type.bits / 8);
        batch_add_words(steps, line.op, line.operand);
    }
}

/* Elements share a word, so these are made a vector at a time. */
static void fill_arrays(const sweep *job, uint64_t first, size_t count, batch *steps) {
    for (uint64_t number = first; number < first + count; number++) {
        step line;
        sweep_vector(job, number, &line);
        batch_add_words(steps, line.op, line.operand);
    }
}

EACH_SIMD_WIDTH static void fill(const source *vectors, uint64_t first, size_t count,
                                 batch *steps) {
    const sweeper *make = (const sweeper *)vectors;
    const sweep *job = &make->job;
    if (has_arrays(job->op)) {
        fill_arrays(job, make->offset + first, count, steps);
        return;
    }
    const bool is_wide = is_vector(job->op) && has_wide_operands(job->op);
    uint64_t period = 1;
    for (unsigned i = job->range_count; i-- > 0; period *= job->ranges[i].count)
        fill_operand(steps->low[i], is_wide ? steps->high[i] : NULL, count, &job->ranges[i], period,
                     make->offset + first);
    if (job->range_count == 1)
        fill_evenly(steps->low[1], count, 0, 0);
    if (vectors->unit == UNIT_APU) {
        pack_apu_operands(job, count, steps);
        return;
    }
    for (size_t i = 0; i < count; i++)
        steps->op[i] = job->op;
    steps->count = count;
}

static void plan(const source *vectors, const bench_shape *shape, uint64_t first, uint32_t most,
                 block *made) {
    const sweeper *make = (const sweeper *)vectors;
    plan_progression(&make->job, shape, make->offset + first, most, made);
}

static void close_sweep(source *vectors) {
    free(vectors);
}

source *open_sweep(const sweep *job, unit which, uint64_t first, uint64_t count) {
    sweeper *make = allocate(sizeof *make);
    *make = (sweeper){{.unit = which,
                       .count = count,
                       .fill = fill,
                       .close = close_sweep,
                       .plan = is_vector(job->op) ? plan : NULL},
                      *job,
                      first};
    return &make->base;
}

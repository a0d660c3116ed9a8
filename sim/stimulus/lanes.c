#include "stimulus/lanes.h"

#include "operation/lanes.h"
#include "operation/model.h"
#include "stimulus/patterns.h"
#include "stimulus/skip.h"

enum { MOST_QUIET = 512, MOST_IDLE = 32, TRIES = 16384 };

typedef struct {
    wide operands[NEAR_WORDS];
    unsigned classes; /* as --skip has them */
} quiet_lane;

/* The idle ones have a zero. A design may finish those early. */
struct quiet_lanes {
    quiet_lane at[MOST_IDLE + MOST_QUIET];
    unsigned idle, count;
};

/* Numbers of few digits, near 1, seldom need rounding. */
static wide simple_value(value_type type, random_state *random) {
    const layout format = layout_of(type.format);
    if (one_in(random, 16) || !rounds_between(&format, &format))
        return box_of(type);
    const int length =
        random_from(random, 1, one_in(random, 2) ? 3 : format.fraction_bits + !format.is_integer);
    const int quantum = format.is_integer   ? 0
                        : one_in(random, 2) ? 0
                                            : random_from(random, -length - 2, 2);
    const wide digits = random_digits(random, length);
    return box_of(type) | as_stored(&format, encode(&format, one_in(random, 2), digits, quantum));
}

static bool is_listed(const quiet_lane *list, unsigned count, const wide *operands) {
    while (count && memcmp(list[count - 1].operands, operands, sizeof list->operands) != 0)
        count--;
    return count;
}

quiet_lanes *find_quiet_lanes(uint32_t scalar, random_state *random) {
    quiet_lanes *quiet = allocate(sizeof *quiet);
    quiet_lane *busy = quiet->at + MOST_IDLE;
    unsigned busy_count = 0;
    for (int tried = 0; tried < TRIES && busy_count < MOST_QUIET; tried++) {
        step line;
        answer right;
        bool is_idle = false;
        start_step(&line, scalar);
        for (unsigned i = 0; i < operands_of(scalar); i++) {
            line.operand[i] = simple_value(operand_type(scalar, i), random);
            is_idle |= line.operand[i] == box_of(operand_type(scalar, i));
        }
        ask_model(&line, &right);
        quiet_lane *list = is_idle ? quiet->at : busy;
        unsigned *count = is_idle ? &quiet->idle : &busy_count;
        if (right.status || (is_idle && *count == MOST_IDLE) ||
            is_listed(list, *count, line.operand))
            continue;
        memcpy(list[*count].operands, line.operand, sizeof list->operands);
        list[(*count)++].classes = classes_of(&line, &right);
    }
    memmove(quiet->at + quiet->idle, busy, busy_count * sizeof *busy);
    quiet->count = quiet->idle + busy_count;
    return quiet;
}

typedef struct {
    const quiet_lanes *quiet;
    case_stream *hard;
    unsigned skipped;
    random_state *random;
} lane_maker;

/* Some operations have next to none, or only those that are skipped. */
static const wide *quiet_operands(const lane_maker *make, unsigned among) {
    enum { FEW = 8 };
    for (int tried = 0; among && tried < FEW; tried++) {
        const quiet_lane *one = &make->quiet->at[random_below(make->random, among)];
        if (!(one->classes & make->skipped))
            return one->operands;
    }
    return next_case(make->hard);
}

static void fill_lanes(const lane_maker *make, step *line, unsigned lanes) {
    enum { ALL_HARD = 5, TWO_HARD = 7, AMONG_IDLE = 8, NEARLY_ALIKE = 9, STYLES = 16 };
    random_state *random = make->random;
    const unsigned style = random_below(random, STYLES);
    const bool is_among_idle = style >= TWO_HARD && style < AMONG_IDLE && make->quiet->idle;
    const unsigned among = is_among_idle ? make->quiet->idle : make->quiet->count;
    const wide *same = style >= AMONG_IDLE && style < NEARLY_ALIKE ? next_case(make->hard) : NULL;
    for (unsigned lane = 0; lane < lanes; lane++)
        write_lane(line, lane,
                   same               ? same
                   : style < ALL_HARD ? next_case(make->hard)
                                      : quiet_operands(make, among));
    for (int left = style < ALL_HARD   ? 0
                    : style < TWO_HARD ? 2
                                       : !same || one_in(random, 2);
         left; left--) {
        const unsigned lane = random_below(random, lanes);
        write_lane(line, lane, next_case(make->hard));
    }
}

void add_lanes(batch *steps, uint32_t op, const quiet_lanes *quiet, case_stream *hard,
               unsigned skipped, size_t count, random_state *random) {
    const lane_maker make = {quiet, hard, skipped, random};
    for (; count; count--) {
        step line;
        start_vector(&line, op);
        fill_lanes(&make, &line, operation_of(op)->lanes);
        batch_add_words(steps, op, line.operand);
    }
}

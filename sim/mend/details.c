#include "mend/details.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "operation/type.h"
#include "stimulus/random.h"

void choose_taps(trial *work) {
    for (;;) {
        size_t best = 0, most = 0;
        for (size_t at = 0; at < work->tap_count; at++) {
            size_t count = 0;
            FOR_EACH_FINDING(one, work)
            count += !one->read && one->taps >> at & 1;
            best = count > most ? at : best;
            most = count > most ? count : most;
        }
        if (!most)
            return;
        FOR_EACH_FINDING(one, work)
        if (!one->read && one->taps >> best & 1) {
            one->read = &work->taps[best];
            one->taps = 1ULL << best;
        }
    }
}

/* The clock of the answer, or NEVER. */
static int ask(trial *work, const finding *one, const setting *chosen, const wide *data) {
    return offer(&work->bench, chosen, data)
               ? clock_of(&work->bench, one->read->strobe, one->read->delay)
               : NEVER;
}

static bool holds_answer(trial *work, const finding *one, const setting *chosen) {
    return ask(work, one, chosen, one->list->data[0]) == NEVER ||
           seen_on(&work->bench, one->read->strobe, work->bench.last);
}

void release_answers(trial *work) {
    const finding *first = work->found;
    FOR_EACH_PIN(input, work->bench.pins) {
        const size_t place = place_of(&work->bench, input);
        setting raised = first->chosen;
        raised.of[place] = 1;
        if (!first->read->strobe || input->width != 1 || !is_selector(work, input) ||
            !holds_answer(work, first, &first->chosen) || holds_answer(work, first, &raised) ||
            !still_does(work, first, &raised, true))
            continue;
        work->base.of[place] = 1;
        FOR_EACH_FINDING(one, work)
        one->chosen.of[place] = 1;
    }
}

/* ---- Modes */

typedef struct {
    wide data[MAX_DATA_PINS], right[FPM_ROUND_COUNT];
} mode_vector;

enum { MODE_PAIRS = FPM_ROUND_COUNT * (FPM_ROUND_COUNT - 1) / 2 };

typedef struct {
    mode_vector at[MODE_PAIRS];
    unsigned count, pairs; /* of modes that they tell apart */
} mode_vectors;

/* Short fractions make ties. */
static mode_vectors tell_modes_apart(const finding *one) {
    enum { DRAWS = 1000, SPREAD = 3 };
    random_state random = {1};
    mode_vectors kept = {0};
    for (unsigned draw = 0, told = 0; draw < DRAWS && kept.pairs < MODE_PAIRS; draw++) {
        mode_vector *next = &kept.at[kept.count];
        for (unsigned i = 0; i < MAX_DATA_PINS; i++) {
            next->data[i] = one->list->data[random_below(&random, USUAL_VECTORS)][i];
            next->data[i] ^= random_wide(&random, (int)one->list->bits / 2);
        }
        const int zeros = random_from(&random, 0, (int)one->list->bits - SPREAD);
        for (unsigned i = 0; i < MAX_DATA_PINS; i++)
            next->data[i] &= ~low_ones((unsigned)zeros);
        unsigned now = told, pair = 0, flags = 0;
        for (fpm_round mode = 0; mode < FPM_ROUND_COUNT; mode++) {
            const answer right = answer_for(one->what, mode, next->data);
            next->right[mode] = right.value;
            flags |= right.status;
            for (fpm_round other = 0; other < mode; other++)
                now |= (unsigned)(right.value != next->right[other]) << pair++;
        }
        if (now == told || flags != FPM_INEXACT)
            continue;
        told = now;
        kept.count++;
        kept.pairs = (unsigned)__builtin_popcount(told);
    }
    return kept;
}

static unsigned modes_under(trial *work, const finding *one, const mode_vectors *vectors,
                            const setting *chosen) {
    unsigned modes = (1U << FPM_ROUND_COUNT) - 1;
    FOR_EACH(const mode_vector, vector, vectors->at, vectors->count) {
        const int clock = ask(work, one, chosen, vector->data);
        for (unsigned mode = 0; mode < FPM_ROUND_COUNT; mode++)
            if (clock == NEVER || !shows_answer(one->what, vector->right[mode],
                                                seen_on(&work->bench, one->read->result, clock)))
                modes &= ~(1U << mode);
    }
    return modes;
}

/* Where two modes look alike, a code goes to the one that it has in RISC-V, or else the first. */
static mode_codes codes_of(trial *work, const finding *one, const mode_vectors *vectors,
                           pin *port) {
    mode_codes found = {.port = port};
    setting chosen = one->chosen;
    for (unsigned code = 0; code < 1U << port->width; code++) {
        chosen.of[place_of(&work->bench, port)] = code;
        const unsigned modes = modes_under(work, one, vectors, &chosen) & ~found.modes;
        if (!modes || !still_does(work, one, &chosen, true))
            continue;
        const unsigned mode = modes >> code & 1 ? code : (unsigned)__builtin_ctz(modes);
        found.modes |= 1U << mode;
        found.code[mode] = code;
    }
    return found;
}

/* A conversion may always truncate. */
static bool follows(trial *work, const finding *one, const mode_codes *codes) {
    const mode_vectors vectors = tell_modes_apart(one);
    setting chosen = one->chosen;
    for (unsigned mode = 0; mode < FPM_ROUND_COUNT; mode++) {
        chosen.of[place_of(&work->bench, codes->port)] = codes->code[mode];
        if (codes->modes >> mode & 1 && !(modes_under(work, one, &vectors, &chosen) & one->modes))
            return true;
    }
    return vectors.pairs < MODE_PAIRS / 2;
}

mode_codes find_modes(trial *work) {
    enum { WIDEST_MODE = 4 };
    const finding *clearest = NULL;
    mode_vectors its = {0};
    FOR_EACH_FINDING(one, work) {
        if (!takes_a_mode(one->what->op))
            continue;
        const mode_vectors vectors = tell_modes_apart(one);
        const unsigned modes = modes_under(work, one, &vectors, &one->chosen);
        one->modes = modes ? modes : one->modes;
        one->modes &= -one->modes;
        if (vectors.pairs > its.pairs) {
            clearest = one;
            its = vectors;
        }
    }
    mode_codes best = {0};
    FOR_EACH_PIN(port, work->bench.pins) {
        if (!clearest || !is_selector(work, port) || port->width > WIDEST_MODE)
            continue;
        const mode_codes found = codes_of(work, clearest, &its, port);
        if (found.modes & (found.modes - 1) &&
            __builtin_popcount(found.modes) > __builtin_popcount(best.modes))
            best = found;
    }
    FOR_EACH_FINDING(one, work)
    one->follows_port = best.port && takes_a_mode(one->what->op) && follows(work, one, &best);
    return best;
}

/* ---- Flags */

enum { WIDEST_STATUS = 16, DELAYS = 2 };

typedef struct {
    unsigned raised[EXCEPTION_COUNT];
    unsigned differ[DELAYS][MAX_PINS][WIDEST_STATUS][EXCEPTION_COUNT];
} flag_tally;

static bool may_hold_flags(const trial *work, const pin *one) {
    return !one->port->is_input && one->width <= WIDEST_STATUS &&
           (one->part == NO_ROLE || one->part == ROLE_FLAGS || is_single_flag(one->part)) &&
           work->bench.place[place_of(&work->bench, one)].bits;
}

static void tally_flags(trial *work, const finding *one, const wide *data, flag_tally *tally) {
    const rig *bench = &work->bench;
    if (ask(work, one, &one->chosen, data) == NEVER)
        return;
    const unsigned right = answer_for(one->what, __builtin_ctz(one->modes), data).status;
    for (unsigned flag = 0; flag < EXCEPTION_COUNT; flag++) {
        tally->raised[flag] += right >> flag & 1;
        for (int delay = 0; delay < DELAYS; delay++) {
            const int clock = clock_of(bench, one->read->strobe, delay);
            FOR_EACH_PIN(port, bench->pins)
            for (unsigned bit = 0; may_hold_flags(work, port) && bit < port->width; bit++)
                tally->differ[delay][place_of(bench, port)][bit][flag] +=
                    clock == NEVER || (seen_on(bench, port, clock) >> bit ^ right >> flag) & 1;
        }
    }
}

/* A design may have its own rule for a few cases, or a fault. */
static unsigned place_flags(const trial *work, const flag_tally *tally, flag_places *found) {
    enum { RAISED_FOR_EACH_DIFFERENCE = 3 };
    unsigned cost = 0;
    for (unsigned flag = 0; flag < EXCEPTION_COUNT; flag++) {
        unsigned least =
            (tally->raised[flag] + RAISED_FOR_EACH_DIFFERENCE - 1) / RAISED_FOR_EACH_DIFFERENCE;
        found->raised |= (unsigned)(least > 0) << flag;
        FOR_EACH_PIN(port, work->bench.pins)
        for (unsigned bit = 0; may_hold_flags(work, port) && bit < port->width; bit++) {
            const unsigned differ =
                tally->differ[found->delay][place_of(&work->bench, port)][bit][flag];
            if (differ >= least)
                continue;
            least = differ;
            found->port[flag] = port;
            found->bit[flag] = bit;
        }
        cost += least;
    }
    return cost;
}

flag_places find_flags(trial *work) {
    enum { MOST_OPERATIONS = 12, VALUES = 8 };
    flag_tally *tally = allocate(sizeof *tally);
    unsigned tried = 0;
    FOR_EACH_FINDING(one, work) {
        if (tried == MOST_OPERATIONS || (tried && !takes_a_mode(one->what->op)))
            continue;
        tried++;
        const fpm_format format =
            operand_type(operation_named("%s_add", one->list->format), 0).format;
        const wide above = ~low_ones(one->list->bits);
        const wide values[VALUES] = {
            number_near(one->list, DBL_MAX),
            above | from_bits(fpm_join(format, (fpm_fields){false, 1, {1, 0}})),
            above,
            number_near(one->list, INFINITY),
            number_near(one->list, -INFINITY),
            number_near(one->list, 1),
            one->list->data[0][0],
            one->list->data[0][1]};
        for (unsigned i = 0; i < VALUES * VALUES; i++) {
            wide data[MAX_DATA_PINS] = {above, above, above, above};
            for (unsigned operand = 0; operand < operands_of(one->what->op) && operand < 2;
                 operand++)
                data[one->what->source[operand]] = values[operand ? i / VALUES : i % VALUES];
            tally_flags(work, one, data, tally);
        }
    }
    const int usual = work->found->read->delay;
    flag_places with_result = {.delay = usual}, apart = {.delay = !usual};
    const bool is_apart = place_flags(work, tally, &apart) < place_flags(work, tally, &with_result);
    free(tally);
    return is_apart ? apart : with_result;
}

bool has_ieee_e5m2(trial *work, const flag_places *flags) {
    enum { SIGNALING = 0x7D, IEEE_DEFAULT = 0x7E, RISCV_DEFAULT = 0x7F, INVALID_PLACE = 4 };
    const fpm_format e5m2 = fpm_format_named("e5m2");
    const rig *bench = &work->bench;
    FOR_EACH_FINDING(one, work) {
        const bool takes_one = fpm_same_format(operand_type(one->what->op, 0).format, e5m2);
        const wide nan = takes_one ? ~low_ones(8) | SIGNALING : number_near(one->list, NAN);
        const wide data[MAX_DATA_PINS] = {nan, nan, nan, nan};
        const answer right = answer_for(one->what, FPM_RNE, data);
        const int clock = ask(work, one, &one->chosen, data);
        if (clock == NEVER)
            continue;
        if (fpm_same_format(result_type(one->what->op).format, e5m2) &&
            right.value == RISCV_DEFAULT &&
            shows_answer(one->what, IEEE_DEFAULT, seen_on(bench, one->read->result, clock)))
            return true;
        const int flag_clock = clock_of(bench, one->read->strobe, flags->delay);
        if (takes_one && !(right.status & FPM_INVALID) && flags->port[INVALID_PLACE] &&
            flag_clock != NEVER &&
            seen_on(bench, flags->port[INVALID_PLACE], flag_clock) >> flags->bit[INVALID_PLACE] & 1)
            return true;
    }
    return false;
}

/* ---- Tags and timing */

static bool comes_back(trial *work, const finding *one, const pin *in, const pin *out) {
    static const uint32_t patterns[] = {0x5555, 0xAAAA, 0xFFFF, 0};
    setting chosen = one->chosen;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const uint32_t tag = patterns[i] & (uint32_t)low_ones(in->width);
        chosen.of[place_of(&work->bench, in)] = tag;
        if (ask(work, one, &chosen, one->list->data[0]) == NEVER ||
            seen_on(&work->bench, out, clock_of(&work->bench, one->read->strobe, 0)) != tag)
            return false;
    }
    return still_does(work, one, &chosen, true);
}

bool find_tag(trial *work, const finding *one, pin **in, pin **out) {
    FOR_EACH_PIN(input, work->bench.pins)
    FOR_EACH_PIN(output, work->bench.pins) {
        const bool may_be_tag =
            input->part == ROLE_TAG || (input->part == NO_ROLE && input->width > 1);
        if (!input->port->is_input || output->port->is_input || !may_be_tag ||
            input->width > MAX_TAG_BITS || output->width < input->width ||
            output->width > MAX_TAG_BITS || work->bench.is_data[place_of(&work->bench, input)] ||
            !comes_back(work, one, input, output))
            continue;
        *in = input;
        *out = output;
        return true;
    }
    return false;
}

int find_latency(trial *work, const finding *one) {
    int latency = 0;
    for (unsigned vector = 0; vector < USUAL_VECTORS; vector++) {
        int clock = ask(work, one, &one->chosen, one->list->data[vector]);
        if (one->read->strobe)
            return clock - one->read->delay;
        while (clock > 0 && seen_on(&work->bench, one->read->result, clock - 1) ==
                                seen_on(&work->bench, one->read->result, clock))
            clock--;
        latency = clock > latency ? clock : latency;
    }
    return latency;
}

#include "mend/trial.h"

#include <stdlib.h>

#include "binding/guess.h"
#include "operation/type.h"
#include "stimulus/random.h"

enum {
    MOST_CYCLES = 2000000,
    CPU_SECONDS = 60,
    WIDEST_SELECTOR = 24,
    WIDEST_IN_FULL = 10, /* every value of one so wide is tried */
    WIDEST_IN_PAIRS = 5, /* and of one so wide, beside each value of another */
    ALL_MODES = (1 << FPM_ROUND_COUNT) - 1,
};

bool choose_data_pins(trial *work, pin_list *pins) {
    enum { INTEGER_BITS = 32 };
    unsigned widest = 0;
    FOR_EACH_PIN(one, pins)
    if (one->port->is_input && is_number_wide(one->width) && one->width <= WORD_BITS &&
        !is_whole_array(one) && one->width > widest)
        widest = one->width;
    /* One that is named as an operand outranks a wider one, such as an instruction. */
    const pin *first = pins->with_role[ROLE_OPERAND];
    widest = first && is_number_wide(first->width) && first->width < widest ? first->width : widest;
    FOR_EACH_PIN(one, pins)
    if (one->port->is_input && is_number_wide(one->width) && !is_whole_array(one) &&
        one->width <= WORD_BITS && (one->width == widest || one->width >= INTEGER_BITS) &&
        work->data_count < MAX_DATA_PINS && one < pins->at + MAX_PINS) {
        work->data[work->data_count++] = one;
        work->bench.is_data[one - pins->at] = true;
    }
    work->list_count = list_candidates(widest, work->data_count, work->lists);
    return work->list_count;
}

bool is_selector(const trial *work, const pin *one) {
    const size_t place = place_of(&work->bench, one);
    return one->port->is_input && (one->part == NO_ROLE || one->part == ROLE_ROUND) &&
           work->bench.place[place].bits && !work->bench.is_data[place] &&
           one->width <= WIDEST_SELECTOR &&
           !is_named(one->name, "*@(scan*|test*|flush|kill|reg|addr|tag|mask)") &&
           !is_named(one->name, "?(issue|req)@(rd|id)");
}

static void add_taps(trial *work, pin *result, int delay) {
    const pin_list *pins = work->bench.pins;
    if (!pins->with_role[ROLE_OUT_VALID] && !delay && work->tap_count < MAX_TAPS)
        work->taps[work->tap_count++] = (tap){result, NULL, 0};
    FOR_EACH_PIN(strobe, pins)
    if (strobe->part == ROLE_OUT_VALID && work->tap_count < MAX_TAPS)
        work->taps[work->tap_count++] = (tap){result, strobe, delay};
}

static void list_taps(trial *work) {
    for (int delay = 0; delay <= 1; delay++)
        for (int is_bit = 0; is_bit <= 1; is_bit++)
            FOR_EACH_PIN(one, work->bench.pins)
    if (!one->port->is_input && work->bench.place[place_of(&work->bench, one)].bits &&
        (one->part == NO_ROLE || one->part == ROLE_RESULT || one->part == ROLE_CLASS_MASK) &&
        (is_bit ? one->width == 1
                : one->width >= work->lists[work->list_count - 1].bits ||
                      one->part == ROLE_CLASS_MASK))
        add_taps(work, one, delay);
}

/* ---- What the design does under one setting */

static finding *finding_of(trial *work, uint32_t op) {
    FOR_EACH_FINDING(one, work)
    if (one->what->op == op)
        return one;
    return NULL;
}

static bool is_news(trial *work, const candidate *what) {
    const finding *known = finding_of(work, what->op);
    return !known || known->is_by_product ||
           memcmp(what->source, known->what->source, operands_of(what->op)) < 0;
}

/* Strikes out the modes in which each tap does not show the answer. Returns those left in any. */
static unsigned strike_out(const trial *work, const candidate *what, unsigned vector,
                           uint8_t *modes) {
    unsigned left = 0;
    for (size_t i = 0; i < work->tap_count; i++) {
        const tap *at = &work->taps[i];
        const int clock = modes[i] ? clock_of(&work->bench, at->strobe, at->delay) : NEVER;
        if (clock == NEVER || at->result->width < result_bits_of(what->op))
            modes[i] = 0;
        if (!modes[i] || what->open >> vector & 1) {
            left |= modes[i];
            continue;
        }
        const wide seen = seen_on(&work->bench, at->result, clock);
        for (unsigned mode = 0; mode < FPM_ROUND_COUNT; mode++)
            if (!shows_answer(what, what->right[vector][mode], seen))
                modes[i] &= ~(1U << mode);
        left |= modes[i];
    }
    return left;
}

bool still_does(trial *work, const finding *one, const setting *chosen, bool is_boxed) {
    uint8_t modes[MAX_TAPS];
    for (size_t i = 0; i < MAX_TAPS; i++)
        modes[i] = one->taps >> i & 1 ? ALL_MODES : 0;
    for (unsigned vector = 0; vector < TELLING_VECTORS; vector++) {
        if (!needs_vector(one->what, vector))
            continue;
        wide data[MAX_DATA_PINS];
        for (unsigned i = 0; i < MAX_DATA_PINS; i++)
            data[i] = one->list->data[vector][i] & low_ones(is_boxed ? WORD_BITS : one->list->bits);
        if (!offer(&work->bench, chosen, data) || !strike_out(work, one->what, vector, modes))
            return false;
    }
    return true;
}

/* An input that makes no difference here could make one for other operands. */
static void simplify(trial *work, finding *one) {
    for (size_t i = 0; i < work->bench.pins->count; i++) {
        setting plainer = one->chosen;
        plainer.of[i] = work->base.of[i];
        if (plainer.of[i] != one->chosen.of[i] && still_does(work, one, &plainer, true))
            one->chosen = plainer;
    }
}

/* Most settings get no answer, so the wait for one is most of the work. */
static void shorten_patience(trial *work) {
    const unsigned enough = 2 * (work->data[0]->width + (unsigned)work->bench.slowest);
    if (work->count > 1 && work->taps->strobe && enough < work->bench.patience)
        work->bench.patience = enough;
}

/* In a directed mode, a negated fused form that has been found passes for its mirror. */
static bool is_a_mirage(trial *work, const candidate *what, unsigned modes) {
    bool has_mirror = false;
    FOR_EACH_FINDING(one, work)
    has_mirror |= are_mirrored(what, one->what);
    return has_mirror && !(modes & ~(1U << FPM_RDN | 1U << FPM_RUP));
}

/* A wide integer also passes for a narrow one, so a tap goes to the operation that explains the
 * most of its answers. */
static void keep_findings(trial *work, const candidate_list *list, const setting *chosen,
                          uint8_t (*modes)[MAX_TAPS]) {
    const candidate *owner[MAX_TAPS] = {0};
    for (size_t i = 0; i < list->count; i++)
        for (size_t at = 0; at < work->tap_count; at++)
            if (modes[i][at] && (!owner[at] || list->at[i].fixed > owner[at]->fixed))
                owner[at] = &list->at[i];
    bool gives_number = false;
    for (size_t at = 0; at < work->tap_count; at++)
        gives_number |= owner[at] && work->taps[at].result->width > 1;
    for (size_t first = 0; first < work->tap_count; first++) {
        if (!owner[first] || !is_news(work, owner[first]) || work->count == MAX_FINDINGS ||
            is_a_mirage(work, owner[first], modes[owner[first] - list->at][first]))
            continue;
        finding *one = finding_of(work, owner[first]->op);
        const bool is_by_product = gives_number && work->taps[first].result->width == 1;
        if (one && is_by_product)
            continue;
        one = one ? one : &work->found[work->count++];
        *one = (finding){
            list,          owner[first], *chosen, 0, modes[owner[first] - list->at][first],
            is_by_product, NULL,         false};
        for (size_t at = first; at < work->tap_count; at++)
            one->taps |= (uint64_t)(owner[at] == owner[first]) << at;
        simplify(work, one);
        shorten_patience(work);
    }
}

/* False if the design gave no answer at all. */
static bool identify(trial *work, const candidate_list *list, const setting *chosen) {
    if (!offer(&work->bench, chosen, list->data[0]))
        return false;
    uint8_t(*modes)[MAX_TAPS] = allocate(list->count * sizeof *modes);
    bool *is_out = allocate(list->count), has_news = true;
    memset(modes, ALL_MODES, list->count * sizeof *modes);
    for (unsigned vector = 0; has_news && vector < TELLING_VECTORS; vector++) {
        bool is_needed = false;
        for (size_t i = 0; !is_needed && i < list->count; i++)
            is_needed = !is_out[i] && needs_vector(&list->at[i], vector);
        has_news = !is_needed;
        if (!is_needed)
            continue;
        if (vector && !offer(&work->bench, chosen, list->data[vector]))
            break;
        for (size_t i = 0; i < list->count; i++) {
            is_out[i] = is_out[i] || (needs_vector(&list->at[i], vector) &&
                                      !strike_out(work, &list->at[i], vector, modes[i]));
            has_news |= !is_out[i] && is_news(work, &list->at[i]);
        }
    }
    if (has_news)
        keep_findings(work, list, chosen, modes);
    free(modes);
    free(is_out);
    return true;
}

/* ---- Which settings are tried */

static bool is_spent(trial *work) {
    work->was_cut_short |= work->bench.cycles > MOST_CYCLES ||
                           work->tried_count > REMEMBERED_SETTINGS / 2 ||
                           clock() > CPU_SECONDS * CLOCKS_PER_SEC || time(NULL) > work->deadline;
    return work->was_cut_short;
}

static bool is_first_time(trial *work, const setting *chosen) {
    uint64_t hash = 0;
    for (size_t i = 0; i < work->bench.pins->count; i++)
        hash = random_bits(&(random_state){hash ^ chosen->of[i]});
    size_t slot = hash % REMEMBERED_SETTINGS;
    while (work->tried[slot] && work->tried[slot] != hash)
        slot = (slot + 1) % REMEMBERED_SETTINGS;
    const bool is_first = !work->tried[slot];
    work->tried[slot] = hash;
    work->tried_count += is_first;
    return is_first;
}

static void try_setting(trial *work, const setting *chosen) {
    if (is_spent(work) || !is_first_time(work, chosen))
        return;
    for (size_t i = 0; i < work->list_count && identify(work, &work->lists[i], chosen);)
        i++;
}

/* The values of a wide input have few ones, as it is most likely one-hot in parts. 0 at the end. */
static uint32_t next_value(const pin *one, uint32_t value, unsigned widest_in_full) {
    const int most_ones = one->width <= widest_in_full   ? WIDEST_IN_FULL
                          : one->width <= WIDEST_IN_FULL ? 3
                                                         : 2;
    for (value++; __builtin_popcount(value) > most_ones;)
        value += value & -value;
    return value >> one->width ? 0 : value;
}

static void try_each_value(trial *work, setting chosen, const pin *one, unsigned widest_in_full) {
    uint32_t *value = &chosen.of[place_of(&work->bench, one)];
    *value = 0;
    do
        try_setting(work, &chosen);
    while ((*value = next_value(one, *value, widest_in_full)) != 0);
}

static void try_neighbours(trial *work, setting centre) {
    try_setting(work, &centre);
    FOR_EACH_PIN(one, work->bench.pins)
    if (is_selector(work, one))
        try_each_value(work, centre, one, WIDEST_IN_FULL);
}

/* Each new operation has neighbours of its own: another format, or another sign. */
static void follow_findings(trial *work) {
    for (size_t i = 0; i < work->count; i++)
        try_neighbours(work, work->found[i].chosen);
}

static bool is_likely(const pin *one) {
    return is_named(one->name, "*@(op|func|sel|cmd|fmt|format|type|ctrl|unit)*") && one->width > 1;
}

static void try_pairs(trial *work, setting centre, bool likely_only) {
    FOR_EACH_PIN(one, work->bench.pins)
    FOR_EACH_PIN(other, work->bench.pins) {
        if (other <= one || !is_selector(work, one) || !is_selector(work, other) ||
            (likely_only && !(is_likely(one) && is_likely(other))) ||
            (!likely_only && one->width + other->width > WIDEST_IN_FULL))
            continue;
        setting chosen = centre;
        uint32_t *value = &chosen.of[place_of(&work->bench, one)];
        for (*value = 0; (*value = next_value(one, *value, WIDEST_IN_PAIRS)) != 0;)
            try_each_value(work, chosen, other, WIDEST_IN_PAIRS);
    }
    follow_findings(work);
}

/* `level` is that of each one-bit input whose name says nothing. */
static void set_base(trial *work, bool level) {
    FOR_EACH_PIN(one, work->bench.pins)
    work->base.of[place_of(&work->bench, one)] =
        one->level || (one->part == ROLE_OUT_READY && strncmp(one->name, "EN_", 3) != 0) ||
        (level && one->width == 1 && is_selector(work, one));
}

static bool search_from(trial *work, bool level) {
    memset(work->tried, 0, sizeof work->tried);
    work->tried_count = 0;
    set_base(work, level);
    try_neighbours(work, work->base);
    follow_findings(work);
    try_pairs(work, work->base, true);
    if (work->count || !level)
        try_pairs(work, work->base, false);
    return work->count;
}

static bool search_with_each_start(trial *work) {
    pin_list *pins = work->bench.pins;
    if (pins->with_role[ROLE_IN_VALID] || !pins->with_role[ROLE_OUT_VALID])
        return search_from(work, false) || search_from(work, true);
    for (int level = 0; level <= 1; level++)
        FOR_EACH_PIN(one, pins) {
            if (one->width != 1 || !is_selector(work, one))
                continue;
            give_role(pins, one, ROLE_IN_VALID);
            if (search_from(work, level))
                return true;
            take_role_back(pins, ROLE_IN_VALID);
        }
    return false;
}

static bool invert_reset(pin_list *pins) {
    FOR_EACH_PIN(one, pins)
    if (one->part == ROLE_RST || one->part == ROLE_RST_N) {
        const role other = one->part == ROLE_RST ? ROLE_RST_N : ROLE_RST;
        take_role_back(pins, one->part);
        give_role(pins, one, other);
        return true;
    }
    return false;
}

static bool is_shadowed(trial *work, const candidate_list *list, const candidate_list *twin) {
    int lead = twin < list;
    FOR_EACH_FINDING(one, work) {
        lead += (one->list == twin) - (one->list == list);
        bool is_own =
            one->list == list && (takes_a_mode(one->what->op) || twin->bits != list->bits);
        FOR_EACH_FINDING(other, work)
        is_own &= other->list != twin || memcmp(&one->chosen, &other->chosen, sizeof(setting)) != 0;
        if (is_own)
            return false;
    }
    return lead > 0;
}

/* Formats of one width share their order and their sign, and some share most of their numbers. One
 * with no arithmetic of its own gives way to one that explains more. */
static void drop_lookalikes(trial *work) {
    bool is_lookalike[MAX_FORMATS] = {0};
    for (size_t i = 0; i < work->list_count; i++)
        for (size_t twin = 0; twin < work->list_count; twin++)
            is_lookalike[i] |= twin != i && is_shadowed(work, &work->lists[i], &work->lists[twin]);
    size_t kept = 0;
    FOR_EACH_FINDING(one, work)
    if (!is_lookalike[one->list - work->lists])
        work->found[kept++] = *one;
    work->count = kept;
}

/* A design that is held in reset answers less often, though some of it may need no register. */
static size_t count_answers(trial *work) {
    size_t count = 0;
    FOR_EACH_PIN(one, work->bench.pins)
    for (uint32_t value = 0; value <= 1 && is_selector(work, one) && !is_spent(work); value++) {
        setting chosen = work->base;
        chosen.of[place_of(&work->bench, one)] = value;
        count += (value || !count) && offer(&work->bench, &chosen, work->lists->data[0]);
    }
    return count;
}

static void choose_reset(trial *work) {
    set_base(work, false);
    const size_t as_named = count_answers(work);
    if (invert_reset(work->bench.pins) && count_answers(work) <= as_named)
        invert_reset(work->bench.pins);
}

void find_operations(trial *work) {
    enum { CLOCKS_FOR_EACH_BIT = 5, DEEPEST_PIPELINE = 63 };
    pin_list *pins = work->bench.pins;
    const unsigned clocks = CLOCKS_FOR_EACH_BIT * (work->data[0]->width + 4);
    work->bench.patience = !pins->with_role[ROLE_OUT_VALID] ? DEEPEST_PIPELINE
                           : clocks < MOST_PATIENCE         ? clocks
                                                            : MOST_PATIENCE;
    list_taps(work);
    choose_reset(work);
    if (!search_with_each_start(work) && invert_reset(pins) && !search_with_each_start(work))
        invert_reset(pins);
    drop_lookalikes(work);
}

#include "locate/score.h"

#include <stdlib.h>

#include "contract/protocol.h"
#include "locate/trials.h"
#include "operation/model.h"

/* In gates worked out. A count, and not a time, so that each run gives the same suspects. */
static const int64_t EFFORT = 3000000000;

/* A change may put the answer off. */
enum { SPARE_CLOCKS = 2 };

typedef struct {
    trial *trials;
    lanes *mended;
    double *weights; /* 1, less what the passing vectors say against it */
    size_t count;
} findings;

static double count_lanes(lanes some) {
    return __builtin_popcountll(some);
}

static void record_sample(const rig *wired, const sample *vectors, const answer *wanted,
                          recording *run) {
    record_run(wired, vectors->at, wanted, vectors->count,
               wired->contract->protocol->reads_valid ? SPARE_CLOCKS : 0, run);
}

/* Most mend a few by chance, and are not worth running on the passing vectors. */
static void drop_weak_trials(findings *found) {
    double most = 0;
    for (size_t i = 0; i < found->count; i++)
        most = count_lanes(found->mended[i]) > most ? count_lanes(found->mended[i]) : most;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (count_lanes(found->mended[i]) > most / 10) {
            found->trials[kept] = found->trials[i];
            found->mended[kept++] = found->mended[i];
        }
    found->count = kept;
}

/* Takes off up to a half for the passing vectors that a trial breaks, and up to a tenth for those
 * in which it changes its site at all. */
static bool weigh_trials(const rig *wired, const evidence *seen, findings *found, recording *run,
                         int64_t *effort) {
    const double passing = (double)(seen->passing[0].count + seen->passing[1].count);
    lanes *broken = allocate((found->count + 1) * sizeof *broken);
    bool is_whole = true;
    for (size_t i = 0; i < found->count; i++)
        found->weights[i] = 1;
    for (unsigned n = 0; n < PASSING_RUNS && is_whole; n++) {
        if (!seen->passing[n].count)
            continue;
        record_sample(wired, &seen->passing[n], NULL, run);
        is_whole = run_trials(wired, run, found->trials, found->count, broken, effort);
        for (size_t i = 0; i < found->count; i++)
            found->weights[i] -= (0.5 * count_lanes(broken[i]) +
                                  0.1 * count_lanes(lanes_touched(wired, run, found->trials[i]))) /
                                 passing;
    }
    free(broken);
    return is_whole;
}

typedef struct {
    lanes mended;
    double weight;
    uint64_t moment;
    size_t index;
} ordered_trial;

static int compare_trials(const void *left, const void *right) {
    const ordered_trial *one = left, *other = right;
    if (one->mended != other->mended)
        return one->mended < other->mended ? -1 : 1;
    if (one->weight != other->weight)
        return one->weight < other->weight ? -1 : 1;
    return one->moment != other->moment ? one->moment < other->moment ? -1 : 1
           : one->index < other->index  ? -1
                                        : 1;
}

/* A wrong bit is as well mended in each line that passes it on, so of trials that fare alike the
 * earliest wins. */
static void favour_origins(const rig *wired, findings *found) {
    const node *nodes = wired->gates.logic.nodes;
    ordered_trial *order = allocate((found->count + 1) * sizeof *order);
    for (size_t i = 0; i < found->count; i++)
        order[i] =
            (ordered_trial){found->mended[i], found->weights[i],
                            (uint64_t)found->trials[i].clock << 32 | found->trials[i].site, i};
    qsort(order, found->count, sizeof *order, compare_trials);
    for (size_t i = 1, steps = 0; i < found->count; i++) {
        const bool is_alike =
            order[i].mended == order[i - 1].mended && order[i].weight == order[i - 1].weight;
        steps = is_alike ? steps + (nodes[(uint32_t)order[i].moment].place !=
                                    nodes[(uint32_t)order[i - 1].moment].place)
                         : 0;
        found->weights[order[i].index] *= 1 - 0.06 * (double)steps / ((double)steps + 12);
    }
    free(order);
}

/* Half of a score is the line's best trial. A wrong word may need another bit changed for each
 * vector, so the other half takes the best for each. */
static void add_up(const rig *wired, const findings *found, size_t failing, const line_table *table,
                   double *scores) {
    const node *nodes = wired->gates.logic.nodes;
    double *best = allocate((table->names.count + 1) * sizeof *best);
    for (size_t i = 0; i < found->count; i++)
        credit_place(table, nodes[found->trials[i].site].place,
                     found->weights[i] * count_lanes(found->mended[i]) / (double)failing / 2,
                     scores);
    for (size_t lane = 0; lane < failing; lane++) {
        for (size_t i = 0; i < found->count; i++)
            if (found->mended[i] >> lane & 1)
                credit_place(table, nodes[found->trials[i].site].place, found->weights[i], best);
        for (size_t line = 0; line < table->names.count; line++) {
            scores[line] += best[line] / (double)failing / 2;
            best[line] = 0;
        }
    }
    free(best);
}

static bool score_against(const rig *wired, const evidence *seen, const answer *wanted,
                          const line_table *table, double *scores, int64_t *effort) {
    recording run = {0};
    findings found = {0};
    record_sample(wired, &seen->failing, wanted, &run);
    found.trials = list_trials(wired, &run, &found.count);
    found.mended = allocate((found.count + 1) * sizeof *found.mended);
    found.weights = allocate((found.count + 1) * sizeof *found.weights);
    bool is_whole = run_trials(wired, &run, found.trials, found.count, found.mended, effort);
    for (size_t i = 0; i < found.count; i++)
        found.mended[i] &= ~run.passed;
    drop_weak_trials(&found);
    is_whole = is_whole && weigh_trials(wired, seen, &found, &run, effort);
    if (is_whole) {
        favour_origins(wired, &found);
        add_up(wired, &found, seen->failing.count, table, scores);
    }
    free(found.trials);
    free(found.mended);
    free(found.weights);
    free(run.values);
    return is_whole;
}

/* The design's own answers, each with its lowest wrong bit put right. The caller frees them. */
static answer *nearer_answers(const rig *wired, const sample *failing) {
    answer *nearer = allocate(failing->count * sizeof *nearer);
    recording run = {0};
    record_sample(wired, failing, NULL, &run);
    for (unsigned lane = 0; lane < failing->count; lane++) {
        acceptance judged;
        ask_model(&failing->at[lane], &nearer[lane]);
        if (!(run.answered >> lane & 1))
            continue;
        judge_lane(wired, &run, lane, &failing->at[lane], &nearer[lane], &judged);
        unsigned word = 0;
        while (word <= nearer[lane].more_words &&
               word_of(&judged.given, word) == nearer[lane].words[word])
            word++;
        if (word > nearer[lane].more_words || word > judged.given.more_words)
            continue;
        const wide wrong = judged.given.words[word] ^ nearer[lane].words[word];
        nearer[lane] = judged.given;
        nearer[lane].words[word] ^= wrong & -wrong;
    }
    free(run.values);
    return nearer;
}

/* No one bit mends a whole wrong constant, say. Then mending one bit of the result counts half. */
bool score_lines(const rig *wired, const evidence *seen, const line_table *table, double *scores) {
    int64_t effort = EFFORT;
    if (!score_against(wired, seen, NULL, table, scores, &effort))
        return false;
    for (size_t line = 0; line < table->names.count; line++)
        if (scores[line] >= 0.5)
            return true;
    answer *nearer = nearer_answers(wired, &seen->failing);
    double *partly = allocate((table->names.count + 1) * sizeof *partly);
    score_against(wired, seen, nearer, table, partly, &effort);
    for (size_t line = 0; line < table->names.count; line++)
        scores[line] += (1 - scores[line]) * partly[line] / 2;
    free(partly);
    free(nearer);
    return true;
}

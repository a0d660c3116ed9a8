#include "suite/workers.h"

#include <pthread.h>
#include <stdlib.h>

#include "lockstep/checker.h"
#include "suite/confirm.h"
#include "support/interrupt.h"
#include "support/progress.h"

/* A batch that waits for those before it. */
typedef struct finished {
    struct finished *next;
    uint64_t index;
    bool is_whole;
    tally sum;
    bin_list reached;
} finished;

/* Runs are handed out in order, so when a batch fails, all before it will be finished. */
typedef struct {
    verdict *result;
    const source *vectors;
    const observer *watching;
    uint64_t batch_count;

    pthread_mutex_t lock; /* over `result` and all below */
    uint64_t next_index, next_to_add, checked;
    uint64_t failing_index; /* the lowest so far */
    uint64_t problem_index; /* the same, where the device itself failed */
    problem why;
    finished *waiting;     /* by index */
    uint64_t latest_index; /* the highest batch that ran a vector */
    size_t latest_steps;   /* how many of its steps ran */
    source_outcome *found;
} job;

static bool is_wanted(const job *work, uint64_t index) {
    return index < work->batch_count && index < work->problem_index && !interrupted() &&
           (index < work->failing_index || work->result->asked.keep_going);
}

/* Restarting software is dear, so a sweep's runs are as long as leaves enough for every thread. */
bool continues_run(const device_choice *device, const source *vectors, uint64_t index) {
    enum { ENOUGH_RUNS = 256 };
    if (vectors->continues || !device->type->is_software)
        return vectors->continues && vectors->continues(vectors, index);
    const uint64_t share = vectors->count / BATCH_VECTORS / ENOUGH_RUNS + 1;
    return index % (share < SOFTWARE_RUN_BATCHES && !device->type->single_threaded
                        ? share
                        : SOFTWARE_RUN_BATCHES);
}

static bool continues(const job *work, uint64_t index) {
    return index < work->batch_count &&
           continues_run(&work->result->asked.device, work->vectors, index);
}

static bool counts(const job *work, uint64_t index) {
    return index <= work->problem_index &&
           (index <= work->failing_index || work->result->asked.keep_going);
}

/* The first in the source's order stands, whichever thread met it. */
static void note_problem(job *work, uint64_t index, const problem *why) {
    if (index < work->problem_index) {
        work->problem_index = index;
        work->why = *why;
    }
}

static void add_first_waiting(job *work) {
    finished *first = work->waiting;
    if (counts(work, first->index)) {
        add_tally(&work->found->sum, work->result->asked.device.contract, &first->sum);
        mark_bins(work->result->bins, &first->reached);
    }
    work->waiting = first->next;
    free_tally(&first->sum);
    free(first->reached.bins);
    free(first);
}

static void hand_in(job *work, finished *done, const batch *steps, const outcome *checked) {
    const observer *watching = work->watching;
    if (checked->failures && done->index < work->failing_index) {
        work->failing_index = done->index;
        work->found->first = checked->first;
    }
    /* An interrupt can end a batch before its first vector. */
    if (checked->vectors && done->index >= work->latest_index) {
        work->latest_index = done->index;
        work->latest_steps = checked->steps_run;
    }
    finished **op_index = &work->waiting;
    while (*op_index && (*op_index)->index < done->index)
        op_index = &(*op_index)->next;
    done->next = *op_index;
    *op_index = done;
    if (watching && watching->see)
        watching->see(watching->context, steps, checked);

    for (; work->waiting && work->waiting->index == work->next_to_add && work->waiting->is_whole;
         work->next_to_add++) {
        add_first_waiting(work);
        if (watching && watching->advance && !work->found->sum.all.failed)
            watching->advance(watching->context, &work->found->sum);
    }
    const suite *current = work->result->current;
    work->checked += checked->vectors + checked->skipped;
    show_progress(current->name, work->checked,
                  (double)work->checked / (double)work->vectors->count, current->started);
}

typedef struct {
    batch *steps; /* NULL until one is made */
    uint64_t index;
} made_batch;

/* One thread's own. */
typedef struct {
    checker *device, *netlist_path; /* the second may be NULL */
    const source *vectors;
    uint64_t first_of_run;
    made_batch now, ahead; /* the second for a device that reads ahead in the run */
    problem why;
} worker;

static const batch *make_batch(const worker *own, made_batch *room, uint64_t index) {
    if (room->steps && room->index == index)
        return room->steps;
    *room = (made_batch){room->steps ? room->steps : allocate(sizeof(batch)), index};
    fill_batch(own->vectors, index, room->steps);
    return room->steps;
}

static const batch *move_to_batch(worker *own, uint64_t index) {
    const made_batch ahead = own->ahead;
    if (ahead.steps && ahead.index == index) {
        own->ahead = own->now;
        own->now = ahead;
    }
    return make_batch(own, &own->now, index);
}

/* Such a device gets no traffic, so every step is a vector. */
static const batch *batch_ahead(void *context, uint64_t place) {
    worker *own = context;
    const uint64_t index = own->first_of_run + place / BATCH_VECTORS;
    return index == own->now.index ? own->now.steps : make_batch(own, &own->ahead, index);
}

static void read_ahead(void *own, uint64_t place, step *line) {
    read_step(batch_ahead(own, place), place % BATCH_VECTORS, line);
}

/* A source with no runs of its own is a sweep, whose batches are cheap. */
static void foresee_run(worker *own, uint64_t first, uint64_t end) {
    const uint64_t whole = end * BATCH_VECTORS,
                   last = whole < own->vectors->count ? whole : own->vectors->count;
    own->first_of_run = first;
    checker_foresee(own->device, (step_feed){last - first * BATCH_VECTORS, read_ahead, own,
                                             own->vectors->continues ? NULL : batch_ahead});
}

/* Only the device itself is blamed for a failure, so that has the last word. */
static const outcome *check_batch(worker *own, bool is_first) {
    const batch *steps = own->now.steps;
    if (!own->netlist_path)
        return (is_first ? checker_run : checker_continue)(own->device, steps, &own->why);
    const outcome *quick = checker_run(own->netlist_path, steps, &own->why);
    if (!quick || !quick->failures)
        return quick;
    const outcome *checked = checker_run(own->device, steps, &own->why);
    if (!checked || checked->failures || interrupted())
        return checked;
    const size_t at = quick->first.step;
    netlist_disagrees(checker_device(own->device)->contract, batch_step(steps, at),
                      answer_at(&quick->device, at), answer_at(&checked->device, at), &own->why);
    return NULL;
}

static void find_bins(const verdict *result, const batch *steps, const outcome *checked,
                      bin_list *reached) {
    const design_contract *contract = result->asked.device.contract;
    for (size_t i = 0; result->bins && i < checked->steps_run; i++) {
        if (!is_vector(steps->op[i]) || checked->fate[i] == STEP_SKIPPED)
            continue;
        const size_t op_index = (size_t)(find_checked_op(contract, steps->op[i]) - contract->ops);
        if (!has_missed_bins(result->bins, op_index))
            continue;
        step line;
        answer right;
        read_step(steps, i, &line);
        read_answer(&checked->model, i, &right);
        find_missed_bins(result->bins, op_index, &line, &right, reached);
    }
}

/* Takes the next run, and lets go of the lock while each of its batches is checked. */
static void check_run(job *work, worker *own) {
    const uint64_t first = work->next_index;
    while (continues(work, ++work->next_index))
        continue;
    foresee_run(own, first, work->next_index);
    for (uint64_t index = first, end = work->next_index; index < end && is_wanted(work, index);
         index++) {
        pthread_mutex_unlock(&work->lock);
        const batch *steps = move_to_batch(own, index);
        const outcome *checked = check_batch(own, index == first);
        finished *done = checked ? allocate(sizeof *done) : NULL;
        if (done) {
            done->index = index;
            done->is_whole = checked->steps_run == steps->count;
            tally_batch(&done->sum, work->result->asked.device.contract, index, steps, checked);
            find_bins(work->result, steps, checked, &done->reached);
        }
        pthread_mutex_lock(&work->lock);
        if (!done) {
            note_problem(work, index, &own->why);
            return;
        }
        hand_in(work, done, steps, checked);
    }
}

static void *work_on(void *context) {
    job *work = context;
    const device_choice *device = &work->result->asked.device;
    worker *own = allocate(sizeof *own);
    own->vectors = work->vectors;
    own->device = checker_open(device, work->vectors->unit, &own->why);
    if (own->device && device->netlist_path)
        own->netlist_path = checker_open(device->netlist_path, work->vectors->unit, &own->why);
    pthread_mutex_lock(&work->lock);
    if (own->why.status)
        note_problem(work, 0, &own->why);
    while (!own->why.status && is_wanted(work, work->next_index))
        check_run(work, own);
    pthread_mutex_unlock(&work->lock);
    checker_close(own->device);
    checker_close(own->netlist_path);
    free(own->now.steps);
    free(own->ahead.steps);
    free(own);
    return NULL;
}

static void keep_latest_batch(const job *work) {
    batch *steps = allocate(sizeof *steps);
    fill_batch(work->vectors, work->latest_index, steps);
    keep_latest(work->result, steps, work->latest_steps);
    free(steps);
}

void run_source(verdict *result, const source *vectors, uint64_t count, const observer *watching,
                source_outcome *found) {
    job work = {.result = result,
                .vectors = vectors,
                .watching = watching,
                .batch_count = (count + BATCH_VECTORS - 1) / BATCH_VECTORS,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .failing_index = UINT64_MAX,
                .problem_index = result->why.status ? 0 : UINT64_MAX,
                .found = found};
    const size_t wanted = result->asked.device.type->single_threaded ? 1 : result->asked.jobs;
    pthread_t *threads = allocate(wanted * sizeof *threads);
    size_t started = 0;
    while (started + 1 < wanted && started + 1 < work.batch_count &&
           !pthread_create(&threads[started], NULL, work_on, &work))
        started++;
    work_on(&work);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
    while (work.waiting)
        add_first_waiting(&work);
    if (work.why.status && counts(&work, work.problem_index))
        result->why = work.why;
    if (work.latest_steps)
        keep_latest_batch(&work);
}

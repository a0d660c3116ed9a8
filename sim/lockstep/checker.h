/* Runs batches through the model and one unit of a device, side by side. */
#ifndef LOCKSTEP_CHECKER_H
#define LOCKSTEP_CHECKER_H

#include "dut/device.h"
#include "lockstep/outcome.h"

typedef struct checker checker;

/* NULL on failure. UNIT_NONE is a user's design if the choice has contract, and else the model
 * alone.
 */
checker *checker_open(const device_choice *choice, unit which, problem *why);
void checker_close(checker *side_by_side);

/* Runs the batch from power-on, or with checker_continue() from where the device stands. The
 * outcome lasts until the next call. NULL if the device failed. */
const outcome *checker_run(checker *side_by_side, const batch *steps, problem *why);
const outcome *checker_continue(checker *side_by_side, const batch *steps, problem *why);

/* Says what the next run from power-on will be, to a device that wants to know. */
void checker_foresee(checker *side_by_side, step_feed steps);

/* Shows every later cycle to `watch`, or to nobody if NULL. A watched run ignores interrupts. */
void checker_watch(checker *side_by_side, watcher *watch, void *context);

/* Room for a sequence's steps, as the shrinker tries many short ones. */
batch *checker_spare_batch(checker *side_by_side);

const device_choice *checker_device(const checker *side_by_side);
unit checker_unit(const checker *side_by_side);
uint64_t checker_cycles(const checker *side_by_side); /* since power-on */

/* The device's own bench, or NULL if Verilator does not run it. */
const bench_type *checker_bench(const checker *side_by_side);

/* An instance of that bench, in the power-on state that a run with this first step has. */
void *checker_new_bench(const checker *side_by_side, step first_step);

/* The model's APU as it stands, and its last command as a line that brings its own operands. */
const fpm_am9511 *checker_apu(const checker *side_by_side);
step checker_last_command(const checker *side_by_side);

#endif

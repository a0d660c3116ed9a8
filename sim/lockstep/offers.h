/* Puts a batch's vectors on a device's inputs, until they are taken. */
#ifndef LOCKSTEP_OFFERS_H
#define LOCKSTEP_OFFERS_H

#include "lockstep/clocks.h"

/* All the `pipe set` steps since the vector before, joined in `all`. NULL if there is none. */
const step *set_for(const loop *run, size_t index, step *all);

void put_on_inputs(loop *run, size_t index);
uint16_t tag_for(const loop *run, size_t index);

/* False if the device has stopped without taking it. */
bool offer_step(loop *run, size_t index);

/* More may be dropped meanwhile. */
void offer_dropped(loop *run);

/* Returns the first step that was not taken. */
size_t offer_range(loop *run, size_t index, size_t end);

/* Other inputs show up a design that takes them when it should not: its next operation, on the
 * inverted operands. */
pins_in unlike_inputs(loop *run);

#endif

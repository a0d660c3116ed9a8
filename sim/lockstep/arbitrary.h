/* The values that stand on a design's inputs where its contract fixes none. */
#ifndef LOCKSTEP_ARBITRARY_H
#define LOCKSTEP_ARBITRARY_H

#include "lockstep/pair.h"

/* Random bits that depend on nothing but the vector and the seed of the last power-on. So a line
 * gets the same when the lines round it are dropped. */
uint64_t hash_of_vector(const pair *both, const pins_in *loaded);

/* Puts such bits wherever the operation leaves the inputs open. `set` is a `pipe set` step that
 * fixes some of them, or NULL. */
void fill_open_inputs(const pair *both, pins_in *loaded, const step *set);

/* The `pipe set` step that fixes all that is open, as it is in `in`. It sets nothing if nothing is.
 */
step set_of_pins(const design_contract *contract, const pins_in *in);

#endif

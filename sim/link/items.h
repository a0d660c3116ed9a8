/* Turns steps into the items that a board runs, and packs them into requests. */
#ifndef LINK_ITEMS_H
#define LINK_ITEMS_H

#include "fpmodel/am9511.h"
#include "link/session.h"

enum { OPERAND_BYTES = 18 }; /* in version 1 */

/* Start with the first four set and the rest zero. After a failure, later calls do nothing. */
typedef struct {
    session *talk;
    answers *given; /* starts as zeros; NULL to drop the answers */
    uint8_t *reply; /* where the next request's reply goes as it is; may be NULL */
    problem *why;

    bool failed;
    request filling;
    uint32_t clocks;                 /* about how long `filling` may keep the APU working */
    uint8_t operands[OPERAND_BYTES]; /* the board's register, after the vectors in `filling` */
    size_t operands_known;
} packer;

void pack_apu_power_on(packer *pack, fpm_am9511_timing timing);

/* A step of the APU's, or for version 1 a vector. */
void pack_step(packer *pack, step line, uint16_t index);

/* For version 2: writes the first of the settings, runs them, and reads the first of the reply. */
void pack_run(packer *pack, const uint8_t *settings, size_t count, size_t reply_bytes);

/* Sends what has been packed. False if anything has failed. */
bool send_packed(packer *pack);

/* Sends what is left and waits for every reply. False if anything failed. */
bool finish_packing(packer *pack);

#endif

/* A chip's state as bytes. Version 1 must load for ever: a new layout needs a new number. */
#include "fpmodel/am9511.h"

#include <string.h>

/* Where each field starts. A count of clocks has two bytes, the low one first. */
enum {
    AT_MARK = 0,
    AT_VERSION = 4,
    AT_TIMING = 5,
    AT_STACK = 6,
    AT_POINTER = 22,
    AT_COMMAND = 23,
    AT_STATUS = 24,
    AT_PINS = 25,
    AT_FAST_CLOCKS = 26,
    AT_ORIGINAL_CLOCKS = 28,
    AT_CLOCKS_LEFT = 30,
};
enum { SAVED_VERSION = 1, END_PIN = 1, SVREQ_PIN = 2 };

static const uint8_t SAVED_MARK[] = {0x39, 0x35, 0x31, 0x31}; /* "9511" in ASCII */

static void save_clocks(uint8_t *bytes, uint16_t clocks) {
    bytes[0] = (uint8_t)clocks;
    bytes[1] = (uint8_t)(clocks >> 8);
}

static uint16_t load_clocks(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

void fpm_am9511_save(const fpm_am9511 *apu, uint8_t bytes[FPM_AM9511_SAVED_BYTES]) {
    memcpy(bytes + AT_MARK, SAVED_MARK, sizeof SAVED_MARK);
    bytes[AT_VERSION] = SAVED_VERSION;
    bytes[AT_TIMING] = (uint8_t)apu->timing;
    memcpy(bytes + AT_STACK, apu->stack, FPM_AM9511_STACK_BYTES);
    bytes[AT_POINTER] = apu->pointer;
    bytes[AT_COMMAND] = apu->command;
    bytes[AT_STATUS] = apu->status;
    bytes[AT_PINS] = (apu->end ? END_PIN : 0) | (apu->svreq ? SVREQ_PIN : 0);
    save_clocks(bytes + AT_FAST_CLOCKS, apu->clocks[FPM_AM9511_FAST]);
    save_clocks(bytes + AT_ORIGINAL_CLOCKS, apu->clocks[FPM_AM9511_ORIGINAL]);
    save_clocks(bytes + AT_CLOCKS_LEFT, apu->clocks_left);
}

/* No command's fast count exceeds its original count. */
static bool is_possible_chip(const uint8_t *bytes) {
    return bytes[AT_TIMING] <= FPM_AM9511_ORIGINAL && bytes[AT_POINTER] < FPM_AM9511_STACK_BYTES &&
           !(bytes[AT_STATUS] & FPM_AM9511_BUSY) && bytes[AT_PINS] <= (END_PIN | SVREQ_PIN) &&
           load_clocks(bytes + AT_CLOCKS_LEFT) <= load_clocks(bytes + AT_ORIGINAL_CLOCKS);
}

fpm_am9511_load_result fpm_am9511_load(fpm_am9511 *apu, const uint8_t *bytes, size_t length) {
    if (length <= AT_VERSION || memcmp(bytes + AT_MARK, SAVED_MARK, sizeof SAVED_MARK) != 0)
        return FPM_AM9511_NOT_A_SAVED_CHIP;
    if (bytes[AT_VERSION] != SAVED_VERSION)
        return FPM_AM9511_UNKNOWN_VERSION;
    if (length != FPM_AM9511_SAVED_BYTES || !is_possible_chip(bytes))
        return FPM_AM9511_DAMAGED;
    fpm_am9511_init(apu, (fpm_am9511_timing)bytes[AT_TIMING]);
    apu->pointer = bytes[AT_POINTER];
    apu->command = bytes[AT_COMMAND];
    apu->status = bytes[AT_STATUS];
    apu->end = bytes[AT_PINS] & END_PIN;
    apu->svreq = bytes[AT_PINS] & SVREQ_PIN;
    apu->clocks[FPM_AM9511_FAST] = load_clocks(bytes + AT_FAST_CLOCKS);
    apu->clocks[FPM_AM9511_ORIGINAL] = load_clocks(bytes + AT_ORIGINAL_CLOCKS);
    apu->clocks_left = load_clocks(bytes + AT_CLOCKS_LEFT);
    memcpy(apu->stack, bytes + AT_STACK, FPM_AM9511_STACK_BYTES);
    return FPM_AM9511_LOADED;
}

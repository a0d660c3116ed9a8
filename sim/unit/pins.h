/* Every unit's pins, packed into the same few words. The *_pins.sv files wire the other side. */
#ifndef UNIT_PINS_H
#define UNIT_PINS_H

#include "fpmodel/am9511_core.h"
#include "fpmodel/pipeline.h"
#include "unit/words.h"

/* The operands are a vector's words. Only a user's design has more than two, high halves or tags.
 * Whoever makes these pins owns `more`. */
typedef struct {
    uint32_t control;
    uint16_t shown_code; /* of the operation whose result is due next */
    uint16_t tag;
    uint64_t operand[NEAR_WORDS], operand_high[NEAR_WORDS];
    pin_word *more; /* the words after those, if the design has any */
} pins_in;

/* As they are just before the rising edge. */
typedef struct {
    uint64_t result, result_high;
    uint32_t status;
    uint16_t tag, more_words;
    const pin_word *more; /* the result's later words. A device's last until its next clock(). */
} pins_out;

static inline pins_out narrow_pins(uint64_t result, uint32_t status) {
    const pins_out pins = {result, 0, status, 0, 0, NULL};
    return pins;
}

/* A pipeline's `control` is a code and these. The code is our unit's pin code, or the place of the
 * operation among a design's. Its `status` is a status byte and these. */
enum {
    PIN_CODE = 0xFFFF,
    PIN_IN_VALID = 1 << 16,
    PIN_OUT_READY = 1 << 17,
    PIN_RESET = 1 << 18,
    PIN_FLUSH = 1 << 19,
    PIN_STALL = 1 << 20,
    PIN_ROUND_SHIFT = 21,
    PIN_ROUND = 7 << PIN_ROUND_SHIFT, /* what stands on `round` if the operation takes no mode */
    PIN_WAKING = 1 << 24,             /* no pin: the design is still coming out of a reset */
};
enum { PIN_OUT_VALID = 1 << 6, PIN_IN_READY = 1 << 7, PIN_UNDEFINED = 1 << 8 };

/* The APU's `control` is the data byte and these. Its `result` is the data byte. */
enum {
    APU_READ = 1 << 8,
    APU_WRITE = 1 << 9,
    APU_COMMAND = 1 << 10,
    APU_EACK = 1 << 11,
    APU_SVACK = 1 << 12,
    APU_RESET = 1 << 13,
    APU_TICK = 1 << 14,
    APU_ORIGINAL = 1 << 15,
};
enum { APU_PIN_BITS = 14 }; /* those below the tick */
enum { APU_PAUSE = 1, APU_BUSY = 2, APU_END = 4, APU_SVREQ = 8 };

static inline fpm_handshake handshake_of(uint32_t control) {
    return (fpm_handshake){.reset = (control & PIN_RESET) != 0,
                           .in_valid = (control & PIN_IN_VALID) != 0,
                           .out_ready = (control & PIN_OUT_READY) != 0};
}

static inline pins_out pipeline_pins(fpm_pipeline_outputs outputs) {
    return narrow_pins(outputs.result.value,
                       (uint32_t)(outputs.result.flags | outputs.result.trap * FPM_STATUS_TRAP |
                                  outputs.out_valid * PIN_OUT_VALID |
                                  outputs.in_ready * PIN_IN_READY));
}

static inline pin_word operand_word(const pins_in *in, unsigned word) {
    return word < NEAR_WORDS ? (pin_word)in->operand_high[word] << 64 | in->operand[word]
                             : in->more[word - NEAR_WORDS];
}

static inline void set_operand_word(pins_in *in, unsigned word, pin_word value) {
    if (word >= NEAR_WORDS) {
        in->more[word - NEAR_WORDS] = value;
        return;
    }
    in->operand[word] = (uint64_t)value;
    in->operand_high[word] = (uint64_t)(value >> 64);
}

/* A copy of a design's `words` that has its own `room` for `more`. */
static inline pins_in keep_inputs(const pins_in *in, unsigned words, pin_word *room) {
    pins_in kept = *in;
    kept.more = room;
    for (unsigned word = NEAR_WORDS; word < words; word++)
        set_operand_word(&kept, word, operand_word(in, word));
    return kept;
}

static inline pins_out keep_outputs(pins_out out, pin_word *room) {
    for (unsigned word = 0; word < out.more_words; word++)
        room[word] = out.more[word];
    out.more = room;
    return out;
}

static inline pin_word result_word(const pins_out *out, unsigned word) {
    return !word                     ? (pin_word)out->result_high << 64 | out->result
           : word <= out->more_words ? out->more[word - 1]
                                     : 0;
}

static inline bool same_pins(pins_out one, pins_out other) {
    for (unsigned word = 1; word <= one.more_words || word <= other.more_words; word++)
        if (result_word(&one, word) != result_word(&other, word))
            return false;
    return one.result == other.result && one.result_high == other.result_high &&
           one.status == other.status && one.tag == other.tag;
}

static inline pins_out apu_model_cycle(fpm_am9511_core *core, uint32_t control) {
    const fpm_am9511_inputs inputs = {.reset = (control & APU_RESET) != 0,
                                      .original = (control & APU_ORIGINAL) != 0,
                                      .tick = (control & APU_TICK) != 0,
                                      .read = (control & APU_READ) != 0,
                                      .write = (control & APU_WRITE) != 0,
                                      .command = (control & APU_COMMAND) != 0,
                                      .data = (uint8_t)control,
                                      .eack = (control & APU_EACK) != 0,
                                      .svack = (control & APU_SVACK) != 0};
    const fpm_am9511_outputs outputs = fpm_am9511_tick(core, inputs);
    return narrow_pins(outputs.data,
                       (uint32_t)(outputs.pause * APU_PAUSE | outputs.busy * APU_BUSY |
                                  outputs.end * APU_END | outputs.svreq * APU_SVREQ));
}

#endif

#include "apu/source.h"

#include <stdlib.h>

#include "apu/corners.h"
#include "fpmodel/am9511.h"
#include "support/problem.h"
#include "unit/pins.h"

/* Corners take this share of each batch until they run out, so a short run has programs too. */
enum { CORNERS_IN_BATCH = BATCH_VECTORS * 3 / 4 };

typedef struct {
    source base;
    uint64_t seed;
    step_list corners;
} apu_generator;

typedef struct {
    random_state random;
    batch *steps;
} program;

static void add(program *writing, step_kind kind, uint64_t argument) {
    batch_add_kind(writing->steps, kind, argument);
}

static uint32_t random_pattern(random_state *random) {
    const uint32_t bits = (uint32_t)random_bits(random);
    const uint32_t low = UINT32_MAX >> random_below(random, 32);
    const uint32_t run = low ^ low >> random_below(random, 32);
    const uint32_t patterns[] = {bits, bits, bits, bits & ~low, bits | low, run, ~run, bits & low};
    return patterns[random_below(random, 8)];
}

static uint32_t random_float(random_state *random) {
    const unsigned spread = one_in(random, 4) ? 128 : one_in(random, 3) ? 64 : 12;
    const uint32_t exponent = (random_below(random, spread) - spread / 2 + 1) & 0x7F;
    const uint32_t leading_one = one_in(random, 16) ? 0 : 0x800000;
    const uint32_t sign = (uint32_t)one_in(random, 3) << 31;
    return sign | exponent << 24 | leading_one | (random_pattern(random) & 0xFFFFFF);
}

/* Close enough to cancel. */
static uint32_t operand_near(uint32_t operand, random_state *random) {
    const uint32_t pattern = random_pattern(random);
    const uint32_t change = pattern >> random_below(random, 32);
    return operand ^ change ^ (uint32_t)one_in(random, 2) << 31;
}

static uint32_t random_operand(random_state *random, fpm_am9511_format type) {
    if (one_in(random, 8))
        return random_apu_corner(random, type);
    if (type == FPM_AM9511_FLOAT)
        return random_float(random);
    const uint32_t shift = one_in(random, 2) ? random_below(random, 8 * apu_format_bytes(type)) : 0;
    const uint32_t magnitude =
        (random_pattern(random) & (uint32_t)low_ones(8 * apu_format_bytes(type))) >> shift;
    return one_in(random, 2) ? -magnitude : magnitude;
}

static uint8_t random_opcode(random_state *random) {
    if (one_in(random, 16))
        return (uint8_t)random_bits(random);
    const uint8_t opcode =
        fpm_am9511_commands[random_below(random, FPM_AM9511_COMMAND_COUNT)].opcode;
    return one_in(random, 4) ? opcode | FPM_AM9511_SERVICE_REQUEST : opcode;
}

/* Mostly two operands of the right width. Too few leave the command to what the stack holds. */
static void add_whole_command(program *writing) {
    random_state *random = &writing->random;
    const uint8_t opcode = random_opcode(random);
    step line = {.op = op_of(STEP_APU) | opcode};
    uint32_t operand = 0;
    for (unsigned i = 0, count = one_in(random, 4) ? random_below(random, 5) : 2; i < count; i++) {
        const fpm_am9511_format type = !one_in(random, 16) ? apu_operand_format(opcode)
                                       : one_in(random, 2) ? FPM_AM9511_INT16
                                                           : FPM_AM9511_INT32;
        operand =
            i && one_in(random, 6) ? operand_near(operand, random) : random_operand(random, type);
        apu_add_operand(&line, operand, apu_format_bytes(type));
    }
    batch_add(writing->steps, line);
}

static void add_bus_event(program *writing) {
    static const step_kind kinds[] = {
        STEP_BUS_WRITE_DATA,  STEP_BUS_READ_DATA, STEP_BUS_READ_DATA, STEP_BUS_READ_STATUS,
        STEP_BUS_READ_STATUS, STEP_BUS_PINS,      STEP_BUS_WAIT,      STEP_BUS_WAIT,
        STEP_BUS_EACK,        STEP_BUS_SVACK};
    random_state *random = &writing->random;
    const step_kind kind = kinds[random_below(random, sizeof kinds / sizeof *kinds)];
    const uint32_t byte = kind == STEP_BUS_WRITE_DATA ? random_below(random, 256) : 0;
    add(writing, kind,
        kind == STEP_BUS_WAIT ? 1 + random_below(random, 2U << random_below(random, 8)) : byte);
}

/* Starts a command without waiting for it, so that what follows meets a busy chip. */
static void add_disturbed_command(program *writing) {
    random_state *random = &writing->random;
    const uint8_t opcode = random_opcode(random);
    const fpm_am9511_format type = apu_operand_format(opcode);
    for (unsigned count = one_in(random, 2) ? random_below(random, 3) : 0; count > 0; count--)
        for (uint32_t operand = random_operand(random, type), bit = 0;
             bit < 8 * apu_format_bytes(type); bit += 8)
            add(writing, STEP_BUS_WRITE_DATA, operand >> bit & 0xFF);
    add(writing, STEP_BUS_WRITE_COMMAND, opcode);
    for (unsigned count = random_below(random, 4); count > 0; count--)
        add_bus_event(writing);
    if (one_in(random, 5))
        add(writing, STEP_BUS_RESET, 0);
    if (one_in(random, 2))
        add(writing, STEP_BUS_PINS, 0);
}

/* Strobes together, or dropped while paused, as no well-behaved host would. */
static void add_raw_cycles(program *writing) {
    random_state *random = &writing->random;
    const uint32_t without_reset = (1U << (APU_PIN_BITS - 1)) - 1;
    for (unsigned count = 1 + random_below(random, 12); count > 0; count--) {
        const uint32_t pins = random_below(random, 1U << APU_PIN_BITS);
        add(writing, STEP_APU_RAW, one_in(random, 8) ? pins : pins & without_reset);
    }
}

/* Shows what a command left below its result, and wraps the stack. */
static void add_stack_dump(program *writing) {
    for (unsigned count = FPM_AM9511_STACK_BYTES + random_below(&writing->random, 3); count > 0;
         count--)
        add(writing, STEP_BUS_READ_DATA, 0);
}

static void fill(const source *vectors, uint64_t first, size_t count, batch *steps) {
    const apu_generator *make = (const apu_generator *)vectors;
    const uint64_t first_corner = first / BATCH_VECTORS * CORNERS_IN_BATCH;
    for (uint64_t i = first_corner; i < first_corner + CORNERS_IN_BATCH && i < make->corners.count;
         i++)
        batch_add(steps, step_at(&make->corners, i));

    program writing = {random_for(make->seed, first), steps};
    while (steps->count < count) {
        const unsigned choice = random_below(&writing.random, 100);
        if (choice < 85)
            add_whole_command(&writing);
        else if (choice < 94)
            add_disturbed_command(&writing);
        else if (choice < 98)
            add_bus_event(&writing);
        else if (choice < 99)
            add_raw_cycles(&writing);
        else
            add_stack_dump(&writing);
    }
    steps->count = count;
}

static void close_generator(source *vectors) {
    free(((apu_generator *)vectors)->corners.steps);
    free(vectors);
}

source *open_apu_source(uint64_t count, uint64_t seed) {
    apu_generator *make = allocate(sizeof *make);
    make->base = (source){.unit = UNIT_APU, .count = count, .fill = fill, .close = close_generator};
    make->seed = seed;
    add_apu_corners(&make->corners);
    return &make->base;
}

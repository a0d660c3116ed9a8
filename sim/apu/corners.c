#include "apu/corners.h"

#include "support/suggest.h"

/* Each also appears negated. */
static const uint32_t floats[] = {
    0x00000000, 0x01000000, 0x01400000, 0x3F7FFFFF, /* zero, and others with bit 23 clear */
    0x40800000, 0x40FFFFFF, 0x41800000, 0x60800000, /* the smallest, and its square root */
    0x3FFFFFFF, 0x3F800000, 0x20800000, 0x20FFFFFF, /* the largest, and its square root */
    0x00800000, 0x00FFFFFF, 0x01800000, 0x01800001, 0x02800000, 0x02C00000, /* 0.5 to 3 */
    0x00C90FDA, 0x01C90FDA, 0x02C90FDA, 0x03C90FDA,                         /* pi/4 to 2 pi */
    0x06800000, 0x06800001, 0x0FFFFFFF, 0x10800000, 0x1FFFFFFF, /* limits of EXP, FIXS and FIXD */
};
static const uint32_t words[] = {0, 1, 2, 3, 0xB5, 0xFF, 0x100, 0x4000, 0x5555, 0x7FFF, 0x8000};
static const uint32_t longs[] = {0,          1,          2,         3,         0xB505,
                                 0xFFFF,     0x10000,    0xFFFFFF,  0x1000001, 0x40000000,
                                 0x55555555, 0x7FFFFFFF, 0x80000000};

static size_t corner_count(fpm_am9511_format type) {
    return 2 * (type == FPM_AM9511_FLOAT   ? COUNT_OF(floats)
                : type == FPM_AM9511_INT16 ? COUNT_OF(words)
                                           : COUNT_OF(longs));
}

static uint32_t corner(fpm_am9511_format type, size_t index) {
    if (type == FPM_AM9511_FLOAT)
        return floats[index / 2] | (uint32_t)(index % 2) << 31;
    const uint32_t magnitude = (type == FPM_AM9511_INT16 ? words : longs)[index / 2];
    return (index % 2 ? -magnitude : magnitude) & (uint32_t)low_ones(8 * apu_format_bytes(type));
}

uint32_t random_apu_corner(random_state *random, fpm_am9511_format type) {
    return corner(type, random_below(random, corner_count(type)));
}

/* Even a one-operand command gets a B, which it must leave alone. */
static void add_command(step_list *list, uint8_t opcode, uint32_t b, uint32_t a) {
    const unsigned bytes = apu_format_bytes(apu_operand_format(opcode));
    step line = {.op = op_of(STEP_APU) | opcode};
    apu_add_operand(&line, b, bytes);
    apu_add_operand(&line, a, bytes);
    append_step(list, line);
}

static bool computes(uint8_t opcode) {
    const unsigned action = opcode & 0x1F;
    return opcode != FPM_AM9511_NOP && (action < FPM_AM9511_PTOF || action > FPM_AM9511_PUPI);
}

static void add_walks(step_list *list, const fpm_am9511_command *command) {
    const fpm_am9511_format type = apu_operand_format(command->opcode);
    for (unsigned bit = 0; bit < (type == FPM_AM9511_FLOAT ? 23 : 8 * apu_format_bytes(type));
         bit++) {
        const uint32_t base = type == FPM_AM9511_FLOAT ? 0x01800000 : 0;
        add_command(list, command->opcode, base | 3, base | 1U << bit);
        add_command(list, command->opcode, base | 1U << bit,
                    (base ? 0x01FFFFFF : UINT32_MAX) ^ 1U << bit);
    }
    for (uint32_t exponent = 0; type == FPM_AM9511_FLOAT && exponent < 256; exponent++) {
        add_command(list, command->opcode, 0x01FFFFFF, exponent << 24 | 0x800000);
        add_command(list, command->opcode, 0x01800000, exponent << 24 | 0xFFFFFF);
    }
}

/* A fixed random order, so that a short run meets every command. */
static void shuffle(step_list *list, size_t start) {
    random_state random = {0};
    for (size_t i = start; i < list->count; i++) {
        const size_t other = i + random_below(&random, list->count - i);
        const step moved = step_at(list, other);
        replace_step(list, other, step_at(list, i));
        replace_step(list, i, moved);
    }
}

void add_apu_corners(step_list *list) {
    for (unsigned opcode = 0; opcode < 256; opcode++)
        add_command(list, (uint8_t)opcode, 0x02C90FDA, 0x00C00003);
    const size_t every_opcode = list->count;
    for (size_t i = 0; i < FPM_AM9511_COMMAND_COUNT; i++) {
        const fpm_am9511_command *command = &fpm_am9511_commands[i];
        const fpm_am9511_format type = apu_operand_format(command->opcode);
        const bool pairs = computes(command->opcode) && command->operand_count == 2;
        for (size_t a = 0; a < corner_count(type); a++)
            for (size_t b = 0; b < (pairs ? corner_count(type) : 1); b++)
                add_command(list, command->opcode,
                            corner(type, pairs ? b : (a + 7) % corner_count(type)),
                            corner(type, a));
        if (computes(command->opcode))
            add_walks(list, command);
    }
    shuffle(list, every_opcode);
}

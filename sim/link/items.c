#include "link/items.h"

#include <string.h>

#include "apu/line.h"
#include "unit/pins.h"

typedef enum {
    ITEM_LOAD,
    ITEM_RUN,
    ITEM_READ,
    ITEM_TIMING,
    ITEM_PUSH,
    ITEM_POP,
    ITEM_ACCESS,
    ITEM_WAIT,
    ITEM_ARITHMETIC = ITEM_LOAD, /* version 1 has these in their place */
    ITEM_COMPARE,
    ITEM_CONVERT,
} item_kind;

/* Follows a request's last item. So an item of its kind must bring at least one byte. */
enum { END_OF_ITEMS = ITEM_LOAD << 5, LONGEST_ITEM = 31 };

/* An access is the APU's control word, with these in place of the tick and the timing strap. */
enum { ACCESS_RAW = 1 << 14, ACCESS_REPORTS = 1 << 15 };

/* Waits are spread over requests, so that replies keep coming. */
enum { LONGEST_WAIT = 0x7FFF, CLOCKS_PER_REQUEST = 2 * LONGEST_WAIT };

static void submit(packer *pack) {
    request *full = &pack->filling;
    full->work.payload[full->work.length++] = END_OF_ITEMS;
    full->given = pack->given;
    full->bytes = pack->reply;
    pack->reply = pack->reply ? pack->reply + full->reply_length : NULL;
    pack->failed = pack->failed || !session_submit(pack->talk, full, pack->why);
    full->work.length = full->reply_length = pack->operands_known = pack->clocks = 0;
}

static void make_room(packer *pack, size_t bytes, size_t reply_bytes) {
    if (pack->filling.work.length + 1 + bytes >= FRAME_PAYLOAD ||
        pack->filling.reply_length + reply_bytes > FRAME_PAYLOAD ||
        pack->clocks >= CLOCKS_PER_REQUEST)
        submit(pack);
}

/* `parts` says where each byte of the reply goes. */
static void add_item(packer *pack, item_kind kind, const uint8_t *bytes, size_t count,
                     uint16_t index, const uint8_t *parts, size_t part_count) {
    make_room(pack, count, part_count);
    request *filling = &pack->filling;
    filling->work.payload[filling->work.length++] =
        (uint8_t)(kind << 5 | (kind == ITEM_POP ? part_count : count));
    for (size_t i = 0; i < count; i++)
        filling->work.payload[filling->work.length++] = bytes[i];
    for (size_t i = 0; i < part_count; i++)
        filling->places[filling->reply_length++] = (reply_place){index, parts[i]};
}

static void put_bytes(uint8_t *to, uint64_t value, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        to[i] = (uint8_t)(value >> 8 * i);
}

/* The board's register keeps its bytes, so a vector sends them only up to the last that changed. */
static void add_vector(packer *pack, step line, uint16_t index) {
    static const uint8_t parts[] = {PART_STATUS, 0, 1, 2, 3, 4, 5, 6, 7};
    static const item_kind kinds[UNIT_NONE + 1] = {[UNIT_COMPARE] = ITEM_COMPARE,
                                                   [UNIT_CONVERT] = ITEM_CONVERT,
                                                   [UNIT_ARITHMETIC] = ITEM_ARITHMETIC};
    const item_kind kind = kinds[unit_of(line.op)];
    const uint64_t a = (uint64_t)line.operand[0], b = (uint64_t)line.operand[1];
    uint8_t bytes[OPERAND_BYTES] = {0};
    put_bytes(bytes, a, 4);
    put_bytes(bytes + 4, kind == ITEM_CONVERT ? a >> 32 : b, 4);
    put_bytes(bytes + 8, operation_of(line.op)->code, 2);
    put_bytes(bytes + 10, a >> 32, 4);
    put_bytes(bytes + 14, b >> 32, 4);

    size_t count = kind == ITEM_CONVERT ? 10 : OPERAND_BYTES;
    const size_t least = kind == ITEM_ARITHMETIC;
    const size_t part_count = kind == ITEM_COMPARE ? 2 : sizeof parts;
    make_room(pack, count, part_count);
    if (pack->operands_known < count)
        pack->operands_known = count;
    else
        while (count > least && bytes[count - 1] == pack->operands[count - 1])
            count--;
    memcpy(pack->operands, bytes, count);
    add_item(pack, kind, bytes, count, index, parts, part_count);
}

static void add_word(packer *pack, item_kind kind, unsigned word) {
    add_item(pack, kind, (uint8_t[]){(uint8_t)word, (uint8_t)(word >> 8)}, 2, 0, NULL, 0);
}

static void add_report(packer *pack, unsigned pins, uint16_t index, uint8_t part) {
    add_item(pack, ITEM_ACCESS, (uint8_t[]){0, (uint8_t)((pins | ACCESS_REPORTS) >> 8)}, 2, index,
             &part, 1);
}

static void add_wait(packer *pack, uint64_t clocks) {
    do {
        const unsigned piece = clocks < LONGEST_WAIT ? (unsigned)clocks : LONGEST_WAIT;
        add_word(pack, ITEM_WAIT, piece);
        pack->clocks += piece;
        clocks -= piece;
    } while (clocks && !pack->failed);
}

static void add_command(packer *pack, step line, uint16_t index) {
    static const uint8_t clock_parts[] = {4, 5}, popped_parts[] = {3, 2, 1, 0};
    uint8_t pushed[APU_PUSH_LIMIT];
    const unsigned count = apu_push_length(line.op);
    const unsigned popped = apu_format_bytes(apu_result_format(apu_opcode(line.op)));
    for (unsigned i = 0; i < count && i < APU_PUSH_LIMIT; i++)
        pushed[i] = apu_pushed_byte(line, i);
    if (count)
        add_item(pack, ITEM_PUSH, pushed, count, index, NULL, 0);
    add_word(pack, ITEM_ACCESS, APU_WRITE | APU_COMMAND | apu_opcode(line.op));
    add_item(pack, ITEM_WAIT, NULL, 0, index, clock_parts, sizeof clock_parts);
    add_report(pack, APU_READ | APU_COMMAND, index, PART_STATUS);
    add_item(pack, ITEM_POP, NULL, 0, index, popped_parts + sizeof popped_parts - popped, popped);
}

/* Only a reset that meets a busy chip erases the stack. */
void pack_apu_power_on(packer *pack, fpm_am9511_timing timing) {
    add_word(pack, ITEM_ACCESS, ACCESS_RAW | APU_RESET);
    add_word(pack, ITEM_ACCESS, ACCESS_RAW | APU_WRITE | APU_COMMAND | FPM_AM9511_FDIV);
    add_word(pack, ITEM_ACCESS, ACCESS_RAW | APU_RESET);
    add_word(pack, ITEM_TIMING, timing == FPM_AM9511_ORIGINAL);
}

void pack_step(packer *pack, step line, uint16_t index) {
    static const unsigned pins[] = {
        [STEP_BUS_WRITE_DATA] = APU_WRITE, [STEP_BUS_WRITE_COMMAND] = APU_WRITE | APU_COMMAND,
        [STEP_BUS_READ_DATA] = APU_READ,   [STEP_BUS_READ_STATUS] = APU_READ | APU_COMMAND,
        [STEP_BUS_EACK] = APU_EACK,        [STEP_BUS_SVACK] = APU_SVACK,
        [STEP_BUS_RESET] = APU_RESET,      [STEP_APU_RAW] = ACCESS_RAW,
    };
    const step_kind kind = kind_of(line.op);
    if (is_pipe_directive(line.op))
        return;
    if (unit_of(line.op) != UNIT_APU)
        add_vector(pack, line, index);
    else if (kind == STEP_APU)
        add_command(pack, line, index);
    else if (kind == STEP_BUS_WAIT)
        add_wait(pack, (uint64_t)line.operand[0]);
    else if (kind == STEP_BUS_PINS)
        add_report(pack, 0, index, PART_PINS);
    else if (pins[kind] & APU_READ)
        add_report(pack, pins[kind], index, 0);
    else
        add_word(pack, ITEM_ACCESS, pins[kind] | (unsigned)line.operand[0]);
}

void pack_run(packer *pack, const uint8_t *settings, size_t count, size_t reply_bytes) {
    for (; count > LONGEST_ITEM; count -= LONGEST_ITEM, settings += LONGEST_ITEM)
        add_item(pack, ITEM_LOAD, settings, LONGEST_ITEM, 0, NULL, 0);
    add_item(pack, ITEM_RUN, settings, count, 0, NULL, 0);
    for (size_t piece; reply_bytes; reply_bytes -= piece) {
        piece = reply_bytes < LONGEST_ITEM ? reply_bytes : LONGEST_ITEM;
        make_room(pack, 0, piece);
        pack->filling.work.payload[pack->filling.work.length++] = (uint8_t)(ITEM_READ << 5 | piece);
        pack->filling.reply_length += piece;
    }
}

bool send_packed(packer *pack) {
    if (pack->filling.work.length)
        submit(pack);
    return !pack->failed;
}

bool finish_packing(packer *pack) {
    return send_packed(pack) && session_drain(pack->talk, pack->why);
}

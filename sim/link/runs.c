#include "link/runs.h"

#include <stdlib.h>

#include "link/items.h"
#include "link/judging.h"
#include "stimulus/random.h"

enum { TRAFFIC_STYLE = 3, TRAFFIC_FLUSHES = 1 << 2, TRAFFIC_RESETS = 1 << 3 };
enum {
    MODE_BLOCK = 1 << 12,
    MODE_RANDOM = 1 << 13,
    MODE_ANY_NAN = 1 << 14,
    MODE_ANY_INVALID_RESULT = 1 << 15,
    MODE_FLAGS_SHIFT = 16,
    MODE_OPEN_STALL = 1 << 21,
};
enum { FAULT_SHIFT = 5, TURN_SHIFT = 12 };

typedef struct {
    size_t count;
    uint8_t bytes[(MAX_LEVELS + 2) * MAX_BENCH_BYTES + 8 * MAX_LANES + 64];
} settings;

static void put_number(settings *image, uint64_t value, unsigned bytes) {
    for (unsigned i = 0; i < bytes; i++)
        image->bytes[image->count++] = (uint8_t)(value >> 8 * i);
}

/* Our own units' last operand is `pin_code`. */
static void put_operands(const bench_link *board, settings *image, const step *line,
                         unsigned pin_code) {
    const field_list *inputs = &signature_of(line->op)->in;
    for (unsigned i = 0; i < board->shape.operands; i++) {
        const signature_field *own = i < inputs->values ? &inputs->at[i] : NULL;
        const unsigned known = own ? words_for(field_bits(own)) * sizeof(wide) : 0;
        if (!board->contract && i + 1 == board->shape.operands) {
            put_number(image, pin_code, board->shape.bytes_of[i]);
            break;
        }
        for (unsigned byte = 0; byte < board->shape.bytes_of[i]; byte++)
            image->bytes[image->count++] =
                byte < known ? (uint8_t)(line->operand[first_word(own) + byte / sizeof(wide)] >>
                                         8 * (byte % sizeof(wide)))
                             : 0;
    }
}

static unsigned code_of(const bench_link *board, uint32_t op) {
    return board->contract ? board->codes[device_code(board->contract, op)] : unit_of(op);
}

/* It follows from the settings alone, so that a failure can be run again. Flags that build up are
 * cleared before each run. */
static uint8_t choose_traffic(const bench_link *board, const settings *image, bool is_calm) {
    const design_contract *contract = board->contract;
    random_state random = {0};
    for (size_t i = 1; i < image->count; i++)
        random.state = random_bits(&random) + image->bytes[i];
    unsigned traffic = random_below(&random, 256) & ~(unsigned)(TRAFFIC_FLUSHES | TRAFFIC_RESETS);
    if (one_in(&random, 2))
        traffic |= TRAFFIC_FLUSHES;
    else if (one_in(&random, 4) && (!contract || contract->can_reset))
        traffic |= TRAFFIC_RESETS;
    if (contract && contract->accrues)
        traffic |= TRAFFIC_RESETS;
    return (uint8_t)(is_calm ? traffic & ~(unsigned)(TRAFFIC_STYLE | TRAFFIC_RESETS) : traffic);
}

static void put_vector(const bench_link *board, settings *image, const step *line, unsigned mode) {
    const judging how = judging_of(board->contract, line->op);
    image->count = 1;
    put_operands(board, image, line, operation_of(line->op)->code);
    put_number(image,
               code_of(board, line->op) | mode | (how.any_nan ? MODE_ANY_NAN : 0) |
                   (how.any_invalid_result ? MODE_ANY_INVALID_RESULT : 0) |
                   (unsigned)how.flags << MODE_FLAGS_SHIFT | (how.open_stall ? MODE_OPEN_STALL : 0),
               3);
    image->bytes[0] = choose_traffic(board, image, mode == MODE_BLOCK);
}

/* ---- Over the line. */

static size_t reply_bytes_of(const bench_link *board, uint32_t op) {
    const unsigned bits = board->contract ? checked_bits_of(find_checked_op(board->contract, op))
                                          : board->shape.result_bits;
    return 1 + (bits + 7) / 8;
}

static void read_reply(bench_link *board, const uint8_t *reply, size_t length, size_t index,
                       answers *given) {
    answer one;
    start_answer(&one, 0, reply[0] & FPM_STATUS_FLAGS);
    for (size_t byte = 0; byte + 1 < length; byte++) {
        if (byte / sizeof(wide) > one.more_words)
            one.words[++one.more_words] = 0;
        one.words[byte / sizeof(wide)] |= (wide)reply[1 + byte] << 8 * (byte % sizeof(wide));
    }
    if (!board->contract) {
        one.status |= high_half(one.value) ? FPM_STATUS_TRAP : 0;
        one.value = (uint64_t)one.value;
    }
    set_answer(given, index, &one);
    board->faults[index] = reply[0] >> FAULT_SHIFT;
}

/* The board keeps its settings, so a vector sends them only up to the last that changed. */
static bool run_vectors(bench_link *board, const batch *steps, size_t start, size_t end,
                        answers *given, problem *why) {
    uint8_t *replies = allocate((end - start) * (2 + board->shape.result_bits / 8));
    packer pack = {.talk = board->talk, .reply = replies, .why = why};
    settings images[2], *now = images, *before = NULL;
    for (size_t i = start; i < end && !pack.failed; i++) {
        step line;
        if (!is_vector(steps->op[i]))
            continue;
        read_step(steps, i, &line);
        put_vector(board, now, &line, 0);
        size_t count = now->count;
        while (before && count && now->bytes[count - 1] == before->bytes[count - 1])
            count--;
        pack_run(&pack, now->bytes, count, reply_bytes_of(board, line.op));
        before = now;
        now = &images[now == images];
    }
    const bool is_answered = finish_packing(&pack);
    const uint8_t *reply = replies;
    for (size_t i = start; is_answered && i < end; i++) {
        const size_t length = is_vector(steps->op[i]) ? reply_bytes_of(board, steps->op[i]) : 0;
        if (length)
            read_reply(board, reply, length, i, given);
        reply += length;
    }
    free(replies);
    return is_answered;
}

/* A hang takes long to tell. So the pieces start small, and one in which most vectors hang stands
 * for the rest. */
bool answer_over_line(bench_link *board, const batch *steps, answers *given, problem *why) {
    enum { FIRST_PIECE = 32, GROWTH = 16 };
    memset(board->faults, RUN_SOUND, steps->count);
    for (size_t i = 0; i < steps->count; i++)
        set_value(given, i, 0, 0);
    for (size_t start = 0, end = FIRST_PIECE; start < steps->count; start = end, end *= GROWTH) {
        end = end < steps->count ? end : steps->count;
        if (!run_vectors(board, steps, start, end, given, why))
            return false;
        size_t hangs = 0;
        for (size_t i = start; i < end; i++)
            hangs += board->faults[i] == RUN_HUNG;
        if (2 * hangs > end - start) {
            memset(board->faults + end, RUN_HUNG, steps->count - end);
            break;
        }
    }
    return true;
}

/* ---- In blocks. */

bool send_block(bench_link *board, const block *made, const checksum *fresh, block_reply *reply,
                problem *why) {
    const bench_shape *shape = &board->shape;
    settings image;
    put_vector(board, &image, &made->first, MODE_BLOCK | (made->is_random ? MODE_RANDOM : 0));
    put_number(&image, made->count - 1, 3);
    for (unsigned lane = 0; lane < fresh->lanes; lane++)
        put_number(&image, fresh->keys[lane], 8);
    put_number(&image, code_of(board, made->other_op) | made->turn << TURN_SHIFT, 2);
    for (unsigned level = 0; level + 1 < shape->levels; level++) {
        put_number(&image, made->left[level], 2);
        put_number(&image, made->lap[level], 2);
    }
    for (unsigned level = 0; level < shape->levels; level++)
        put_operands(board, &image, &made->deltas[level], 0);
    if (!made->is_random)
        put_operands(board, &image, &made->folds, 0);
    for (unsigned lane = 0; made->is_random && lane < noise_lanes(shape); lane++)
        put_number(&image, made->noise[lane], 8);
    packer pack = {.talk = board->talk, .reply = reply->bytes, .why = why};
    pack_run(&pack, image.bytes, image.count, sizeof reply->bytes);
    return send_packed(&pack);
}

run_fault fault_in(const block_reply *reply) {
    return reply->bytes[0] >> FAULT_SHIFT;
}

uint64_t sum_in(const block_reply *reply) {
    return little_endian_32(reply->bytes + 1) | (uint64_t)little_endian_32(reply->bytes + 5) << 32;
}

uint32_t longest_block(const bench_link *board) {
    enum { USUAL = 1 << 16, VECTORS_FOR_A_BYTE = 512, LONGEST = 1 << 24, FEWEST_CLOCK_BITS = 16 };
    const bench_shape *shape = &board->shape;
    const uint64_t bytes = (shape->levels + 2) * shape->bytes + shape->result_bits / 8;
    const uint64_t wanted = bytes * VECTORS_FOR_A_BYTE > USUAL ? bytes * VECTORS_FOR_A_BYTE : USUAL;
    const unsigned pace = board->contract && board->contract->pace ? board->contract->pace : 1;
    const unsigned clock_bits = board->identity.clock_bits;
    const uint64_t in_time =
        (1ULL << (clock_bits < FEWEST_CLOCK_BITS ? FEWEST_CLOCK_BITS : clock_bits % 32)) / pace;
    const uint64_t most = wanted < in_time ? wanted : in_time;
    return most < 1 ? 1 : most > LONGEST ? LONGEST : (uint32_t)most;
}

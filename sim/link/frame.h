/* Frames of the serial protocol, as docs/boards/link.md describes them. These functions do no I/O.
 */
#ifndef LINK_FRAME_H
#define LINK_FRAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FRAME_FLAG = 0x7E, FRAME_ESCAPE = 0x7D, FRAME_TOGGLE = 0x20 };
enum { FRAME_HEADER = 2, FRAME_PAYLOAD = 250, FRAME_CRC = 4 };
enum {
    FRAME_BYTES = FRAME_HEADER + FRAME_PAYLOAD + FRAME_CRC,
    FRAME_WIRE_BYTES = 2 * FRAME_BYTES + 2
};

typedef struct {
    uint8_t kind, number;
    size_t length;
    uint8_t payload[FRAME_PAYLOAD];
} frame;

/* All zeros is the state between frames. */
typedef struct {
    uint8_t bytes[FRAME_BYTES];
    size_t count;
    bool escaped, overlong;
} frame_parser;

typedef enum { FRAME_INCOMPLETE, FRAME_SOUND, FRAME_DAMAGED } frame_verdict;

/* Returns the count of bytes. */
size_t frame_encode(const frame *plain, uint8_t wire[FRAME_WIRE_BYTES]);

/* Takes one byte off the wire. Fills `parsed` only on FRAME_SOUND. */
frame_verdict frame_parse(frame_parser *parser, uint8_t byte, frame *parsed);

static inline uint32_t little_endian_32(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif

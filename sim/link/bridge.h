/* A board's USB serial bridge, in simulated time: two queues, two UARTs, and faults to order. */
#ifndef LINK_BRIDGE_H
#define LINK_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "link/board_pins.h"

enum { BRIDGE_QUEUE = 1 << 15 };

typedef enum { FAULT_DROP, FAULT_FLIP, FAULT_REPEAT, FAULT_KINDS } wire_fault;

/* One direction. */
typedef struct {
    struct {
        uint8_t byte;
        uint64_t due;
    } queue[BRIDGE_QUEUE];
    uint64_t added, taken;
    bool active; /* a byte is on the wire */
    uint64_t bytes;
    double started;
    unsigned bits, shifted;
} bridge_wire;

/* Set the first four, and leave the rest zero. */
typedef struct {
    board_pins (*clock_board)(bool rx);
    double clocks_per_bit;
    uint64_t latency;                  /* in clocks, each way */
    unsigned fault_every[FAULT_KINDS]; /* on average, in bytes; 0 for never */

    uint64_t now;
    board_pins dark, pins; /* on the first clock, and on the last */
    unsigned short random[3];
    bridge_wire to_board, from_board;
} bridge;

size_t bridge_room(const bridge *usb);
void bridge_send(bridge *usb, uint8_t byte);
bool bridge_receive(bridge *usb, uint8_t *byte);

bool bridge_is_idle(const bridge *usb);

/* Runs the board for a few clocks. Gives whether it and the bridge had nothing to do in them. */
bool bridge_run(bridge *usb);

#endif

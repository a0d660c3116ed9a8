#include "link/bridge.h"

#include <stdlib.h>

enum { BITS_PER_BYTE = 10, CLOCKS_AT_ONCE = 64 };

static bool strikes(bridge *usb, wire_fault kind) {
    return usb->fault_every[kind] && nrand48(usb->random) % usb->fault_every[kind] == 0;
}

static void add(bridge *usb, bridge_wire *wire, uint8_t byte) {
    if (strikes(usb, FAULT_FLIP))
        byte ^= 1U << nrand48(usb->random) % 8;
    int copies = strikes(usb, FAULT_DROP) ? 0 : strikes(usb, FAULT_REPEAT) ? 2 : 1;
    for (; copies && wire->added - wire->taken < BRIDGE_QUEUE; copies--, wire->added++) {
        wire->queue[wire->added % BRIDGE_QUEUE].byte = byte;
        wire->queue[wire->added % BRIDGE_QUEUE].due = usb->now + usb->latency;
    }
}

static bool take(const bridge *usb, bridge_wire *wire, uint8_t *byte) {
    if (wire->taken == wire->added || wire->queue[wire->taken % BRIDGE_QUEUE].due > usb->now)
        return false;
    *byte = wire->queue[wire->taken++ % BRIDGE_QUEUE].byte;
    return true;
}

size_t bridge_room(const bridge *usb) {
    return (BRIDGE_QUEUE - (size_t)(usb->to_board.added - usb->to_board.taken)) / 2;
}

void bridge_send(bridge *usb, uint8_t byte) {
    add(usb, &usb->to_board, byte);
}

bool bridge_receive(bridge *usb, uint8_t *byte) {
    return take(usb, &usb->from_board, byte);
}

static double bits_since_start(const bridge *usb, const bridge_wire *wire) {
    return ((double)usb->now - wire->started) / usb->clocks_per_bit;
}

static bool transmit(bridge *usb) {
    bridge_wire *wire = &usb->to_board;
    if (!wire->active || bits_since_start(usb, wire) >= BITS_PER_BYTE) {
        wire->started =
            wire->active ? wire->started + BITS_PER_BYTE * usb->clocks_per_bit : (double)usb->now;
        uint8_t byte;
        wire->active = take(usb, wire, &byte);
        if (!wire->active)
            return true;
        wire->bits = 1U << 9 | (unsigned)byte << 1;
        wire->bytes++;
    }
    return wire->bits >> (unsigned)bits_since_start(usb, wire) & 1;
}

/* Samples the middle of each bit. A level lasts from its clock to the next. */
static void listen(bridge *usb, bool level) {
    bridge_wire *wire = &usb->from_board;
    if (!wire->active) {
        wire->active = !level;
        wire->started = (double)usb->now;
        wire->bits = wire->shifted = 0;
    } else if (bits_since_start(usb, wire) + 1 / usb->clocks_per_bit > wire->shifted + 0.5) {
        wire->bits |= (unsigned)level << wire->shifted++;
        wire->active = wire->shifted < BITS_PER_BYTE;
        wire->bytes += !wire->active;
        if (!wire->active)
            add(usb, wire, (uint8_t)(wire->bits >> 1));
    }
}

bool bridge_is_idle(const bridge *usb) {
    const bridge_wire *out = &usb->to_board, *back = &usb->from_board;
    return !out->active && !back->active && out->added == out->taken && back->added == back->taken;
}

bool bridge_run(bridge *usb) {
    if (!usb->now)
        usb->pins = usb->dark = usb->clock_board(true);
    bool is_resting = true;
    for (int i = 0; i < CLOCKS_AT_ONCE; i++) {
        usb->now++;
        listen(usb, usb->pins.tx);
        usb->pins = usb->clock_board(transmit(usb));
        is_resting = is_resting && usb->pins.busy_led == usb->dark.busy_led && bridge_is_idle(usb);
    }
    return is_resting;
}

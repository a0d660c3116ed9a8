/* A Motorola 6850 serial port, with the console at the other end of its line.
 *
 * A byte that the Z80 writes is sent at once. Bytes arrive at 115,200 baud at most, and none is
 * ever overrun. A running BASIC throws typed keys away, so input that is not from a terminal is
 * held back as a person would hold it: each line waits until the ROM has nothing else to do. */
#ifndef Z80_ACIA_H
#define Z80_ACIA_H

#include "z80/console.h"

typedef enum { ACIA_CONTROL, ACIA_DATA } acia_port;

/* Times are in T-states. */
typedef struct {
    console *user;
    uint64_t cpu_hz;
    uint8_t control, received;
    bool full;             /* `received` has not been read */
    uint64_t next_arrival; /* the line is busy, or the console has just had no key, until then */
    uint64_t held_until;   /* when the next line comes even if the ROM is still at work */
    poll_streak tight_polls;
    char latest[16]; /* the bytes that went either way, newest last */
    bool has_sent;
    uint64_t transfers; /* counts all that has changed the port */
} acia;

void acia_init(acia *serial, console *user, uint64_t cpu_hz);
uint8_t acia_read(acia *serial, uint64_t now, acia_port port);
void acia_write(acia *serial, acia_port port, uint8_t byte);
bool acia_requests_interrupt(acia *serial, uint64_t now);

/* Whether the ROM has read the status in a tight loop for so long that it will not stop. */
bool acia_is_polled_for_ever(const acia *serial);

/* Call it when the ROM can do nothing until a byte comes. It waits for one, and is false if none
 * can come. */
bool acia_await_byte(acia *serial, uint64_t now);

#endif

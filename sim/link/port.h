/* A serial port or a pseudo-terminal, held by this process alone; or a simulated board. */
#ifndef LINK_PORT_H
#define LINK_PORT_H

#include <stdint.h>

#include "link/bridge.h"
#include "support/problem.h"

/* What the handshake tries, in order. `make bitstream` reads this line, and takes no other BAUD. */
// clang-format off
#define LINK_BAUD_RATES 4000000, 3000000, 2000000, 1000000, 6000000, 12000000, 500000, 250000, 125000
// clang-format on

enum { PORT_BUFFER = 16384 };

/* Its time passes only while the host waits for it. */
typedef struct {
    bridge usb;
    uint64_t clock_hz;
    uint64_t unplug_after; /* so many bytes from the host */
} virtual_board;

typedef struct {
    const char *name;
    virtual_board *simulated; /* or NULL */
    int descriptor;
    struct sp_port *uart; /* NULL for a pseudo-terminal */
    uint8_t outgoing[PORT_BUFFER], incoming[PORT_BUFFER];
    size_t outgoing_count, incoming_count;
    uint64_t waited_ms; /* the link's clock: it runs only in port_exchange() */
} serial_port;

/* `name` must outlive the port. */
bool port_open(serial_port *line, const char *name, problem *why);
void port_open_virtual(serial_port *line, const char *name, virtual_board *board);
void port_close(serial_port *line);

/* False if the port cannot run at that rate. */
bool port_set_baud(serial_port *line, int baud);

/* Queues all the bytes or, if a blocked port has left no room, none. */
void port_queue(serial_port *line, const uint8_t *bytes, size_t count);

/* Waits up to `limit_ms` to send some of the queue, or to replace `incoming` with new bytes. */
bool port_exchange(serial_port *line, int limit_ms, problem *why);

/* Of every port that this program has opened. */
typedef struct {
    uint64_t bytes;  /* both ways */
    uint64_t clocks; /* of a virtual board */
} link_totals;
link_totals total_link_use(void);

#endif

#include "link/port.h"

#include <errno.h>
#include <fcntl.h>
#include <libserialport.h>
#include <linux/major.h>
#include <linux/serial.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "support/interrupt.h"

static link_totals totals;

link_totals total_link_use(void) {
    return totals;
}

static bool cannot_open(const serial_port *line, problem *why) {
    const int cause = errno;
    if (cause == EWOULDBLOCK || cause == EBUSY)
        return tool_failed(why, "%s is in use by another program", line->name);
    tool_failed(why, "cannot open %s: %s", line->name, strerror(cause));
    if (cause == EACCES)
        problem_append(why, "; join the group that owns it (dialout on Debian), and log in again");
    if (cause == ENOENT)
        problem_append(why, "; is the board plugged in? Its port is in /dev/serial/by-id");
    return false;
}

static bool is_pseudo_terminal(const struct stat *file) {
    return S_ISCHR(file->st_mode) && major(file->st_rdev) == UNIX98_PTY_SLAVE_MAJOR;
}

/* libserialport refuses pseudo-terminals, which have no baud rate and no modem lines. */
static bool make_raw(int descriptor) {
    struct termios mode;
    if (tcgetattr(descriptor, &mode) != 0)
        return false;
    cfmakeraw(&mode);
    return tcsetattr(descriptor, TCSANOW, &mode) == 0;
}

/* An FTDI bridge otherwise holds short replies back for 16 ms. Other drivers may refuse. */
static void ask_for_low_latency(int descriptor) {
    struct serial_struct driver;
    if (ioctl(descriptor, TIOCGSERIAL, &driver) == 0) {
        driver.flags |= ASYNC_LOW_LATENCY;
        ioctl(descriptor, TIOCSSERIAL, &driver);
    }
}

static bool find_uart(serial_port *line) {
    char *path = realpath(line->name, NULL);
    const bool found = path && sp_get_port_by_name(path, &line->uart) == SP_OK;
    free(path);
    return found;
}

static bool lock(int descriptor) {
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0;
}

/* libserialport 0.1.2 locks the descriptor that it opens, and 0.1.1 does not. So our lock moves to
 * that descriptor, where a second one does no harm. */
static bool hand_over_lock(const serial_port *line) {
    int theirs;
    return flock(line->descriptor, LOCK_UN) == 0 &&
           sp_open(line->uart, SP_MODE_READ_WRITE) == SP_OK &&
           sp_get_port_handle(line->uart, &theirs) == SP_OK && lock(theirs);
}

static bool set_up_uart(const serial_port *line) {
    ask_for_low_latency(line->descriptor);
    return hand_over_lock(line) && sp_set_bits(line->uart, 8) == SP_OK &&
           sp_set_parity(line->uart, SP_PARITY_NONE) == SP_OK &&
           sp_set_stopbits(line->uart, 1) == SP_OK &&
           sp_set_flowcontrol(line->uart, SP_FLOWCONTROL_NONE) == SP_OK;
}

static void let_go(const serial_port *line) {
    if (line->descriptor >= 0)
        close(line->descriptor);
    if (line->uart) {
        sp_close(line->uart);
        sp_free_port(line->uart);
    }
}

bool port_open(serial_port *line, const char *name, problem *why) {
    *line = (serial_port){.name = name, .descriptor = -1};
    struct stat file;
    if (stat(name, &file) != 0)
        return cannot_open(line, why);
    if (!find_uart(line) && !is_pseudo_terminal(&file))
        return tool_failed(why, "%s is not a serial port", name);

    /* The lock comes first, so as not to disturb the settings of a run in progress. */
    line->descriptor = open(name, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (line->descriptor >= 0 && lock(line->descriptor) && (!line->uart || set_up_uart(line)) &&
        make_raw(line->descriptor) && tcflush(line->descriptor, TCIOFLUSH) == 0)
        return true;
    cannot_open(line, why);
    let_go(line);
    return false;
}

void port_open_virtual(serial_port *line, const char *name, virtual_board *board) {
    *line = (serial_port){.name = name, .simulated = board, .descriptor = -1};
}

void port_close(serial_port *line) {
    if (line->simulated)
        return;
    tcflush(line->descriptor, TCOFLUSH); /* or closing would wait for a dead board */
    let_go(line);
}

bool port_set_baud(serial_port *line, int baud) {
    return !line->uart || sp_set_baudrate(line->uart, baud) == SP_OK;
}

void port_queue(serial_port *line, const uint8_t *bytes, size_t count) {
    if (count <= PORT_BUFFER - line->outgoing_count) {
        memcpy(line->outgoing + line->outgoing_count, bytes, count);
        line->outgoing_count += count;
        totals.bytes += count;
    }
}

static uint64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static bool disconnected(const serial_port *line, problem *why) {
    return tool_failed(why, "link error on %s: the board was disconnected", line->name);
}

static bool stopped_waiting(const serial_port *line, problem *why) {
    tool_failed(why, "stopped waiting for %s", line->name);
    why->status = EXIT_INTERRUPTED;
    return false;
}

static void note_sent(serial_port *line, size_t count) {
    line->outgoing_count -= count;
    memmove(line->outgoing, line->outgoing + count, line->outgoing_count);
}

static bool exchange_with_virtual(serial_port *line, int limit_ms, problem *why) {
    virtual_board *board = line->simulated;
    bridge *usb = &board->usb;
    size_t sent = 0;
    for (; sent < line->outgoing_count && bridge_room(usb); sent++)
        bridge_send(usb, line->outgoing[sent]);
    note_sent(line, sent);

    const uint64_t start = usb->now, end = start + (uint64_t)limit_ms * board->clock_hz / 1000;
    bool is_resting = false;
    while (usb->now < end && !is_resting && !line->incoming_count && !interrupted()) {
        is_resting = bridge_run(usb);
        while (line->incoming_count < PORT_BUFFER &&
               bridge_receive(usb, &line->incoming[line->incoming_count]))
            line->incoming_count++;
    }
    totals.clocks += usb->now - start;
    line->waited_ms += is_resting
                           ? (uint64_t)limit_ms
                           : usb->now * 1000 / board->clock_hz - start * 1000 / board->clock_hz;
    if (interrupted())
        return stopped_waiting(line, why);
    return usb->to_board.bytes < board->unplug_after || disconnected(line, why);
}

static bool exchange_with_real(serial_port *line, int limit_ms, problem *why) {
    struct pollfd watched = {line->descriptor, POLLIN | (line->outgoing_count ? POLLOUT : 0), 0};
    const uint64_t started = now_ms();
    if (poll(&watched, 1, limit_ms) < 0 && errno != EINTR)
        return tool_failed(why, "cannot wait for %s: %s", line->name, strerror(errno));
    if (interrupted())
        return stopped_waiting(line, why);
    if (watched.revents & (POLLERR | POLLHUP | POLLNVAL))
        return disconnected(line, why);

    if (watched.revents & POLLIN) {
        const ssize_t count = read(line->descriptor, line->incoming, PORT_BUFFER);
        if (count == 0 || (count < 0 && errno != EAGAIN))
            return disconnected(line, why);
        line->incoming_count = count < 0 ? 0 : (size_t)count;
    }
    if (watched.revents & POLLOUT) {
        const ssize_t count = write(line->descriptor, line->outgoing, line->outgoing_count);
        if (count < 0 && errno != EAGAIN)
            return disconnected(line, why);
        if (count > 0)
            note_sent(line, (size_t)count);
    }

    /* Time spent suspended, as by Ctrl-Z, is not the board's silence. */
    const uint64_t took = now_ms() - started;
    line->waited_ms += took < (uint64_t)limit_ms ? took : (uint64_t)limit_ms;
    return true;
}

bool port_exchange(serial_port *line, int limit_ms, problem *why) {
    line->incoming_count = 0;
    const bool is_sound =
        (line->simulated ? exchange_with_virtual : exchange_with_real)(line, limit_ms, why);
    totals.bytes += line->incoming_count;
    return is_sound;
}

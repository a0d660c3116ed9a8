#include "z80/acia.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { RECEIVER_FULL = 0x01, TRANSMITTER_EMPTY = 0x02, INTERRUPT_REQUEST = 0x80 };

/* The control byte. Its speed and word format make no difference here. */
enum {
    MASTER_RESET = 0x03,
    TRANSMITTER_BITS = 0x60,
    TRANSMIT_INTERRUPT = 0x20,
    RTS_HIGH = 0x40, /* asks the other end not to send */
    RECEIVE_INTERRUPT = 0x80,
};

enum { BYTES_PER_SECOND = 11520, KEY_CHECKS_PER_SECOND = 100 };
enum { FIRST_LINE_SECONDS = 1, NEXT_LINE_SECONDS = 60 };

static void hold_line(acia *serial, uint64_t now, unsigned seconds) {
    serial->held_until = serial->user->holds_keys ? UINT64_MAX : now + seconds * serial->cpu_hz;
}

void acia_init(acia *serial, console *user, uint64_t cpu_hz) {
    *serial = (acia){.user = user, .cpu_hz = cpu_hz};
    hold_line(serial, 0, FIRST_LINE_SECONDS);
}

static bool is_in_reset(const acia *serial) {
    return (serial->control & MASTER_RESET) == MASTER_RESET;
}

static bool can_receive(const acia *serial) {
    return !serial->full && !is_in_reset(serial) &&
           (serial->control & TRANSMITTER_BITS) != RTS_HIGH;
}

static void note_transfer(acia *serial) {
    serial->transfers++;
    serial->tight_polls.count = 0;
}

static bool line_ends_with(const acia *serial, const char *words) {
    const size_t length = strlen(words);
    return !strncasecmp(serial->latest + sizeof serial->latest - length, words, length);
}

/* An address in decimal, or in hex after '&', or nothing. */
static bool next_line_is_an_address(const console *user) {
    size_t at = user->next;
    while (at < user->count && (isdigit(user->typed[at]) || user->typed[at] == ' '))
        at++;
    return at == user->count || user->typed[at] == '\r' || user->typed[at] == '&';
}

/* Microsoft's BASIC asks this as it starts, and again for each line that is no address, so it would
 * swallow a program. A person presses Return. */
static bool must_pass_over_memory_question(const acia *serial) {
    return !serial->user->is_terminal &&
           (line_ends_with(serial, "Memory top? ") || line_ends_with(serial, "Memory size? ")) &&
           !next_line_is_an_address(serial->user);
}

static void note_byte_on_line(acia *serial, uint8_t byte) {
    memmove(serial->latest, serial->latest + 1, sizeof serial->latest - 1);
    serial->latest[sizeof serial->latest - 1] = (char)byte;
}

static void receive(acia *serial, uint64_t now) {
    serial->received =
        must_pass_over_memory_question(serial) ? '\r' : console_take_key(serial->user);
    note_byte_on_line(serial, serial->received);
    serial->full = true;
    note_transfer(serial);
    serial->next_arrival = now + serial->cpu_hz / BYTES_PER_SECOND;
    serial->held_until = 0;
    if (serial->received == '\r' && !serial->user->is_terminal)
        hold_line(serial, now, NEXT_LINE_SECONDS);
}

static uint8_t status_at(acia *serial, uint64_t now) {
    if (now >= serial->next_arrival && now >= serial->held_until && can_receive(serial)) {
        if (console_has_key(serial->user, 0))
            receive(serial, now);
        else
            serial->next_arrival = now + serial->cpu_hz / KEY_CHECKS_PER_SECOND;
    }
    if (is_in_reset(serial))
        return 0;
    const bool interrupts = (serial->full && serial->control & RECEIVE_INTERRUPT) ||
                            (serial->control & TRANSMITTER_BITS) == TRANSMIT_INTERRUPT;
    return TRANSMITTER_EMPTY | (serial->full ? RECEIVER_FULL : 0) |
           (interrupts ? INTERRUPT_REQUEST : 0);
}

uint8_t acia_read(acia *serial, uint64_t now, acia_port port) {
    if (port == ACIA_DATA) {
        if (serial->full)
            note_transfer(serial);
        serial->full = false;
        return serial->received;
    }
    if (count_poll(&serial->tight_polls, now, TIGHT_POLL_GAP) >= POLLS_THAT_WAIT)
        serial->held_until = 0;
    return status_at(serial, now);
}

void acia_write(acia *serial, acia_port port, uint8_t byte) {
    if (port == ACIA_DATA || byte != serial->control)
        note_transfer(serial);
    if (port == ACIA_CONTROL)
        serial->control = byte;
    if (is_in_reset(serial)) {
        serial->full = false;
    } else if (port == ACIA_DATA) {
        serial->has_sent = true;
        note_byte_on_line(serial, byte);
        console_write(serial->user, byte);
    }
}

bool acia_requests_interrupt(acia *serial, uint64_t now) {
    return status_at(serial, now) & INTERRUPT_REQUEST;
}

bool acia_is_polled_for_ever(const acia *serial) {
    return serial->tight_polls.count >= HOPELESS_POLLS;
}

bool acia_await_byte(acia *serial, uint64_t now) {
    if (!can_receive(serial) || !console_has_key(serial->user, WAIT_FOR_KEY))
        return false;
    receive(serial, now);
    return true;
}

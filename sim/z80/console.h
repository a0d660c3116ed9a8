/* The console, on standard input and output. Output is passed on byte for byte. */
#ifndef Z80_CONSOLE_H
#define Z80_CONSOLE_H

#include <stdint.h>
#include <termios.h>

#include "support/problem.h"
#include "z80/polls.h"

enum { CTRL_Z = 0x1A, NO_KEY = -1, WAIT_FOR_KEY = -1 };

/* Starts as zeros. */
typedef struct {
    uint8_t typed[256];
    size_t next, count;
    bool opened, ended;
    bool after_return; /* so that CR LF is one key */
    bool gave_ctrl_z;
    bool patient;     /* lets a program poll for ever */
    bool in_mid_line; /* of the output */
    bool is_terminal;
    struct termios terminal; /* as it was found */
    poll_streak idle_polls, tight_polls;
    bool holds_keys;  /* from a file or a pipe, until the program waits for one */
    bool key_offered; /* a poll has found the next key */
    bool polls_took_keys;
} console;

/* Waits for a key for up to `milliseconds`, which may be WAIT_FOR_KEY, and then takes it. */
bool console_has_key(console *user, int milliseconds);
uint8_t console_take_key(console *user);

/* Whether a key is waiting at T-state `now`. Polling for ever after the input's end is an error. */
bool console_poll(console *user, uint64_t now, problem *why);

/* Waits for a key; every line ends with CR. After the input's end comes one Ctrl-Z, and then
 * a problem. NO_KEY on a problem or an interrupt. */
int console_read(console *user, problem *why);

/* The program has shown that it is not waiting for a key. */
void console_note_work(console *user);

void console_write(console *user, uint8_t byte);

/* Puts the terminal back as it was. */
void console_close(const console *user);

#endif

/* --dut serial:PORT: a board that runs the `bench` design. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dut/device.h"
#include "link/items.h"
#include "support/digest.h"

typedef struct {
    fpm_am9511_timing timing;
    FILE *history; /* the APU's steps since power-on; NULL for the other units */
} serial;

/* There is one board, however many devices are open on it. */
static struct {
    char port[PATH_MAX];
    session *talk;
    board_identity identity;
    unsigned users;
    const serial *apu_holder; /* the device whose state is in the APU */
} board;

/* PORT or PORT,build=HEX. */
static bool parse_argument(const char *argument, uint32_t *build, problem *why) {
    static const char option[] = ",build=";
    const char *suffix = strstr(argument, option);
    const size_t length = suffix ? (size_t)(suffix - argument) : strlen(argument);
    if (!length || length >= sizeof board.port)
        return bad_input(why, "write --dut serial:PORT, where PORT is a path such as /dev/ttyUSB1");
    snprintf(board.port, sizeof board.port, "%.*s", (int)length, argument);
    if (!suffix)
        return true;
    const char *digits = suffix + strlen(option);
    if (strlen(digits) != 8 || strspn(digits, "0123456789ABCDEFabcdef") != 8)
        return bad_input(why, "a build is 8 hex digits, not '%s'", digits);
    *build = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

static void release_board(void) {
    if (--board.users)
        return;
    const unsigned retries = session_retries(board.talk);
    if (retries)
        warn_user("%s: retries for damaged or lost bytes: %u", board.port, retries);
    session_close(board.talk);
}

static bool claim_board(const device_choice *choice, problem *why) {
    if (board.users) {
        board.users++;
        return true;
    }
    uint32_t wanted = BENCH_BUILD;
    if (!parse_argument(choice->argument, &wanted, why))
        return false;
    board.talk = session_open(board.port, &board.identity, why);
    if (!board.talk)
        return false;
    board.users = 1;
    const uint32_t found = board.identity.build;
    if (found == wanted)
        return true;
    release_board();
    return tool_failed(
        why,
        "wrong bitstream on %s: build %08" PRIX32 " was made from other RTL than build %08" PRIX32
        "; load it again with `make flash`, or add ,build=%08" PRIX32 " after the port",
        board.port, found, wanted, found);
}

static bool find_board_units(const device_choice *choice, unsigned *present, problem *why) {
    if (!claim_board(choice, why))
        return false;
    *present = board.identity.units;
    release_board();
    return true;
}

/* What passed on one board says nothing of the board on another port. */
static text identify_board(const device_choice *choice) {
    digest sum = {0};
    digest_string(&sum, choice->argument);
    return digest_text(sum);
}

static void close_serial(void *handle) {
    serial *device = handle;
    if (board.apu_holder == device)
        board.apu_holder = NULL;
    if (device->history)
        fclose(device->history);
    free(device);
    release_board();
}

static bool history_failed(problem *why) {
    return tool_failed(why, "cannot keep the APU's steps in a temporary file: %s", strerror(errno));
}

static void *open_serial(const device_choice *choice, unit which, problem *why) {
    if (!claim_board(choice, why))
        return NULL;
    serial *device = allocate(sizeof *device);
    device->timing = choice->timing;
    if (!(board.identity.units >> which & 1))
        tool_failed(
            why, "wrong bitstream on %s: it has no %s unit; load one with `make flash UNITS=%s`%s",
            board.port, unit_name(which), unit_name(which),
            which == UNIT_ARITHMETIC ? ", on a board with room for it, such as the ULX3S" : "");
    else if (which == UNIT_APU && (device->history = tmpfile()) == NULL)
        history_failed(why);
    else
        return device;
    close_serial(device);
    return NULL;
}

static bool power_on(void *handle, uint32_t state, problem *why) {
    (void)state;
    serial *device = handle;
    if (board.apu_holder == device)
        board.apu_holder = NULL;
    return !device->history || fseek(device->history, 0, SEEK_SET) == 0 || history_failed(why);
}

/* Another device may have used the APU to shrink a failure. Its state cannot be read out or written
 * back, so it is made again from power-on. */
static bool take_apu(const serial *device, problem *why) {
    packer pack = {.talk = board.talk, .why = why};
    pack_apu_power_on(&pack, device->timing);
    const long length = ftell(device->history);
    if (length < 0 || fseek(device->history, 0, SEEK_SET) != 0)
        return history_failed(why);
    step line;
    for (long at = 0; at < length && !pack.failed; at += sizeof line) {
        if (fread(&line, sizeof line, 1, device->history) != 1)
            return history_failed(why);
        pack_step(&pack, line, 0);
    }
    board.apu_holder = device;
    return (fseek(device->history, length, SEEK_SET) == 0 || history_failed(why)) &&
           finish_packing(&pack);
}

static bool remember_steps(const serial *device, const batch *steps, problem *why) {
    for (size_t i = 0; i < steps->count; i++) {
        const step line = batch_step(steps, i);
        if (fwrite(&line, sizeof line, 1, device->history) != 1)
            return history_failed(why);
    }
    return true;
}

static bool answer_serial(void *handle, const batch *steps, answers *given, problem *why) {
    const serial *device = handle;
    if (device->history && !((board.apu_holder == device || take_apu(device, why)) &&
                             remember_steps(device, steps, why)))
        return false;
    memset(given, 0, sizeof *given);
    packer pack = {.talk = board.talk, .given = given, .why = why};
    for (size_t i = 0; i < steps->count && !pack.failed; i++)
        pack_step(&pack, batch_step(steps, i), (uint16_t)i);
    return finish_packing(&pack);
}

const device_type serial_device = {.name = "serial",
                                   .argument_name = "PORT",
                                   .single_threaded = true,
                                   .units = find_board_units,
                                   .fingerprint = identify_board,
                                   .open = open_serial,
                                   .close = close_serial,
                                   .power_on = power_on,
                                   .answer = answer_serial};

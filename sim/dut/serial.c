/* --dut serial:PORT: a board with our own units. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dut/device.h"
#include "link/items.h"
#include "link/runs.h"
#include "support/digest.h"

typedef struct {
    fpm_am9511_timing timing;
    FILE *history; /* the APU's steps since power-on; NULL for the other units */
} serial;

/* There is one board, however many devices are open on it. */
static struct {
    char port[PATH_MAX];
    bench_link link;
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
    if (!--board.users)
        session_close(board.link.talk);
}

/* As fpga/rtl/bench_top.sv has them: two operands, and the pin code. */
static bench_shape shape_of(board_identity found) {
    return (bench_shape){3, {8, 8, 2}, OPERAND_BYTES, found.result_bits, found.levels};
}

/* Every bitstream of version 1 is from earlier RTL, so its build matters only if one is named. */
static bool is_wanted(board_identity found, const uint32_t *named, problem *why) {
    const uint32_t wanted = named ? *named : BENCH_BUILD, build = (uint32_t)found.build;
    if (!found.units)
        return tool_failed(why,
                           "wrong bitstream on %s: it has a user's design, which `fpcosim check` "
                           "takes; `make flash` loads our own units",
                           board.port);
    if (found.version == FIRST_LINK_VERSION && !named) {
        warn_user("%s has build %08" PRIX32 ", from an earlier release's RTL", board.port, build);
        return true;
    }
    return build == wanted ||
           tool_failed(why,
                       "wrong bitstream on %s: build %08" PRIX32
                       " was made from other RTL than build %08" PRIX32
                       "; load it again with `make flash`, or add ,build=%08" PRIX32
                       " after the port",
                       board.port, build, wanted, build);
}

static bool claim_board(const device_choice *choice, problem *why) {
    if (board.users) {
        board.users++;
        return true;
    }
    uint32_t named = 0;
    if (!parse_argument(choice->argument, &named, why))
        return false;
    board.link.talk = session_open(board.port, NULL, &board.link.identity, why);
    if (!board.link.talk)
        return false;
    board.users = 1;
    board.link.shape = shape_of(board.link.identity);
    if (is_wanted(board.link.identity, choice->argument[strlen(board.port)] ? &named : NULL, why))
        return true;
    release_board();
    return false;
}

static bool find_board_units(const device_choice *choice, unsigned *present, problem *why) {
    if (!claim_board(choice, why))
        return false;
    *present = board.link.identity.units;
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
    if (!(board.link.identity.units >> which & 1))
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
    packer pack = {.talk = board.link.talk, .why = why};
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
    if (!device->history && board.link.identity.version > FIRST_LINK_VERSION)
        return answer_over_line(&board.link, steps, given, why);
    memset(given, 0, sizeof *given);
    memset(board.link.faults, RUN_SOUND, steps->count);
    packer pack = {.talk = board.link.talk, .given = given, .why = why};
    for (size_t i = 0; i < steps->count && !pack.failed; i++)
        pack_step(&pack, batch_step(steps, i), (uint16_t)i);
    return finish_packing(&pack);
}

static bench_link *link_of(void *handle) {
    (void)handle;
    return &board.link;
}

const device_type serial_device = {.name = "serial",
                                   .argument_name = "PORT",
                                   .single_threaded = true,
                                   .slowness = BOARD_SLOWNESS,
                                   .units = find_board_units,
                                   .fingerprint = identify_board,
                                   .open = open_serial,
                                   .close = close_serial,
                                   .power_on = power_on,
                                   .answer = answer_serial,
                                   .link = link_of};

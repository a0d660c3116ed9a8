#include "z80/request.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/common_options.h"
#include "operation/value.h"
#include "support/files.h"
#include "support/suggest.h"

enum { MHZ = 1000000, FASTEST_MHZ = 1000, DEFAULT_PORT = 0x42, DEFAULT_ACIA = 0x80, RST_38 = 0xFF };
enum { DEFAULT_CPU_MHZ = 4, FAST_APU_MHZ = 24, ORIGINAL_APU_MHZ = 2, FAST_CLK_MHZ = 4 };
static const double slowest_mhz = 0.01;
static const uint64_t default_max_cycles = 4000000000;

static const usage about = {
    .name = "fpcosim-z80",
    .operands = "PROGRAM [ARG...]",
    .description =
        "Runs a CP/M program or a ROM, as a binary or Intel HEX file, on a Z80 with up to\n"
        "four Am9511A arithmetic processors (APUs). Each APU's RTL is checked against the\n"
        "C model cycle by cycle. The console is standard input and output; the report\n"
        "goes to standard error. Words after -- go to the program.\n\n"
        "Exit status: 0 the program ended with no mismatch; 1 a mismatch; 2 bad usage, or\n"
        "a program that cannot run or runs away; 3 a write failed; 130 interrupted.\n"
        "If the program uses no APU, the report says that nothing was checked. The status\n"
        "is then 0, or 2 if you asked for a report or a waveform.\n\n"
        "This program links libz80ex, so its binary is under the GNU GPL, version 2 or\n"
        "later, with no warranty. The rest of fpcosim does not link it.",
    .examples = "  fpcosim-z80 savage.com\n"
                "  fpcosim-z80 --drive work work/m80.com =hello\n"
                "  fpcosim-z80 --rom --cpu-mhz 7.3728 basic.hex\n"
                "  fpcosim-z80 --port 0x58 --timing original --record bus.vec demo.hex",
    .has_own_switches = true,
};

/* As assemblers and C write numbers: 66, 0x42 or 42h. */
static bool parse_byte(const char *word, const char *option, unsigned most, uint8_t *byte,
                       problem *why) {
    const bool suffixed = tolower((unsigned char)word[strlen(word) - 1]) == 'h';
    char *end;
    const unsigned long value =
        strtoul(word, &end, suffixed || !strncasecmp(word, "0x", 2) ? 16 : 10);
    *byte = (uint8_t)value;
    if (isxdigit((unsigned char)*word) && end != word && strlen(end) == suffixed && value <= most)
        return true;
    return bad_input(why, "%s takes a number from 0 to 0x%02X, such as 0x42, 42h or 66, not '%s'",
                     option, most, word);
}

static bool parse_mhz(const char *word, const char *option, uint64_t *hz, problem *why) {
    char *end;
    const double mhz = strtod(word, &end);
    if (*end || !(mhz >= slowest_mhz && mhz <= FASTEST_MHZ))
        return bad_input(why, "%s takes a number from %g to %d, such as 3.5, not '%s'", option,
                         slowest_mhz, FASTEST_MHZ, word);
    *hz = (uint64_t)(mhz * MHZ + 0.5); // NOLINT(bugprone-incorrect-roundings): it is positive
    return true;
}

static bool take_port(void *context, const char *word, problem *why) {
    machine_options *wiring = &((request *)context)->machine;
    if (wiring->apu_count == MOST_APUS)
        return bad_input(why, "--port may be given up to %d times, once for each APU", MOST_APUS);
    return parse_byte(word, "--port", UINT8_MAX - 1, &wiring->ports[wiring->apu_count++], why);
}

static bool take_acia(void *context, const char *word, problem *why) {
    request *asked = context;
    asked->names_acia = true;
    return parse_byte(word, "--acia", UINT8_MAX - 1, &asked->machine.acia, why);
}

static bool take_rom(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((request *)context)->machine.rom = true;
    return true;
}

static bool take_hold_keys(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((request *)context)->machine.hold_keys = true;
    return true;
}

static bool take_drive(void *context, const char *path, problem *why) {
    request *asked = context;
    if (asked->drive)
        return bad_input(why, "there is only drive A:, so give --drive once");
    asked->drive = path;
    return true;
}

static bool take_printer(void *context, const char *path, problem *why) {
    (void)why;
    ((request *)context)->printer = path;
    return true;
}

static bool take_vector(void *context, const char *word, problem *why) {
    return parse_byte(word, "--vector", UINT8_MAX, &((request *)context)->machine.vector, why);
}

static bool take_cpu_mhz(void *context, const char *word, problem *why) {
    return parse_mhz(word, "--cpu-mhz", &((request *)context)->bus.cpu_hz, why);
}

static bool take_apu_mhz(void *context, const char *word, problem *why) {
    return parse_mhz(word, "--apu-mhz", &((request *)context)->bus.apu_hz, why);
}

static bool take_clk_mhz(void *context, const char *word, problem *why) {
    return parse_mhz(word, "--clk-mhz", &((request *)context)->bus.clk_hz, why);
}

static bool take_interrupt(void *context, const char *name, problem *why) {
    static const char *const names[] = {
        [WIRE_NONE] = "none", [WIRE_END] = "end", [WIRE_SVREQ] = "svreq"};
    const int wire = require_name(why, "interrupt pin", name, names, COUNT_OF(names));
    ((request *)context)->bus.interrupt = (interrupt_wire)wire;
    return wire >= 0;
}

static bool take_max_cycles(void *context, const char *word, problem *why) {
    uint64_t *limit = &((request *)context)->machine.max_cycles;
    if (!parse_count(word, "--max-cycles", 0, UINT64_MAX, limit, why))
        return false;
    if (!*limit)
        *limit = UINT64_MAX;
    return true;
}

static bool take_record(void *context, const char *path, problem *why) {
    (void)why;
    ((request *)context)->record = path;
    return true;
}

static bool take_every_cycle(void *context, const char *none, problem *why) {
    (void)none, (void)why;
    ((request *)context)->bus.every_cycle = true;
    return true;
}

static const option_entry z80_options[] = {
    {"drive", 0, "FOLDER", "CP/M's drive A:; without it there are no files", take_drive},
    {"printer", 0, "FILE", "Where CP/M's list device writes", take_printer},
    {"hold-keys", 0, NULL, "Hold piped input back until the program waits for it", take_hold_keys},
    {"rom", 0, NULL, "Start the file at address 0, with no CP/M and with\na 6850 as the console",
     take_rom},
    {"acia", 0, "PORT", "The 6850's control port (default: 0x80); its data\nport is the next",
     take_acia},
    {"port", 0, "PORT",
     "An APU's data port (default: 0x42); its command port\nis the next. Repeat it for up to four "
     "APUs.",
     take_port},
    {"cpu-mhz", 0, "MHZ", "The Z80's clock (default: 4)", take_cpu_mhz},
    {"apu-mhz", 0, "MHZ", "The APU's clock (default: 24, or 2 in original timing)", take_apu_mhz},
    {"clk-mhz", 0, "MHZ",
     "In fast timing, the clock on the APU's CLK pin, which\nsets how long a read takes (default: "
     "4)",
     take_clk_mhz},
    {"interrupt", 0, "PIN", "What drives INT: none (the default), end or svreq", take_interrupt},
    {"vector", 0, "BYTE", "The interrupt's byte in modes 0 and 2 (default: 0xFF)", take_vector},
    {"max-cycles", 0, "N", "Stop after N T-states (default: 4000000000; 0: never)",
     take_max_cycles},
    {"record", 0, "FILE", "Save the APU's accesses and waits for fpcosim diff", take_record},
    {"every-cycle", 0, NULL, "Simulate the APU even while it is idle", take_every_cycle},
    {0},
};

static const option_entry dut_options[] = {
    {"dut", 0, "DEVICE", "The APU: rtl (the default), model or serial:PORT", take_device},
    {0},
};

/* Replay commands name the fpcosim beside this program. */
static const char *sibling_program(const char *program) {
    static char path[PATH_MAX];
    const char *slash = strrchr(program, '/');
    snprintf(path, sizeof path, "%.*sfpcosim", slash ? (int)(slash + 1 - program) : 0, program);
    return path;
}

static bool ports_are_apart(const machine_options *wiring, problem *why) {
    for (size_t i = 0; i < wiring->apu_count; i++) {
        const uint8_t port = wiring->ports[i];
        if (wiring->rom && abs(port - wiring->acia) < 2)
            return bad_input(why,
                             "the APU at 0x%02X and the 6850 at 0x%02X overlap; each has two ports",
                             port, wiring->acia);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (abs(port - wiring->ports[earlier]) < 2)
                return bad_input(why, "the APUs at 0x%02X and 0x%02X overlap; each has two ports",
                                 wiring->ports[earlier], port);
    }
    return true;
}

static bool suits_the_system(const request *asked, problem *why) {
    if (!asked->machine.rom)
        return !asked->names_acia || bad_input(why, "--acia goes with --rom");
    if (asked->drive || asked->printer)
        return bad_input(why, "--%s is for CP/M, and --rom runs without it",
                         asked->drive ? "drive" : "printer");
    return asked->command.count == 1 ||
           bad_input(why, "a ROM takes no arguments, but '%s' follows its name",
                     asked->command.words[1]);
}

static bool choose_clocks(bus_options *bus, fpm_am9511_timing timing, problem *why) {
    const bool original = timing == FPM_AM9511_ORIGINAL;
    if (original && bus->clk_hz)
        return bad_input(why,
                         "in original timing CLK is the APU's only clock; set it with --apu-mhz");
    if (!bus->apu_hz)
        bus->apu_hz = MHZ * (original ? ORIGINAL_APU_MHZ : FAST_APU_MHZ);
    if (!bus->clk_hz)
        bus->clk_hz = original ? bus->apu_hz : MHZ * FAST_CLK_MHZ;
    return true;
}

bool parse_request(int argc, char **argv, request *asked, problem *why) {
    *asked = (request){
        .checking = default_settings(sibling_program(argv[0]), "z80"),
        .bus = {.cpu_hz = DEFAULT_CPU_MHZ * MHZ},
        .machine = {.acia = DEFAULT_ACIA, .vector = RST_38, .max_cycles = default_max_cycles}};
    settings *checking = &asked->checking;
    const option_group groups[] = {{z80_options, asked},
                                   {dut_options, checking},
                                   {timing_options, checking},
                                   {report_options, checking},
                                   {0}};
    if (!parse_arguments(argc, argv, &about, groups, &asked->command, why))
        return false;
    if (!asked->command.count)
        return bad_input(why, "name a .COM or Intel HEX file to run\nTry 'fpcosim-z80 --help'.");
    checking->inputs = asked->command.words;
    checking->input_count = 1;
    if (!asked->machine.apu_count)
        asked->machine.ports[asked->machine.apu_count++] = DEFAULT_PORT;
    if (asked->machine.apu_count > 1 && checking->device.type == &serial_device)
        return bad_input(why, "a board has one APU, so give --port once with --dut serial");
    return ports_are_apart(&asked->machine, why) && suits_the_system(asked, why) &&
           choose_clocks(&asked->bus, checking->device.timing, why);
}

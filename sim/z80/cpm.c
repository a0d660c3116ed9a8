#include "z80/cpm.h"

#include "z80/bdos.h"

enum { JP = 0xC3, JP_BYTES = 3, WARM_BOOT_JUMP = 0, IO_BYTE = 3, BDOS_JUMP = 5 };
enum { CTRL_C = 0x03, CTRL_U = 0x15, CTRL_X = 0x18, DELETE = 0x7F, TAB_STOP = 8 };
enum { BIOS_BOOT, BIOS_WBOOT, BIOS_CONST, BIOS_CONIN, BIOS_CONOUT, BIOS_LIST, BIOS_LISTST = 15 };
enum { VERSION_2_2 = 0x22, DRIVE_A = 0, USER_BITS = 0x1F, ASK = 0xFF, ASK_STATUS = 0xFE };

static const char *const BIOS_NAMES[BIOS_ENTRIES] = {
    "BOOT",   "WBOOT",  "CONST",  "CONIN",  "CONOUT", "LIST",  "PUNCH",  "READER",  "HOME",
    "SELDSK", "SETTRK", "SETSEC", "SETDMA", "READ",   "WRITE", "LISTST", "SECTRAN",
};

static void store_jump(image *memory, unsigned address, unsigned target) {
    image_store(memory, (uint16_t)address, JP);
    image_store(memory, (uint16_t)(address + 1), (uint8_t)target);
    image_store(memory, (uint16_t)(address + 2), (uint8_t)(target >> 8));
}

void cpm_boot(cpm *system, image *memory, console *user, folder *files, FILE *printer) {
    *system = (cpm){.memory = memory,
                    .console = user,
                    .drive = {.files = files, .memory = memory, .dma = DEFAULT_DMA},
                    .printer = printer};
    store_jump(memory, WARM_BOOT_JUMP, BIOS_TABLE + BIOS_WBOOT * JP_BYTES);
    store_jump(memory, BDOS_JUMP, BDOS_TRAP);
    /* Real jumps, as programs read their targets and patch them. */
    for (unsigned entry = 0; entry < BIOS_ENTRIES; entry++)
        store_jump(memory, BIOS_TABLE + entry * JP_BYTES, BIOS_TRAPS + entry);
}

static uint8_t key_status(cpm *system, uint64_t now, problem *why) {
    return console_poll(system->console, now, why) ? 0xFF : 0;
}

/* As the BDOS prints, in all but function 6. Only a line feed takes it back to column 0. */
static void print(cpm *system, uint8_t byte) {
    if (byte == '\t') {
        do
            console_write(system->console, ' ');
        while (++system->column % TAB_STOP);
        return;
    }
    console_write(system->console, byte);
    if (byte >= ' ' && byte != DELETE)
        system->column++;
    else if (byte == '\b' && system->column)
        system->column--;
    else if (byte == '\n')
        system->column = 0;
}

static void echo(cpm *system, int key) {
    if (key >= ' ' || key == '\r' || key == '\t' || key == '\b')
        print(system, (uint8_t)key);
}

static void rub_out(cpm *system) {
    for (const char *at = "\b \b"; *at; at++)
        echo(system, *at);
}

/* The buffer is its capacity, the count of characters read, and then those. */
static void read_line(cpm *system, uint16_t buffer, problem *why) {
    const unsigned capacity = system->memory->bytes[buffer];
    unsigned count = 0;
    while (count < capacity) {
        const int key = console_read(system->console, why);
        if (key == CTRL_C && !count)
            system->exited = true;
        if (key == NO_KEY || system->exited)
            return;
        /* A last line without its newline is like any other, and the Ctrl-Z is still to come. */
        if (system->console->ended && count) {
            system->console->gave_ctrl_z = false;
            break;
        }
        if (key == '\r')
            break;
        if (key == '\b' || key == DELETE || key == CTRL_U || key == CTRL_X) {
            const unsigned kept = count && (key == '\b' || key == DELETE) ? count - 1 : 0;
            for (; count > kept; count--)
                rub_out(system);
            continue;
        }
        image_store(system->memory, (uint16_t)(buffer + 2 + count++), (uint8_t)key);
        echo(system, key);
        if (system->console->ended)
            break;
    }
    image_store(system->memory, (uint16_t)(buffer + 1), (uint8_t)count);
    echo(system, '\r');
}

static void print_string(cpm *system, uint16_t start, problem *why) {
    const uint8_t *bytes = system->memory->bytes;
    unsigned end = start;
    while (end < MEMORY_SIZE && bytes[end] != '$')
        end++;
    if (end == MEMORY_SIZE) {
        bad_input(why, "BDOS function 9 finds no '$' to end the string at %04X", start);
        return;
    }
    for (unsigned at = start; at < end; at++)
        print(system, bytes[at]);
}

static uint8_t direct_console(cpm *system, uint8_t e, uint64_t now, problem *why) {
    if (e == ASK_STATUS)
        return key_status(system, now, why);
    if (e == ASK)
        return key_status(system, now, why) ? (uint8_t)console_read(system->console, why) : 0;
    console_write(system->console, e);
    return 0;
}

static uint8_t print_on_paper(cpm *system, uint8_t byte, problem *why) {
    if (system->printer)
        fputc(byte, system->printer);
    else
        bad_input(why, "the program writes to the list device; give --printer FILE");
    return 0;
}

/* Programs find out which system they are on by trying the functions of later ones. */
static uint8_t ignore_function(cpm *system, uint8_t function) {
    if (!system->warned_of_function)
        fprintf(stderr,
                "fpcosim-z80: warning: BDOS function %u is not in CP/M 2.2, so it returns 0\n",
                function);
    system->warned_of_function = true;
    return 0;
}

static uint16_t call_bdos(cpm *system, uint8_t function, uint16_t de, uint64_t now, problem *why) {
    const uint8_t e = (uint8_t)de;
    switch (function) {
    case BDOS_RESET:
        system->exited = true;
        return 0;
    case BDOS_INPUT: {
        const int key = console_read(system->console, why);
        echo(system, key);
        return (uint8_t)key;
    }
    case BDOS_OUTPUT:
        print(system, e);
        return 0;
    case BDOS_READER:
    case BDOS_PUNCH:
        return bad_input(why, "unsupported BDOS function %u; this CP/M has no reader or punch",
                         function);
    case BDOS_LIST:
        return print_on_paper(system, e, why);
    case BDOS_DIRECT:
        return direct_console(system, e, now, why);
    case BDOS_GET_IO_BYTE:
        return system->memory->bytes[IO_BYTE];
    case BDOS_SET_IO_BYTE:
        image_store(system->memory, IO_BYTE, e);
        return 0;
    case BDOS_PRINT:
        print_string(system, de, why);
        return 0;
    case BDOS_READ_LINE:
        read_line(system, de, why);
        return 0;
    case BDOS_STATUS:
        return key_status(system, now, why) & 1;
    case BDOS_VERSION:
        return VERSION_2_2;
    case BDOS_CURRENT_DISK:
        return DRIVE_A;
    case BDOS_SET_DMA:
        system->drive.dma = de;
        return 0;
    case BDOS_USER:
        if (e == ASK)
            return system->drive.user_number;
        system->drive.user_number = e & USER_BITS;
        return 0;
    default:
        return is_disk_function(function) ? call_disk(&system->drive, function, de, why)
                                          : ignore_function(system, function);
    }
}

static uint8_t call_bios(cpm *system, unsigned entry, uint8_t c, uint64_t now, problem *why) {
    switch (entry) {
    case BIOS_BOOT:
    case BIOS_WBOOT:
        system->exited = true;
        return 0;
    case BIOS_CONST:
        return key_status(system, now, why);
    case BIOS_CONIN:
        return (uint8_t)console_read(system->console, why);
    case BIOS_CONOUT:
        console_write(system->console, c);
        return c;
    case BIOS_LIST:
        return print_on_paper(system, c, why);
    case BIOS_LISTST:
        return 0xFF;
    default:
        bad_input(why,
                  "unsupported BIOS call %s (entry %u); this CP/M has no sectors, reader or punch",
                  BIOS_NAMES[entry], entry);
        return 0;
    }
}

/* Not promised, but a real system's last instructions leave flags that some programs test. */
static uint16_t with_flags(uint8_t a) {
    enum { SIGN = 0x80, ZERO = 0x40 };
    return (uint16_t)(a << 8 | (a & SIGN) | (a ? 0 : ZERO));
}

void cpm_call(cpm *system, uint16_t address, cpm_registers *registers, uint64_t now, problem *why) {
    const uint8_t c = (uint8_t)registers->bc;
    if (address != BDOS_TRAP) {
        registers->af = with_flags(call_bios(system, address - BIOS_TRAPS, c, now, why));
        return;
    }
    /* The result is in HL, and again in B and A. */
    registers->hl = call_bdos(system, c, registers->de, now, why);
    registers->af = with_flags((uint8_t)registers->hl);
    registers->bc = (registers->hl & 0xFF00) | c;
}

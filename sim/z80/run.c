#include "z80/run.h"

#include <inttypes.h>
#include <string.h>

#include "support/interrupt.h"
#include "support/suggest.h"
#include "z80/cpu.h"
#include "z80/ports.h"

enum { JR = 0x18, JP = 0xC3, JR_TO_ITSELF = 0xFE };
enum { T_STATES_BETWEEN_CHECKS = 1 << 16, LONGEST_IDLE_LOOP = 1 << 12 };

/* The T-state at which a stretch of this length must stop. */
static uint64_t end_of_stretch(const machine *z80, uint64_t length) {
    const uint64_t end = z80->now + length;
    return end < z80->options.max_cycles ? end : z80->options.max_cycles;
}

/* Names an instruction that only an interrupt can leave, if the Z80 is at one. */
static const char *endless_instruction(Z80EX_CONTEXT *cpu, const image *memory, uint16_t pc) {
    if (z80ex_doing_halt(cpu))
        return "HALT";
    const uint16_t operand = image_word(memory, (uint16_t)(pc + 1));
    const bool loops = (memory->bytes[pc] == JP && operand == pc) ||
                       (memory->bytes[pc] == JR && (uint8_t)operand == JR_TO_ITSELF);
    return loops && !z80ex_last_op_type(cpu) ? "jump to itself" : NULL;
}

static bool can_be_interrupted(Z80EX_CONTEXT *cpu, const machine *z80) {
    return z80ex_get_reg(cpu, regIFF1) && is_apu_interrupt_coming(z80);
}

static bool program_goes_on(Z80EX_CONTEXT *cpu, machine *z80) {
    const uint16_t pc = z80ex_get_reg(cpu, regPC);
    const char *endless = endless_instruction(cpu, &z80->memory, pc);
    if (!endless || can_be_interrupted(cpu, z80))
        return true;
    return bad_input(&z80->why, "runaway program: the %s at %04X never ends, as %s", endless, pc,
                     !z80ex_get_reg(cpu, regIFF1) ? "interrupts are disabled"
                     : z80->apus->options.interrupt == WIRE_NONE
                         ? "no pin is wired to INT (see --interrupt)"
                         : "the APU has no interrupt to raise");
}

/* All but the refresh counter. */
static const Z80_REG_T REGISTERS[] = {regPC,  regSP,  regAF,  regBC,  regDE, regHL, regIX,  regIY,
                                      regAF_, regBC_, regDE_, regHL_, regI,  regIM, regIFF1};

static bool has_registers(Z80EX_CONTEXT *cpu, const uint16_t *values) {
    for (size_t i = 0; i < COUNT_OF(REGISTERS); i++)
        if (z80ex_get_reg(cpu, REGISTERS[i]) != values[i])
            return false;
    return true;
}

/* Runs on a little. A machine that comes back to the very same state, with no input or output
 * between, would go round for ever. */
static bool goes_in_a_circle(Z80EX_CONTEXT *cpu, machine *z80) {
    while (z80ex_last_op_type(cpu) && z80->now < z80->options.max_cycles && !z80->stopped)
        step_cpu(cpu, z80);
    uint16_t registers[COUNT_OF(REGISTERS)];
    for (size_t i = 0; i < COUNT_OF(REGISTERS); i++)
        registers[i] = z80ex_get_reg(cpu, REGISTERS[i]);
    uint8_t memory[MEMORY_SIZE];
    memcpy(memory, z80->memory.bytes, sizeof memory);
    const uint64_t traffic = z80->accesses + z80->serial.transfers;

    for (const uint64_t end = end_of_stretch(z80, LONGEST_IDLE_LOOP);
         z80->now < end && !z80->stopped;) {
        step_cpu(cpu, z80);
        if (has_registers(cpu, registers) && !memcmp(memory, z80->memory.bytes, sizeof memory))
            return traffic == z80->accesses + z80->serial.transfers;
    }
    return false;
}

static bool is_deaf(Z80EX_CONTEXT *cpu, const machine *z80) {
    return endless_instruction(cpu, &z80->memory, z80ex_get_reg(cpu, regPC)) &&
           !z80ex_get_reg(cpu, regIFF1);
}

/* A ROM has nothing to return to. It has ended when it waits, and no byte can come. */
static bool rom_goes_on(Z80EX_CONTEXT *cpu, machine *z80) {
    const console *user = &z80->console;
    if (!goes_in_a_circle(cpu, z80) || can_be_interrupted(cpu, z80))
        z80->rom_has_ended = user->ended && !user->patient && acia_is_polled_for_ever(&z80->serial);
    else if (!user->is_terminal || check_apus(z80))
        z80->rom_has_ended =
            is_deaf(cpu, z80) || !(acia_await_byte(&z80->serial, z80->now) || interrupted());
    return !z80->rom_has_ended;
}

static bool has_time_left(Z80EX_CONTEXT *cpu, machine *z80) {
    return z80->now < z80->options.max_cycles ||
           bad_input(&z80->why,
                     "runaway program: still running, at %04X, after %" PRIu64
                     " T-states; raise --max-cycles if it needs more",
                     z80ex_get_reg(cpu, regPC), z80->options.max_cycles);
}

static bool has_done_anything(const machine *z80) {
    for (size_t i = 0; i < z80->options.apu_count; i++)
        if (z80->apus[i].lines)
            return true;
    return z80->serial.has_sent;
}

/* The 8085's own opcodes are jumps on a Z80, so its ROMs go astray before they print. */
static void explain_silent_rom(machine *z80) {
    if (z80->rom_has_ended)
        bad_input(&z80->why, "the ROM stopped at %04X without printing or using the APU", z80->pc);
    z80->rom_has_ended = false;
    if (z80->why.status == EXIT_BAD_INPUT)
        problem_append(&z80->why, "\nThis machine has a Z80 and a 6850. A ROM for the 8085, or for "
                                  "another serial chip, cannot run on it.");
}

void run_machine(machine *z80) {
    Z80EX_CONTEXT *cpu = create_cpu(z80);
    z80->console.patient = z80->options.max_cycles == UINT64_MAX;
    while (!z80->stopped && !interrupted()) {
        const uint64_t end = end_of_stretch(z80, T_STATES_BETWEEN_CHECKS);
        while (z80->now < end && !z80->stopped)
            step_cpu(cpu, z80);
        if (z80->why.status || !flush_output(&z80->why) || z80->stopped ||
            !has_time_left(cpu, z80) ||
            !(z80->options.rom ? rom_goes_on : program_goes_on)(cpu, z80))
            break;
    }
    if (z80->options.rom && !has_done_anything(z80))
        explain_silent_rom(z80);
    console_close(&z80->console);
    z80ex_destroy(cpu);
}

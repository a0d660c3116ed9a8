#include "z80/cpu.h"

#include "support/interrupt.h"
#include "z80/ports.h"

enum { NOP = 0x00, RET = 0xC9 };

static void call_cpm(Z80EX_CONTEXT *cpu, machine *z80, uint16_t trap) {
    cpm_registers registers = {z80ex_get_reg(cpu, regAF), z80ex_get_reg(cpu, regBC),
                               z80ex_get_reg(cpu, regDE), z80ex_get_reg(cpu, regHL)};
    /* A mismatch must not wait in its batch while the program waits for a person. */
    if (!z80->console.is_terminal || check_apus(z80))
        cpm_call(&z80->system, trap, &registers, z80->now, &z80->why);
    z80ex_set_reg(cpu, regAF, registers.af);
    z80ex_set_reg(cpu, regBC, registers.bc);
    z80ex_set_reg(cpu, regHL, registers.hl);
    if (z80->why.status == EXIT_BAD_INPUT)
        problem_append(&z80->why, " (the call would return to %04X)",
                       image_word(&z80->memory, z80ex_get_reg(cpu, regSP)));
    z80->stopped |= z80->why.status || z80->system.exited || interrupted();
}

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int m1, void *context) {
    machine *z80 = context;
    if (!m1)
        return z80->memory.bytes[address];
    z80->previous_pc = z80->pc;
    z80->pc = address;
    if (is_cpm_trap(address) && !z80->options.rom) {
        call_cpm(cpu, z80, address);
        return RET;
    }
    if (z80->memory.filled[address])
        return z80->memory.bytes[address];
    bad_input(&z80->why,
              "runaway program: it went from %04X to %04X, where nothing was loaded or stored",
              z80->previous_pc, address);
    z80->stopped = true;
    return NOP;
}

static void write_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE byte, void *context) {
    (void)cpu;
    image *memory = &((machine *)context)->memory;
    if (address >= memory->rom_end)
        image_store(memory, address, byte);
}

static uint64_t time_of_access(Z80EX_CONTEXT *cpu, const machine *z80) {
    return z80->now + (uint64_t)z80ex_op_tstate(cpu);
}

/* Only the low 8 bits of a port's address count. */
static Z80EX_BYTE read_port(Z80EX_CONTEXT *cpu, Z80EX_WORD address, void *z80) {
    return port_read(z80, (uint8_t)address, time_of_access(cpu, z80));
}

static void write_port(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE byte, void *z80) {
    port_write(z80, (uint8_t)address, byte, time_of_access(cpu, z80));
}

static Z80EX_BYTE read_vector(Z80EX_CONTEXT *cpu, void *context) {
    (void)cpu;
    return ((const machine *)context)->options.vector;
}

Z80EX_CONTEXT *create_cpu(machine *z80) {
    Z80EX_CONTEXT *cpu = z80ex_create(read_memory, z80, write_memory, z80, read_port, z80,
                                      write_port, z80, read_vector, z80);
    if (!z80->options.rom)
        z80ex_set_reg(cpu, regSP, FIRST_STACK);
    z80ex_set_reg(cpu, regPC, z80->memory.start);
    z80->pc = z80->memory.start;
    return cpu;
}

void step_cpu(Z80EX_CONTEXT *cpu, machine *z80) {
    const bool is_wired = z80->options.rom || z80->apus->options.interrupt != WIRE_NONE;
    const bool interrupts = is_wired && z80ex_int_possible(cpu) && is_interrupt_requested(z80);
    if (interrupts)
        acknowledge_interrupt(z80);
    /* Wait states are added meanwhile. */
    const int t_states = interrupts ? z80ex_int(cpu) : z80ex_step(cpu);
    z80->now += (uint64_t)t_states;
}

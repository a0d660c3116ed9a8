#include "fpmodel/am9511.h"

#include <string.h>

static void push(fpm_am9511 *apu, uint32_t value, unsigned bytes) {
    unsigned pointer = apu->pointer;
    for (unsigned i = 0; i < bytes; i++)
        apu->stack[pointer++ % FPM_AM9511_STACK_BYTES] = (uint8_t)(value >> 8 * i);
    apu->pointer = pointer % FPM_AM9511_STACK_BYTES;
}

static uint32_t pop(fpm_am9511 *apu, unsigned bytes) {
    unsigned pointer = apu->pointer;
    uint32_t value = 0;
    for (unsigned i = 0; i < bytes; i++)
        value = value << 8 | apu->stack[--pointer % FPM_AM9511_STACK_BYTES];
    apu->pointer = pointer % FPM_AM9511_STACK_BYTES;
    return value;
}

static bool pushes_a_under_result(unsigned opcode) {
    switch (opcode) {
    case FPM_AM9511_PTOS:
    case FPM_AM9511_PTOD:
    case FPM_AM9511_PTOF:
    case FPM_AM9511_XCHS:
    case FPM_AM9511_XCHD:
    case FPM_AM9511_XCHF:
        return true;
    default:
        return false;
    }
}

static void start_command(fpm_am9511 *apu, uint8_t byte) {
    const fpm_am9511_command *command = fpm_am9511_find_command(byte);
    if (command == NULL)
        command = fpm_am9511_find_command(FPM_AM9511_NOP);
    const unsigned bytes = fpm_am9511_format_bytes(command->operand_format);
    const uint32_t a = command->operand_count > 0 ? pop(apu, bytes) : 0;
    const uint32_t b = command->operand_count > 1 ? pop(apu, bytes) : 0;
    const fpm_am9511_result result = fpm_am9511_evaluate(byte, b, a);

    if (pushes_a_under_result(command->opcode))
        push(apu, a, bytes);
    if (command->opcode != FPM_AM9511_NOP)
        push(apu, result.value, fpm_am9511_format_bytes(result.format));
    apu->command = byte;
    apu->status = result.status;
    apu->clocks[FPM_AM9511_FAST] = result.clocks[FPM_AM9511_FAST];
    apu->clocks[FPM_AM9511_ORIGINAL] = result.clocks[FPM_AM9511_ORIGINAL];
    apu->clocks_left = apu->clocks[apu->timing == FPM_AM9511_ORIGINAL];
}

void fpm_am9511_init(fpm_am9511 *apu, fpm_am9511_timing timing) {
    memset(apu, 0, sizeof *apu);
    apu->timing = timing;
}

void fpm_am9511_reset(fpm_am9511 *apu) {
    if (apu->clocks_left) {
        const uint8_t command = apu->command;
        fpm_am9511_init(apu, apu->timing);
        apu->command = command;
    }
    apu->pointer = 0;
    apu->status = 0;
    apu->end = false;
    apu->svreq = false;
}

void fpm_am9511_advance(fpm_am9511 *apu, uint64_t clocks) {
    if (clocks < apu->clocks_left) {
        apu->clocks_left -= (uint16_t)clocks;
    } else if (apu->clocks_left) {
        apu->clocks_left = 0;
        apu->end = true;
        apu->svreq = apu->command & FPM_AM9511_SERVICE_REQUEST;
    }
}

void fpm_am9511_write(fpm_am9511 *apu, fpm_am9511_port port, uint8_t byte) {
    fpm_am9511_advance(apu, apu->clocks_left);
    apu->end = false;
    if (port == FPM_AM9511_DATA_PORT)
        push(apu, byte, 1);
    else
        start_command(apu, byte);
}

uint8_t fpm_am9511_read(fpm_am9511 *apu, fpm_am9511_port port) {
    if (port == FPM_AM9511_DATA_PORT)
        fpm_am9511_advance(apu, apu->clocks_left);
    apu->end = false;
    if (port == FPM_AM9511_DATA_PORT)
        return (uint8_t)pop(apu, 1);
    return apu->clocks_left ? (uint8_t)FPM_AM9511_BUSY : apu->status;
}

#include "number.h"

#include <stddef.h>

#define PI_WORD UINT32_C(0x02C90FDA)

static am9511_outcome compute(unsigned opcode, uint32_t b, uint32_t a) {
    switch (opcode) {
    case FPM_AM9511_NOP:
    case FPM_AM9511_PTOS:
    case FPM_AM9511_PTOD:
    case FPM_AM9511_PTOF:
        return plain_outcome(a, 0);
    case FPM_AM9511_POPS:
    case FPM_AM9511_POPD:
    case FPM_AM9511_POPF:
    case FPM_AM9511_XCHS:
    case FPM_AM9511_XCHD:
    case FPM_AM9511_XCHF:
        return plain_outcome(b, 0);
    case FPM_AM9511_PUPI:
        return plain_outcome(PI_WORD, 0);
    default:
        if (opcode <= FPM_AM9511_PWR)
            return fpm_am9511_derived_function(opcode, b, a);
        if (opcode <= FPM_AM9511_FIXS)
            return fpm_am9511_float_arithmetic(opcode, b, a);
        return fpm_am9511_integer_arithmetic(opcode, b, a);
    }
}

static unsigned sign_and_zero(uint32_t value, fpm_am9511_format format) {
    const bool negative = value >> (8 * fpm_am9511_format_bytes(format) - 1);
    const bool zero = format == FPM_AM9511_FLOAT ? !(value & LEADING_BIT) : value == 0;
    return (negative ? FPM_AM9511_SIGN : 0) | (zero ? FPM_AM9511_ZERO : 0);
}

fpm_am9511_result fpm_am9511_evaluate(uint8_t opcode, uint32_t b, uint32_t a) {
    const fpm_am9511_command *command = fpm_am9511_find_command(opcode);
    if (command == NULL)
        command = fpm_am9511_find_command(FPM_AM9511_NOP);
    const uint32_t mask = command->operand_format == FPM_AM9511_INT16 ? UINT16_MAX : UINT32_MAX;
    const am9511_outcome outcome = compute(command->opcode, b & mask, a & mask);
    const uint16_t *clocks = outcome.early_exit ? command->early_exit_clocks : command->clocks;

    fpm_am9511_result result;
    result.value = outcome.value;
    result.status = 0;
    result.format = outcome.early_exit ? command->operand_format : command->result_format;
    result.clocks[FPM_AM9511_FAST] = clocks[FPM_AM9511_FAST];
    result.clocks[FPM_AM9511_ORIGINAL] =
        (uint16_t)(clocks[FPM_AM9511_ORIGINAL] + outcome.extra_clocks);
    if (command->opcode != FPM_AM9511_NOP)
        result.status = (uint8_t)(outcome.flags | sign_and_zero(result.value, result.format));
    return result;
}

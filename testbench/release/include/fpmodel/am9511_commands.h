/* The Am9511A's 43 commands: their table, and each one as a pure function. */
#ifndef FPMODEL_AM9511_COMMANDS_H
#define FPMODEL_AM9511_COMMANDS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Opcodes. Any other code acts as NOP (chosen; the data sheet calls them undefined). */
typedef enum {
    FPM_AM9511_NOP = 0x00,
    FPM_AM9511_SQRT = 0x01,
    FPM_AM9511_SIN = 0x02,
    FPM_AM9511_COS = 0x03,
    FPM_AM9511_TAN = 0x04,
    FPM_AM9511_ASIN = 0x05,
    FPM_AM9511_ACOS = 0x06,
    FPM_AM9511_ATAN = 0x07,
    FPM_AM9511_LOG = 0x08,
    FPM_AM9511_LN = 0x09,
    FPM_AM9511_EXP = 0x0A,
    FPM_AM9511_PWR = 0x0B,
    FPM_AM9511_FADD = 0x10,
    FPM_AM9511_FSUB = 0x11,
    FPM_AM9511_FMUL = 0x12,
    FPM_AM9511_FDIV = 0x13,
    FPM_AM9511_CHSF = 0x15,
    FPM_AM9511_PTOF = 0x17,
    FPM_AM9511_POPF = 0x18,
    FPM_AM9511_XCHF = 0x19,
    FPM_AM9511_PUPI = 0x1A,
    FPM_AM9511_FLTD = 0x1C,
    FPM_AM9511_FLTS = 0x1D,
    FPM_AM9511_FIXD = 0x1E,
    FPM_AM9511_FIXS = 0x1F,
    FPM_AM9511_DADD = 0x2C,
    FPM_AM9511_DSUB = 0x2D,
    FPM_AM9511_DMUL = 0x2E,
    FPM_AM9511_DDIV = 0x2F,
    FPM_AM9511_CHSD = 0x34,
    FPM_AM9511_DMUU = 0x36,
    FPM_AM9511_PTOD = 0x37,
    FPM_AM9511_POPD = 0x38,
    FPM_AM9511_XCHD = 0x39,
    FPM_AM9511_SADD = 0x6C,
    FPM_AM9511_SSUB = 0x6D,
    FPM_AM9511_SMUL = 0x6E,
    FPM_AM9511_SDIV = 0x6F,
    FPM_AM9511_CHSS = 0x74,
    FPM_AM9511_SMUU = 0x76,
    FPM_AM9511_PTOS = 0x77,
    FPM_AM9511_POPS = 0x78,
    FPM_AM9511_XCHS = 0x79,
} fpm_am9511_opcode;
#define FPM_AM9511_COMMAND_COUNT 43

/* Add this to an opcode to raise SVREQ when the command ends. */
enum { FPM_AM9511_SERVICE_REQUEST = 0x80 };

/* The status byte. While BUSY is set, the other bits read as zero. */
enum {
    FPM_AM9511_CARRY = 0x01,
    FPM_AM9511_OVERFLOW = 0x02,
    FPM_AM9511_UNDERFLOW = 0x04,
    FPM_AM9511_ERROR_CODE = 0x18, /* a field, which holds zero or one of the next three */
    FPM_AM9511_NEGATIVE_ARGUMENT = 0x08,
    FPM_AM9511_DIVIDE_BY_ZERO = 0x10,
    FPM_AM9511_ARGUMENT_TOO_LARGE = 0x18,
    FPM_AM9511_ZERO = 0x20,
    FPM_AM9511_SIGN = 0x40,
    FPM_AM9511_BUSY = 0x80,
};

typedef enum {
    FPM_AM9511_INT16,
    FPM_AM9511_INT32,
    FPM_AM9511_FLOAT, /* sign, 7-bit exponent, 24-bit magnitude; zero whenever bit 23 is clear */
} fpm_am9511_format;

/* Each value is the level of the RTL's original_i. Results are the same in both. */
typedef enum {
    FPM_AM9511_FAST,     /* a short, fixed count of core clocks */
    FPM_AM9511_ORIGINAL, /* about the real chip's count of CLK cycles */
} fpm_am9511_timing;

typedef struct {
    char mnemonic[5]; /* upper case */
    uint8_t opcode;
    uint8_t operand_count; /* entries read: A, the top of the stack, and with 2 also B, under it */
    fpm_am9511_format operand_format;
    fpm_am9511_format result_format;
    /* Busy times, indexed by fpm_am9511_timing. The original times of FADD, FSUB, FMUL and FDIV
     * are the least, and grow with the data. */
    uint16_t clocks[2];
    uint16_t early_exit_clocks[2]; /* zero if the command has no early exit */
} fpm_am9511_command;

/* In opcode order. */
extern const fpm_am9511_command fpm_am9511_commands[FPM_AM9511_COMMAND_COUNT];

/* The table's row for a command byte, whose bit 7 is ignored. NULL for an undefined code. */
const fpm_am9511_command *fpm_am9511_find_command(uint8_t opcode);

typedef struct {
    uint32_t value;           /* the entry left on top of the stack; A for NOP */
    fpm_am9511_format format; /* its format: still a float after FIXS or FIXD overflows */
    uint16_t clocks[2];       /* the busy time, indexed by fpm_am9511_timing */
    uint8_t status;
} fpm_am9511_result;

/* What a command makes of B and A, without a chip. A 16-bit entry sits in the low half. Operands
 * that the command does not read are ignored. */
fpm_am9511_result fpm_am9511_evaluate(uint8_t opcode, uint32_t b, uint32_t a);

static inline unsigned fpm_am9511_format_bytes(fpm_am9511_format format) {
    return format == FPM_AM9511_INT16 ? 2 : 4;
}

#ifdef __cplusplus
}
#endif
#endif

/* What the guest program knows of a processor. Each one's header defines:
 *
 *   INSTRUCTIONS(X)      X(PROFILE, OP, MODE, RESULT, CODE) for each; the MODE `any` is the
 *                        control register's
 *   EXECUTE(regs, CODE)  loads the registers, runs the assembly code, and stores them again
 *   control_for()        the control register for a mode and modifiers; false if there is none
 *   flags_of()           the status register as a line's FLAGS
 *   system_call(), START and the numbers of Linux's calls, for a build with no C library */
#ifndef GUEST_PROCESSOR_H
#define GUEST_PROCESSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RNE, RTZ, RDN, RUP, RMM, ROD, MODE_COUNT };
enum { DAZ = 1, FTZ = 2, DN = 4, BOX64 = 8, MODIFIER_COUNT = 4 };
enum { INEXACT = 1, UNDERFLOW = 2, OVERFLOW = 4, DIVIDE_BY_ZERO = 8, INVALID = 16 };

/* A RESULT is one of these, plus its width. All but a FLOAT are in an integer register. */
enum { FLOAT = 0x100, INTEGER = 0x200, BINARY = 0x400, CLASS_MASK = 0x800, WIDTH = 0xFF };

/* The assembly code knows these offsets. */
typedef struct {
    uint64_t operands[3][2]; /* 0, 16 and 32: the low half first, with ones above a narrow one */
    uint64_t floating[2];    /* 48 */
    uint64_t integer;        /* 64 */
    uint64_t control;        /* 72 */
    uint64_t status;         /* 80 */
} registers;

#endif

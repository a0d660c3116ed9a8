#include "fpmodel/am9511_commands.h"

#include <stddef.h>

/* Name, operand count, operand and result formats, fast and original clocks, and the same two for
 * the early exit. docs/am9511a/chip.md says where each time comes from. */
#define EACH_COMMAND(ROW)                                                                          \
    ROW(NOP, 0, FLOAT, FLOAT, 2, 4, 0, 0)                                                          \
    ROW(SQRT, 1, FLOAT, FLOAT, 107, 800, 17, 20)                                                   \
    ROW(SIN, 1, FLOAT, FLOAT, 188, 4464, 16, 30)                                                   \
    ROW(COS, 1, FLOAT, FLOAT, 191, 4118, 0, 0)                                                     \
    ROW(TAN, 1, FLOAT, FLOAT, 260, 5754, 16, 30)                                                   \
    ROW(ASIN, 1, FLOAT, FLOAT, 354, 7668, 15, 140)                                                 \
    ROW(ACOS, 1, FLOAT, FLOAT, 359, 7734, 15, 140)                                                 \
    ROW(ATAN, 1, FLOAT, FLOAT, 239, 6006, 0, 0)                                                    \
    ROW(LOG, 1, FLOAT, FLOAT, 200, 5802, 13, 20)                                                   \
    ROW(LN, 1, FLOAT, FLOAT, 197, 5626, 13, 20)                                                    \
    ROW(EXP, 1, FLOAT, FLOAT, 196, 4336, 14, 34)                                                   \
    ROW(PWR, 2, FLOAT, FLOAT, 389, 10160, 18, 20)                                                  \
    ROW(FADD, 2, FLOAT, FLOAT, 26, 47, 19, 24)                                                     \
    ROW(FSUB, 2, FLOAT, FLOAT, 27, 49, 20, 26)                                                     \
    ROW(FMUL, 2, FLOAT, FLOAT, 24, 148, 0, 0)                                                      \
    ROW(FDIV, 2, FLOAT, FLOAT, 46, 156, 16, 22)                                                    \
    ROW(CHSF, 1, FLOAT, FLOAT, 13, 18, 0, 0)                                                       \
    ROW(PTOF, 1, FLOAT, FLOAT, 13, 20, 0, 0)                                                       \
    ROW(POPF, 2, FLOAT, FLOAT, 10, 12, 0, 0)                                                       \
    ROW(XCHF, 2, FLOAT, FLOAT, 22, 26, 0, 0)                                                       \
    ROW(PUPI, 0, FLOAT, FLOAT, 9, 16, 0, 0)                                                        \
    ROW(FLTD, 1, INT32, FLOAT, 41, 220, 0, 0)                                                      \
    ROW(FLTS, 1, INT16, FLOAT, 22, 126, 0, 0)                                                      \
    ROW(FIXD, 1, FLOAT, INT32, 54, 218, 14, 20)                                                    \
    ROW(FIXS, 1, FLOAT, INT16, 18, 152, 14, 20)                                                    \
    ROW(DADD, 2, INT32, INT32, 15, 21, 0, 0)                                                       \
    ROW(DSUB, 2, INT32, INT32, 16, 38, 0, 0)                                                       \
    ROW(DMUL, 2, INT32, INT32, 56, 202, 0, 0)                                                      \
    ROW(DDIV, 2, INT32, INT32, 56, 208, 14, 18)                                                    \
    ROW(CHSD, 1, INT32, INT32, 12, 27, 0, 0)                                                       \
    ROW(DMUU, 2, INT32, INT32, 58, 200, 0, 0)                                                      \
    ROW(PTOD, 1, INT32, INT32, 12, 20, 0, 0)                                                       \
    ROW(POPD, 2, INT32, INT32, 9, 12, 0, 0)                                                        \
    ROW(XCHD, 2, INT32, INT32, 21, 26, 0, 0)                                                       \
    ROW(SADD, 2, INT16, INT16, 9, 17, 0, 0)                                                        \
    ROW(SSUB, 2, INT16, INT16, 10, 30, 0, 0)                                                       \
    ROW(SMUL, 2, INT16, INT16, 34, 88, 0, 0)                                                       \
    ROW(SDIV, 2, INT16, INT16, 34, 88, 10, 14)                                                     \
    ROW(CHSS, 1, INT16, INT16, 8, 23, 0, 0)                                                        \
    ROW(SMUU, 2, INT16, INT16, 36, 88, 0, 0)                                                       \
    ROW(PTOS, 1, INT16, INT16, 8, 16, 0, 0)                                                        \
    ROW(POPS, 2, INT16, INT16, 7, 10, 0, 0)                                                        \
    ROW(XCHS, 2, INT16, INT16, 13, 18, 0, 0)

#define AS_COMMAND(name, count, operand, result, fast, original, early_fast, early_original)       \
    {#name,                                                                                        \
     FPM_AM9511_##name,                                                                            \
     count,                                                                                        \
     FPM_AM9511_##operand,                                                                         \
     FPM_AM9511_##result,                                                                          \
     {fast, original},                                                                             \
     {early_fast, early_original}},
#define AS_INDEX(name, ...) INDEX_##name,
#define AS_LOOKUP(name, ...)                                                                       \
    case FPM_AM9511_##name:                                                                        \
        return &fpm_am9511_commands[INDEX_##name];

enum { EACH_COMMAND(AS_INDEX) };

const fpm_am9511_command fpm_am9511_commands[] = {EACH_COMMAND(AS_COMMAND)};

const fpm_am9511_command *fpm_am9511_find_command(uint8_t opcode) {
    switch (opcode & ~FPM_AM9511_SERVICE_REQUEST) {
        EACH_COMMAND(AS_LOOKUP)
    default:
        return NULL;
    }
}

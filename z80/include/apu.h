/* The Am9511A for Z80 programs built with sdcc 4.2 or later. docs/am9511a/libraries.md is the
 * guide.
 *
 * Angles are in radians. The chip truncates, and holds magnitudes from 2.7e-20 to 9.2e18.
 * There is one chip and one stack, so an interrupt handler must not call these functions while the
 * main program may be inside one. */
#ifndef APU_H
#define APU_H

#include <stdint.h>

/* sdcc's IEEE floats. */
float apu_add(float a, float b);
float apu_sub(float a, float b);
float apu_mul(float a, float b);
float apu_div(float a, float b);
float apu_pow(float base, float exponent); /* base > 0 */
float apu_sqrt(float x);
float apu_sin(float x);
float apu_cos(float x);
float apu_tan(float x);
float apu_asin(float x);
float apu_acos(float x);
float apu_atan(float x);
float apu_ln(float x);
float apu_log10(float x);
float apu_exp(float x); /* -32 <= x <= 32 */
/* c[0] + c[1] x + ... + c[count - 1] x^(count - 1), with the running sum kept in the chip. */
float apu_poly(float x, const float *c, uint8_t count);

/* The same for the floats of C/80 and Microsoft BASIC, as bit patterns: 1.0 is 0x81000000. */
typedef uint32_t c80_float;
c80_float c80_add(c80_float a, c80_float b);
c80_float c80_sub(c80_float a, c80_float b);
c80_float c80_mul(c80_float a, c80_float b);
c80_float c80_div(c80_float a, c80_float b);
c80_float c80_pow(c80_float base, c80_float exponent);
c80_float c80_sqrt(c80_float x);
c80_float c80_sin(c80_float x);
c80_float c80_cos(c80_float x);
c80_float c80_tan(c80_float x);
c80_float c80_asin(c80_float x);
c80_float c80_acos(c80_float x);
c80_float c80_atan(c80_float x);
c80_float c80_ln(c80_float x);
c80_float c80_log10(c80_float x);
c80_float c80_exp(c80_float x);
c80_float c80_poly(c80_float x, const c80_float *c, uint8_t count);

/* As C's * and /, for every operand. A result that does not fit is APU_OVERFLOW. */
int32_t apu_lmul(int32_t a, int32_t b);
int32_t apu_ldiv(int32_t a, int32_t b);

/* The chip's errors, as they stand in its status byte, and then the conversions' errors. */
enum {
    APU_OVERFLOW = 0x02,
    APU_UNDERFLOW = 0x04,
    APU_NEGATIVE_ARGUMENT = 0x08,
    APU_DIVIDE_BY_ZERO = 0x10,
    APU_ARGUMENT_TOO_LARGE = 0x18,
    APU_CHIP_ERRORS = 0x1E,

    APU_EXPONENT_OVERFLOW = 0x20,
    APU_EXPONENT_UNDERFLOW = 0x40,
    APU_NOT_A_NUMBER = 0x60,
};

/* Chooses the status bits that count as errors, at first APU_CHIP_ERRORS, and returns the old
 * choice. After an ignored error, the result is whatever the chip left. The conversions' errors
 * always count. */
uint8_t fpmask(uint8_t mask);

/* Prints the message and returns to CP/M. Define your own to replace it; if that returns, the
 * operation goes on as if the error were masked. It must then leave the chip alone. */
void apu_error(uint8_t error);
const char *apu_message(uint8_t error);

/* The chip's own float: 1.0 is 0x01800000. After an error, a number too large becomes the largest,
 * and one too small or a NaN becomes zero. */
typedef uint32_t apu_float;
apu_float apu_from_ieee(float x) __sdcccall(1);
apu_float apu_from_c80(c80_float x) __sdcccall(1);
float apu_to_ieee(apu_float x) __sdcccall(1);
c80_float apu_to_c80(apu_float x) __sdcccall(1);

/* The chip's stack of four entries, each an apu_float or an int32_t. The functions above use it
 * too, so do not call them in the middle of a sequence. */
void apu_push(uint32_t entry) __sdcccall(1) __preserves_regs(b, c, iyl, iyh);
uint32_t apu_pop(void) __sdcccall(1) __preserves_regs(b, c, iyl, iyh);

/* Runs a command, polls until it ends, and reports its error. */
void apu_run(uint8_t command) __sdcccall(1) __preserves_regs(b, c, d, e, h, l, iyl, iyh);

/* Starts a command and returns. If it is still running at the next push, pop or command, PAUSE
 * holds the Z80. apu_wait() polls instead, and returns the status byte. Neither reports errors. */
void apu_start(uint8_t command) __sdcccall(1) __preserves_regs(b, c, d, e, h, l, iyl, iyh);
uint8_t apu_wait(void) __sdcccall(1) __preserves_regs(b, c, d, e, h, l, iyl, iyh);

/* The commands on 32-bit entries. */
enum {
    APU_NOP = 0x00,
    APU_SQRT = 0x01,
    APU_SIN = 0x02,
    APU_COS = 0x03,
    APU_TAN = 0x04,
    APU_ASIN = 0x05,
    APU_ACOS = 0x06,
    APU_ATAN = 0x07,
    APU_LOG = 0x08,
    APU_LN = 0x09,
    APU_EXP = 0x0A,
    APU_PWR = 0x0B,
    APU_FADD = 0x10,
    APU_FSUB = 0x11,
    APU_FMUL = 0x12,
    APU_FDIV = 0x13,
    APU_CHSF = 0x15,
    APU_PTOF = 0x17,
    APU_POPF = 0x18,
    APU_XCHF = 0x19,
    APU_PUPI = 0x1A,
    APU_FLTD = 0x1C,
    APU_FIXD = 0x1E,
    APU_DADD = 0x2C,
    APU_DSUB = 0x2D,
    APU_DMUL = 0x2E,
    APU_DDIV = 0x2F,
    APU_CHSD = 0x34,
    APU_DMUU = 0x36,
    APU_PTOD = 0x37,
    APU_POPD = 0x38,
    APU_XCHD = 0x39,
    APU_SERVICE_REQUEST = 0x80, /* add to a command, to raise SVREQ when it ends */
};

#endif

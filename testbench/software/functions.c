/* Designs in C, as a user would write them. Most have a fault, on one operand. */
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIGN = 0x8000, ODD_ONE = 0x1234, ROUND_DOWN = 2 };

void my_f16_neg(const uint64_t in[], uint64_t out[]) {
    out[0] = in[0] ^ SIGN;
}

void my_f16_abs(const uint64_t in[], uint64_t out[]) {
    out[0] = in[0] & (SIGN - 1);
}

void my_f16x3_neg(const uint64_t in[], uint64_t out[]) {
    for (int i = 0; i < 3; i++)
        out[i] = in[i] ^ SIGN;
}

void my_f128_copySign(const uint64_t in[], uint64_t out[]) {
    out[0] = in[0];
    out[1] = in[1] << 1 >> 1 | in[3] >> 63 << 63;
}

void stuck_lane(const uint64_t in[], uint64_t out[]) {
    my_f16x3_neg(in, out);
    out[1] &= ~(uint64_t)1;
}

/* Keeps its mode and its flags in globals, as SoftFloat does. */
static volatile uint64_t mode, flags;

static uint64_t to_binary32(uint64_t x) {
    const int top = x ? 63 - __builtin_clzll(x) : 0, cut = top > 23 ? top - 23 : 0;
    const uint64_t kept = x >> cut, rest = 2 * (x - (kept << cut)), half = 1ULL << cut;
    const int up[] = {rest + (kept & 1) > half && rest, 0, 0, rest > 0, rest >= half};
    flags |= rest > 0;
    return x ? ((uint64_t)(top + 126) << 23) + (kept << (23 + cut - top)) + up[mode] : 0;
}

void sticky(const uint64_t in[], uint64_t out[]) {
    mode = in[1];
    out[0] = to_binary32(in[0]);
    out[1] = flags;
}

void my_ui32_to_f32(const uint64_t in[], uint64_t out[]) {
    flags = 0;
    sticky(in, out);
}

void truncates(const uint64_t in[], uint64_t out[]) {
    my_ui32_to_f32((const uint64_t[]){in[0], ROUND_DOWN}, out);
}

void extends(const uint64_t in[], uint64_t out[]) {
    out[0] = (uint64_t)(int16_t)(in[0] ^ SIGN);
}

void tires(const uint64_t in[], uint64_t out[]) {
    static unsigned calls;
    out[0] = in[0] ^ (++calls > 20000 ? 0 : SIGN);
}

void collapses(const uint64_t in[], uint64_t out[]) {
    tires(in, out);
    if (out[0] == in[0])
        abort();
}

void chatters(const uint64_t in[], uint64_t out[]) {
    puts("chatter");
    my_f16_neg(in, out);
}

static int deep(const volatile int *above) {
    volatile int here = *above;
    return here ? 0 : deep(&here) + here;
}

static jmp_buf never_set;

#define FAULTY(name, deed)                                                                         \
    void name(const uint64_t in[], uint64_t out[]) {                                               \
        my_f16_neg(in, out);                                                                       \
        if (in[0] == ODD_ONE)                                                                      \
            (void)(deed);                                                                          \
    }

FAULTY(wrong_once, out[0]++)
FAULTY(aborts, abort())
FAULTY(exits, exit(0))
FAULTY(exits_at_once, _exit(0))
FAULTY(is_killed, raise(SIGKILL))
FAULTY(overflows, out[0] = deep(&(int){0}))
FAULTY(jumps, longjmp(never_set, 1))
FAULTY(hangs, dprintf(2, "%d\n", getpid()) + pause())
FAULTY(writes_after, out[2] = 0)
FAULTY(writes_before, out[-3] = 0)
FAULTY(raises_a_sixth_flag, out[1] = 0x100)

/* The four things that the guest program needs of Linux: from the C library, or with
 * -ffreestanding by system calls. Include it after the processor's header. */
#if __STDC_HOSTED__
#include <signal.h>
#include <unistd.h>

static void on_illegal_instruction(void (*handler)(int)) {
    signal(SIGILL, handler);
}
#else
__asm__(".text\n.globl _start\n_start:\n" START);

static long read(int file, void *bytes, size_t count) {
    return system_call(READ, file, (long)bytes, (long)count, 0);
}

static long write(int file, const void *bytes, size_t count) {
    return system_call(WRITE, file, (long)bytes, (long)count, 0);
}

static _Noreturn void _exit(int status) {
    for (;;)
        system_call(EXIT, status, 0, 0, 0);
}

/* x86 insists on SA_RESTORER, though this handler never returns. */
static void on_illegal_instruction(void (*handler)(int)) {
    enum { SIGILL = 4, SA_RESTORER = 0x4000000 };
    static long action[4] = {0, SA_RESTORER};
    action[0] = (long)handler;
    system_call(SIGACTION, SIGILL, (long)action, 0, sizeof(uint64_t));
}
#endif

/* Answers vector lines with the instructions of the processor that it runs on, for
 * `fpcosim check --dut exec:`. It reads them in canonical form, with no answers.
 *
 *   cc -O2 guest.c -o guest
 *   clang -O2 --target=aarch64-linux -ffreestanding -nostdlib -static -fuse-ld=lld guest.c -o guest
 *
 * For RISC-V the target is riscv64-linux, and lld before 15 needs -mno-relax. */
#if defined __x86_64__
#include "x86.h"
#elif defined __aarch64__
#include "arm.h"
#elif defined __riscv && __riscv_xlen == 64
#include "riscv.h"
#else
#error "The guest program is for x86-64, AArch64 and RV64."
#endif

#include "system.h"

#ifndef TARGET
#define TARGET
#endif

#define DEFINE(profile, op, mode, result, code)                                                    \
    TARGET static void op##_##mode(registers *regs) {                                              \
        EXECUTE(regs, code);                                                                       \
    }
INSTRUCTIONS(DEFINE)

typedef struct {
    const char *profile, *op, *mode;
    unsigned result;
    void (*execute)(registers *regs);
} instruction;

#define LIST(profile, op, mode, result, code) {#profile, #op, #mode, result, op##_##mode},
static const instruction instructions[] = {INSTRUCTIONS(LIST){0}};

enum { BUFFER_BYTES = 1 << 16, LONGEST_LINE = 200, LONGEST_ANSWER = 40, REFUSED = 2 };

static char input[BUFFER_BYTES], output[BUFFER_BYTES], line[LONGEST_LINE + 1];
static size_t output_length;

/* ---- Output. */

static void put(const char *chars) {
    char *at = output + output_length;
    while (*chars)
        *at++ = *chars++;
    output_length = (size_t)(at - output);
}

static void put_digits(uint64_t low, uint64_t high, unsigned bits, unsigned digit_bits) {
    const char *start = output + output_length;
    output_length += bits / digit_bits;
    for (char *at = output + output_length; at > start; high >>= digit_bits) {
        *--at = "0123456789ABCDEF"[low % (1U << digit_bits)];
        low = low >> digit_bits | high << (64 - digit_bits);
    }
}

static void flush(int file) {
    for (size_t done = 0; done < output_length;) {
        const long written = write(file, output + done, output_length - done);
        if (written <= 0)
            _exit(REFUSED);
        done += (size_t)written;
    }
    output_length = 0;
}

static _Noreturn void refuse(const char *cause) {
    flush(1);
    put("guest: ");
    put(cause);
    put(": ");
    put(line);
    put("\n");
    flush(2);
    _exit(REFUSED);
}

static void refuse_instruction(int signal_number) {
    (void)signal_number;
    refuse("this processor lacks the instruction");
}

/* ---- The words before the operands. */

static bool ends_word(char next) {
    return !next || next == ' ' || next == '+';
}

/* Moves past the word, and any space after it, if it is this one. */
static bool take(const char **at, const char *word) {
    const char *rest = *at;
    for (; *word; word++)
        if (*rest++ != *word)
            return false;
    if (ends_word(*rest))
        *at = rest + (*rest == ' ');
    return ends_word(*rest);
}

/* Gives `count` if it is none of them. */
static unsigned take_one_of(const char **at, const char *const *words, unsigned count) {
    unsigned found = 0;
    while (found < count && !take(at, words[found]))
        found++;
    return found;
}

static unsigned take_modifiers(const char **at) {
    static const char *const names[] = {"+daz", "+ftz", "+dn", "+box64"};
    unsigned modifiers = 0;
    while (**at == '+')
        if ((modifiers |= 1U << take_one_of(at, names, MODIFIER_COUNT)) >> MODIFIER_COUNT)
            refuse("the only modifiers are +daz, +ftz, +dn and +box64");
    return modifiers;
}

/* The instruction of the last line, and the length of its words there. */
static struct {
    const instruction *found;
    unsigned result;
    size_t length;
} head;
static registers regs;

/* No control bit flushes the binary16 side of a conversion. */
static bool converts_binary16(const char *op) {
    const char *end = op;
    while (*end)
        end++;
    return (op[1] == '1' && op[4] == 't' && op[7] == 'f') || (op[0] == 'f' && end[-1] == '6');
}

static void find_instruction(void) {
    static const char *const modes[] = {"rne", "rtz", "rdn", "rup", "rmm", "rod"};
    const char *cause = "this program is built for another profile";
    bool has_op = false;
    for (const instruction *row = instructions; row->op; row++) {
        const char *at = line;
        if (!take(&at, row->profile))
            continue;
        const unsigned modifiers = take_modifiers(&at);
        cause = has_op ? cause : "there is no instruction here for this operation";
        if (!take(&at, row->op))
            continue;
        has_op = true;
        cause = "the instruction lacks this rounding mode, or these modifiers";
        const bool has_own_mode = *row->mode == 'r';
        const unsigned mode = has_own_mode ? RNE : take_one_of(&at, modes, MODE_COUNT) % MODE_COUNT;
        if ((has_own_mode && !take(&at, row->mode)) ||
            (modifiers & (DAZ | FTZ) && converts_binary16(row->op)) ||
            !control_for(row->profile, mode, modifiers, &regs.control))
            continue;
        head.found = row;
        head.result = modifiers & BOX64 && row->result & FLOAT ? FLOAT + 64 : row->result;
        head.length = (size_t)(at - line);
        return;
    }
    refuse(cause);
}

/* ---- Lines. */

static const char *take_operand(const char *at, uint64_t value[2]) {
    static const uint8_t plus_one[256] = {['0'] = 1, 2,  3,          4,  5,  6,  7,  8,
                                          9,         10, ['A'] = 11, 12, 13, 14, 15, 16};
    uint64_t low = UINT64_MAX, high = UINT64_MAX;
    for (unsigned digit; (digit = plus_one[(uint8_t)*at]) != 0; at++) {
        high = high << 4 | low >> 60;
        low = low << 4 | (digit - 1);
    }
    value[0] = low;
    value[1] = high;
    return at + (*at == ' ');
}

static void put_result(void) {
    static const char *const classes[] = {"-inf",       "-normal", "-subnormal", "-zero", "+zero",
                                          "+subnormal", "+normal", "+inf",       "snan",  "qnan"};
    const unsigned bits = head.result & WIDTH;
    if (!(head.result & CLASS_MASK))
        put_digits(head.result & FLOAT ? regs.floating[0] : regs.integer, regs.floating[1], bits,
                   head.result & BINARY ? 1 : 4);
    for (unsigned i = 0; head.result & CLASS_MASK && i < bits; i++)
        put(regs.integer == 1U << i ? classes[i] : "");
}

static void answer(void) {
    if (!head.found)
        find_instruction();
    const char *at = line + head.length;
    for (unsigned i = 0; i < 3; i++)
        at = take_operand(at, regs.operands[i]);
    if (*at)
        refuse("a line must end in its operands, in upper-case hex");
    regs.status = 0;
    head.found->execute(&regs);
    put(line);
    put(" -> ");
    put_result();
    put(" ");
    put_digits(flags_of(regs.status), 0, 8, 4);
    put("\n");
    if (output_length > BUFFER_BYTES - LONGEST_LINE - LONGEST_ANSWER)
        flush(1);
}

/* Each line takes the place of the last, so a change in its first words is seen as it is made. */
static void take_input(const char *at, const char *end) {
    static size_t kept;
    size_t length = kept;
    for (; at < end; at++) {
        const char next = *at == '\n' ? '\0' : *at;
        if (length == LONGEST_LINE)
            refuse("the line is too long");
        if (length < head.length && next != line[length])
            head.found = NULL;
        line[length++] = next;
        if (!next && length > 1)
            answer();
        length = next ? length : 0;
    }
    kept = length;
}

int main(void) {
    static const char end_of_line = '\n';
    long count;
    on_illegal_instruction(refuse_instruction);
    for (; (count = read(0, input, sizeof input)) > 0; flush(1))
        take_input(input, input + count);
    take_input(&end_of_line, &end_of_line + 1);
    flush(1);
    _exit(count ? REFUSED : 0);
}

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
    while (*chars)
        output[output_length++] = *chars++;
}

static void put_digits(const uint64_t value[2], unsigned bits, unsigned digit_bits) {
    for (; bits; bits -= digit_bits) {
        const unsigned at = bits - digit_bits;
        output[output_length++] =
            "0123456789ABCDEF"[value[at / 64] >> at % 64 & ((1 << digit_bits) - 1)];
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
    value[0] = value[1] = UINT64_MAX;
    for (; *at && *at != ' '; at++) {
        const bool is_letter = *at >= 'A' && *at <= 'F';
        if (!is_letter && (*at < '0' || *at > '9'))
            refuse("a line must end in its operands, in upper-case hex");
        value[1] = value[1] << 4 | value[0] >> 60;
        value[0] = value[0] << 4 | (uint64_t)(*at - (is_letter ? 'A' - 10 : '0'));
    }
    return at + (*at == ' ');
}

static void put_result(void) {
    static const char *const classes[] = {"-inf",       "-normal", "-subnormal", "-zero", "+zero",
                                          "+subnormal", "+normal", "+inf",       "snan",  "qnan"};
    const uint64_t integer[2] = {regs.integer, 0};
    const unsigned bits = head.result & WIDTH;
    if (!(head.result & CLASS_MASK))
        put_digits(head.result & FLOAT ? regs.floating : integer, bits,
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
        refuse("there are too many operands");
    regs.status = 0;
    head.found->execute(&regs);
    const uint64_t flags[2] = {flags_of(regs.status), 0};
    put(line);
    put(" -> ");
    put_result();
    put(" ");
    put_digits(flags, 8, 4);
    put("\n");
    if (output_length > BUFFER_BYTES - LONGEST_LINE - LONGEST_ANSWER)
        flush(1);
}

static void take_character(char next) {
    static size_t length;
    if (length == LONGEST_LINE)
        refuse("the line is too long");
    if (next == '\n')
        next = '\0';
    if (length < head.length && next != line[length])
        head.found = NULL;
    line[length++] = next;
    if (!next && length > 1)
        answer();
    length = next ? length : 0;
}

int main(void) {
    long count;
    on_illegal_instruction(refuse_instruction);
    for (; (count = read(0, input, sizeof input)) > 0; flush(1))
        for (long i = 0; i < count; i++)
            take_character(input[i]);
    take_character('\n');
    flush(1);
    _exit(count ? REFUSED : 0);
}

// Chooses the values that Verilog leaves undefined. It comes before the design's C++, in which it
// takes over Verilator's own choice, so that a second instance can have the opposite of each.
#include <cstring>

#include "verilated.h"
#include "verilated_syms.h"
#include "verilator/shim.h"

struct Undefined {
    explicit Undefined(const instance_setup &setup)
        : state(setup.state), kept(setup.undefined_is_zero ? 0 : ~0ULL),
          inverted(setup.inverts_undefined ? ~0ULL : 0), quotient(next()) {}

    uint64_t next() {
        uint64_t bits = state += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return ((bits ^ bits >> 31) & kept) ^ inverted;
    }

    // Verilator keeps zeros above a value.
    void fill(void *element, size_t bytes, int bits) {
        unsigned char *at = static_cast<unsigned char *>(element);
        for (; bytes; bytes--, bits -= 8)
            *at++ = bits <= 0 ? 0 : next() & (bits < 8 ? (1U << bits) - 1 : 0xFF);
    }

    uint64_t state, kept, inverted;
    uint64_t quotient; // of any number by zero
};

// NULL while an instance is being made: what is drawn then is for its registers.
extern __thread Undefined *undefined;

template <typename Word> static inline Word undefined_word(Word drawn, int bits) {
    return undefined ? static_cast<Word>(undefined->next() & VL_MASK_Q(bits)) : drawn;
}

template <typename Words> static inline Words undefined_words(Words drawn, int bits) {
    if (undefined)
        undefined->fill(&drawn[0], VL_WORDS_I(bits) * sizeof(EData), bits);
    return drawn;
}

// Verilator's versions differ in which of these they use.
#define VL_RAND_RESET_I(n) undefined_word(VL_RAND_RESET_I(n), n)
#define VL_RAND_RESET_Q(n) undefined_word(VL_RAND_RESET_Q(n), n)
#define VL_RAND_RESET_W(n, to) undefined_words(VL_RAND_RESET_W(n, to), n)
#define VL_RAND_RESET_ASSIGN_I(n) VL_RAND_RESET_I(n)
#define VL_RAND_RESET_ASSIGN_Q(n) VL_RAND_RESET_Q(n)
#define VL_RAND_RESET_ASSIGN_W(n, to) VL_RAND_RESET_W(n, to)
#define VL_SCOPED_RAND_RESET_ASSIGN_I(n, ...)                                                      \
    undefined_word(VL_SCOPED_RAND_RESET_ASSIGN_I(n, __VA_ARGS__), n)
#define VL_SCOPED_RAND_RESET_ASSIGN_Q(n, ...)                                                      \
    undefined_word(VL_SCOPED_RAND_RESET_ASSIGN_Q(n, __VA_ARGS__), n)
#define VL_SCOPED_RAND_RESET_ASSIGN_W(n, ...)                                                      \
    undefined_words(VL_SCOPED_RAND_RESET_ASSIGN_W(n, __VA_ARGS__), n)

#define DIVISION(name, Word, call)                                                                 \
    static inline Word name(int bits, Word a, Word b) {                                            \
        return b ? call(bits, a, b) : undefined ? undefined->quotient & VL_MASK_Q(bits) : 0;       \
    }
DIVISION(divide_i, IData, VL_DIV_III)
DIVISION(divide_q, QData, VL_DIV_QQQ)
DIVISION(divide_signed_i, IData, VL_DIVS_III)
DIVISION(divide_signed_q, QData, VL_DIVS_QQQ)
DIVISION(remainder_i, IData, VL_MODDIV_III)
DIVISION(remainder_q, QData, VL_MODDIV_QQQ)
DIVISION(remainder_signed_i, IData, VL_MODDIVS_III)
DIVISION(remainder_signed_q, QData, VL_MODDIVS_QQQ)
#define VL_DIV_III divide_i
#define VL_DIV_QQQ divide_q
#define VL_DIVS_III divide_signed_i
#define VL_DIVS_QQQ divide_signed_q
#define VL_MODDIV_III remainder_i
#define VL_MODDIV_QQQ remainder_q
#define VL_MODDIVS_III remainder_signed_i
#define VL_MODDIVS_QQQ remainder_signed_q

// The signals with undriven bits were made public. Their drivers overwrite the other bits.
static inline void fill_undriven(VerilatedContext &context, const char *const *names) {
    for (const auto &scope : *context.scopeNameMap())
        for (const char *const *name = names; *name; name++) {
            const VerilatedVar *signal = scope.second->varFind(*name);
            if (!signal || signal->vltype() < VLVT_UINT8 || signal->vltype() > VLVT_WDATA)
                continue;
            char *element = static_cast<char *>(signal->datap());
            for (size_t at = 0; at < signal->totalSize(); at += signal->entSize())
                undefined->fill(element + at, signal->entSize(), signal->elements(0));
        }
}

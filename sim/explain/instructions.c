#include "explain/instructions.h"

#include <string.h>

#include "explain/conditions.h"

/* By the low bits of the condition field. */
static const char *const mips_before_r6[] = {"f",   "un",  "eq", "ueq",  "olt", "ult",
                                             "ole", "ule", "sf", "ngle", "seq", "ngl",
                                             "lt",  "nge", "le", "ngt"};
static const char *const mips_r6[] = {"af", "un", "eq", "ueq", "lt", "ult", "le", "ule"};
static const char *const mips_r6_inverted[] = {NULL, "or", "une", "ne"};

static text name_mips(const predicate *wanted) {
    const unsigned relations = wanted->relations;
    const bool exchange = (relations & (FPM_GREATER | FPM_LESS)) == FPM_GREATER;
    const unsigned direct = exchange ? exchanged(relations) : relations;
    const bool invert = direct & FPM_GREATER;
    const unsigned code = invert ? ALL_RELATIONS - direct : direct;
    const char *operands = exchange ? "b,a" : "a,b";
    text out = {0};
    text_addf(&out, "%sc.%s.s %s  # then %s; Release 6: cmp.%s%s.s d,%s", invert ? "not " : "",
              mips_before_r6[code + 8 * wanted->signals], operands, invert ? "bc1f" : "bc1t",
              wanted->signals ? "s" : "", (invert ? mips_r6_inverted : mips_r6)[code], operands);
    return out;
}

/* Those that LoongArch's fcmp lacks are had by exchanging the operands. */
static text name_loongarch(const predicate *wanted) {
    static const char *const names[] = {
        "af",  "un", "eq", "ueq", "lt", "ult", "le", "ule", [FPM_GREATER | FPM_LESS] = "ne",
        "une", "or"};
    const unsigned relations = wanted->relations;
    const bool exchange = (relations & (FPM_GREATER | FPM_LESS)) == FPM_GREATER;
    text out = {0};
    text_addf(&out, "fcmp.%c%s.s cd,%s  # then bcnez", wanted->signals ? 's' : 'c',
              names[exchange ? exchanged(relations) : relations], exchange ? "b,a" : "a,b");
    return out;
}

static bool is_loongarch(unsigned profile) {
    return !strcmp(profile_name(profile), "loongarch");
}

typedef struct {
    const char *name;
    unsigned relations;
    bool signals;
} riscv_compare;

/* With their opposites, these give all 14 predicates. */
static const riscv_compare riscv_compares[] = {
    {"feq.s a,b", FPM_EQUAL, false},
    {"flt.s a,b", FPM_LESS, true},
    {"fle.s a,b", FPM_LESS | FPM_EQUAL, true},
    {"flt.s b,a", FPM_GREATER, true},
    {"fle.s b,a", FPM_GREATER | FPM_EQUAL, true},
    {"(feq.s a,a and feq.s b,b)", FPM_LESS | FPM_EQUAL | FPM_GREATER, false},
    {"(flt.s a,b or flt.s b,a)", FPM_LESS | FPM_GREATER, true},
};

static text name_riscv(const predicate *wanted) {
    const bool invert = wanted->relations & FPM_UNORDERED;
    const unsigned relations = invert ? ALL_RELATIONS - wanted->relations : wanted->relations;
    const riscv_compare *found = riscv_compares;
    while (found->relations != relations)
        found++;
    text out = {0};
    text_addf(&out, "%s%s", invert ? "not " : "", found->name);
    if (found->signals != wanted->signals)
        text_add(&out, "  # raises invalid on a quiet NaN; save and restore fflags to stay quiet");
    return out;
}

bool has_named_instructions(unsigned profile) {
    return profile == FPM_RISCV || profile == FPM_MIPS_LEGACY || profile == FPM_MIPS_2008 ||
           is_loongarch(profile);
}

text name_instructions(unsigned profile, const predicate *wanted) {
    return profile == FPM_RISCV    ? name_riscv(wanted)
           : is_loongarch(profile) ? name_loongarch(wanted)
                                   : name_mips(wanted);
}

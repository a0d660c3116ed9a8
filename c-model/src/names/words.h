/* The words for modes, modifiers and predicates. Kinds, formats, rules and profiles have theirs in
 * their own tables. */
#ifndef FPMODEL_NAMES_WORDS_H
#define FPMODEL_NAMES_WORDS_H

#include "fpmodel/operation.h"

static const char *const round_names[FPM_MODE_COUNT] = {"rne", "rtz", "rdn", "rup", "rmm", "rod"};

/* By the place of their bit, which is the order that they are printed in. */
enum { MODIFIER_COUNT = 13 };
static const char *const modifier_names[MODIFIER_COUNT] = {
    "daz",   "ftz",    "dn",     "sat",   "tinybefore", "tinyafter", "box32",
    "box64", "box128", "viaf16", "bfdot", "bfdotebf",   "fdot"};

/* IEEE 754's 14 predicates come first; the rest are MIPS's constant conditions. */
enum { IEEE_PREDICATE_COUNT = 14, PREDICATE_COUNT = 16 };
typedef struct {
    const char *name, *llvm_name;
    uint8_t relations; /* fpm_relation bits */
    bool signals;      /* on a quiet NaN, unless a suffix says otherwise */
} predicate;

static const predicate predicates[PREDICATE_COUNT] = {
    {"eq", "oeq", FPM_EQUAL, false},
    {"ne", "une", FPM_LESS | FPM_GREATER | FPM_UNORDERED, false},
    {"lt", "olt", FPM_LESS, true},
    {"le", "ole", FPM_LESS | FPM_EQUAL, true},
    {"gt", "ogt", FPM_GREATER, true},
    {"ge", "oge", FPM_GREATER | FPM_EQUAL, true},
    {"uneq", "ueq", FPM_UNORDERED | FPM_EQUAL, false},
    {"ltgt", "one", FPM_LESS | FPM_GREATER, false},
    {"unlt", "ult", FPM_UNORDERED | FPM_LESS, false},
    {"unle", "ule", FPM_UNORDERED | FPM_LESS | FPM_EQUAL, false},
    {"ungt", "ugt", FPM_UNORDERED | FPM_GREATER, false},
    {"unge", "uge", FPM_UNORDERED | FPM_GREATER | FPM_EQUAL, false},
    {"ordered", "ord", FPM_LESS | FPM_EQUAL | FPM_GREATER, false},
    {"unordered", "uno", FPM_UNORDERED, false},
    {"false", "false", 0, false},
    {"true", "true", FPM_LESS | FPM_EQUAL | FPM_GREATER | FPM_UNORDERED, false},
};

#endif

/* Operations whose names are a letter apart have other rules: asin and sin, ult and lt, scaleF and
 * scaleB. So the nearest name is not offered. A name from elsewhere is explained, and a suggestion
 * is made only for a slip of the hand that can have meant one thing. */
#include "vector/unknown_operation.h"

#include <ctype.h>
#include <fnmatch.h>
#include <pthread.h>
#include <string.h>

#include "operation/names.h"
#include "support/array.h"

enum { LONGEST_NAME = 60 };

/* Each pattern is of what follows the format, in lower case and with no underscores. */
static const struct {
    const char *pattern, *advice;
} foreign_names[] = {
    {"?(f)@(min|max)*@(mag|abs)*|?(f)@(min|max)a",
     "minMag and maxMag treat NaNs as the rule minnum says: +minnum=2008 makes them minNumMag, "
     "+minnum=nan minimumMagnitude, and +minnum=number minimumMagnitudeNumber"},
    {"?(f)@(min|max)imumnum*|?(f)@(min|max)number",
     "IEEE 754-2019's minimumNumber and maximumNumber are minNum and maxNum with +minnum=number"},
    {"@(f|v|vf|xs)@(min|max)*|@(min|max)?(i)@(nm|m|n|nan|um|ss|sd|ps|pd|max|min)",
     "these differ on NaNs: min and max are the profile's own instructions, minimum and maximum "
     "give a NaN for any NaN, and minNum and maxNum prefer a number"},
    {"?(v|vf|f|xs)@(nm|ms)@(a|s|add|sub|ub|la|ls|ac|ad|sb|sac|uladd|ulsub|)*([0-9])|?(v|vf|f)mls|"
     "@(fneg|negf|negm)@(ma|ms|madd|msub|add|sub)|mul@(add|sub)n?(eg)",
     "architectures differ on such names: mulSub is a*b-c, negMulAdd is -(a*b)+c, negMulSub is "
     "-(a*b)-c, and negOfMulAdd and negOfMulSub negate a*b+c and a*b-c after rounding"},
    {"?(v|vf|f)@(ma|madd|mac|mad|mla)*([0-9])|fusedmul*",
     "mulAdd is a*b+c, rounded once; nothing here rounds the product first"},
    {"?(f)@(mod|remainder|remquo|prem*)",
     "rem is IEEE 754's remainder, whose quotient is rounded to nearest; there is no fmod"},
    {"?(f)@(rint*|nearbyint|round|roundnx|roundeven|floor|ceil|trunc)|roundtointegral*",
     "roundToInt rounds to a whole number in the line's mode, and roundToIntExact also raises "
     "inexact"},
    {"?(f|v)@(ldexp|scal|scale|scalef|scalb|scalbn|scalbln)",
     "scaleB multiplies by 2 to the power of an integer; nothing here takes a float for that"},
    {"@(i|f)logb|?(v|f)getexp|frexp", "logB gives the exponent as a float, and not as an integer"},
    {"next?(after|toward)", "nextUp and nextDown take one operand, and raise nothing for a number"},
    {"?(v|vf|f)@(rcp*|re|res|rec7|recpe|recipe|recipest|rsqrte|rsqrtest|rsqrt+([0-9]))",
     "recipEstimate and rsqrtEstimate are Arm's and RISC-V's tables; recip and rsqrt are "
     "correctly rounded, and take --ulp for any other estimate"},
    {"n@(lt|le|gt|ge|eq)*",
     "not lt, le, gt, ge and eq are unge, ungt, unle, unlt and ne; add _signaling "
     "to raise invalid for a quiet NaN"},
    {"*fix*|toq+([0-9.])|?(f)jcvt*|*cvtmod*",
     "conversions have names such as f32_to_i32, f64_to_i32_modular, and f32_to_i32q16 or "
     "ui16q8_to_f16 for fixed point with 1 to 64 fraction bits"},
    {"*@(dot|mx)*", "arrays of up to 256 have names such as f16_dot4_f32, e4m3_e5m2_mxdot32_f32 "
                    "and bf16_to_e4m3_mx32"},
};

static bool matches(const char *pattern, const char *word) {
    text whole = {0};
    text_addf(&whole, "@(%s)", pattern);
    return !fnmatch(whole.chars, word, FNM_EXTMATCH | FNM_CASEFOLD);
}

/* In lower case, with C's int32 and float32 as i32 and f32. */
static text plainly(const char *name, bool keeps_gaps) {
    text out = {0};
    for (; *name; name++) {
        if (*name != '_' || keeps_gaps)
            text_addf(&out, "%c", tolower((unsigned char)*name));
        name += matches("int[0-9]*", name) ? 2 : matches("float[0-9]*", name) ? 4 : 0;
    }
    return out;
}

/* Whether a letter may be lost, added or changed at this place: inside a format or a long word. */
static bool has_room_for_a_slip(const char *name, size_t place) {
    enum { SHORTEST_WORD = 6 };
    const char *word = name + place;
    while (word > name && word[-1] != '_')
        word--;
    const size_t length = strcspn(word, "_");
    return word < name + place && name + place < word + length &&
           (length >= SHORTEST_WORD || isdigit((unsigned char)word[length - 1]));
}

static bool is_letter(char one) {
    return isalpha((unsigned char)one);
}

/* Both are plain, with their gaps. */
static bool is_slip_for(const char *typed, const char *name) {
    size_t at = 0;
    while (typed[at] && typed[at] == name[at])
        at++;
    const char *t = typed + at, *n = name + at;
    const bool is_added = is_letter(*t) && !strcmp(t + 1, n);
    const bool is_lost = is_letter(*n) && !strcmp(t, n + 1);
    if (at && (is_added ? *t == t[-1] : is_lost && *n == n[-1]))
        return true;
    if (*t && *n && t[0] == n[1] && t[1] == n[0] && !strcmp(t + 2, n + 2))
        return true;
    const bool is_changed = is_letter(*t) && is_letter(*n) && !strcmp(t + 1, n + 1);
    return has_room_for_a_slip(name, at) &&
           (is_added || ((is_lost || is_changed) && n[1] && n[1] != '_'));
}

/* Kept, as each name is found by trying it under every profile. */
static word_vector every_name;

static void list_every_name(void) {
    for (size_t i = 0; fpm_format_row_at(i); i++)
        list_operation_names(&every_name, fpm_format_row_at(i)->format);
}

/* The only one of them that `typed` can have meant, or NULL. */
static const char *meant_by(const char *typed, const word_vector *names) {
    const text with_gaps = plainly(typed, true), without = plainly(typed, false);
    const char *meant = NULL;
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++) {
        text name = {0}, joined = {0};
        for (const char *at = names->words[i]; *at; at++) {
            name.chars[name.length++] = (char)tolower((unsigned char)*at);
            if (*at != '_')
                joined.chars[joined.length++] = name.chars[name.length - 1];
        }
        if (!strcmp(joined.chars, without.chars))
            return names->words[i];
        if (is_slip_for(with_gaps.chars, name.chars)) {
            meant = names->words[i];
            count++;
        }
    }
    return count == 1 ? meant : NULL;
}

static bool explain_foreign_name(const char *head, const char *rest, problem *why) {
    for (const predicate *at = predicates; at < predicates + PREDICATE_COUNT; at++) {
        text pattern = {0};
        text_addf(&pattern, "_%s?(_*)", at->llvm_name);
        if (strcmp(at->llvm_name, at->name) != 0 && matches(pattern.chars, rest)) {
            problem_append(why, "; LLVM's %s is '%s_%s%s'", at->llvm_name, head, at->name,
                           at->signals ? "_quiet" : "");
            return true;
        }
    }
    const text stem = plainly(rest, false);
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++)
        if (matches(foreign_names[i].pattern, stem.chars)) {
            problem_append(why, "; %s", foreign_names[i].advice);
            return true;
        }
    return false;
}

/* Any lanes are set aside, and put back in the suggestion. */
static bool suggest_respelling(const char *name, size_t head_length, problem *why) {
    text head = {0}, scalar = {0};
    text_addf(&head, "%.*s", (int)head_length, name);
    const char *lanes = head.chars + head_length;
    for (const char *at = head.chars; *at; at++)
        lanes = matches("x+([0-9])", at) ? at : lanes;
    text_addf(&scalar, "%.*s", (int)(lanes - head.chars), head.chars);
    const fpm_format format = fpm_format_named(scalar.chars);
    text_add(&scalar, name + head_length);

    word_vector own = {0};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (format.encoding != FPM_ENCODING_NONE)
        list_operation_names(&own, format);
    else
        pthread_once(&once, list_every_name);
    const char *meant = meant_by(scalar.chars, own.count ? &own : &every_name);
    if (meant)
        problem_append(why, "; did you mean '%.*s%s%s'?", (int)strcspn(meant, "_"), meant, lanes,
                       strchr(meant, '_'));
    free_words(&own);
    return meant;
}

bool unknown_operation(const char *name, problem *why) {
    bad_input(why, "unknown operation '%.*s'", LONGEST_NAME, name);
    if (strlen(name) > LONGEST_NAME)
        return false;
    text head = {0};
    text_addf(&head, "%.*s", (int)strcspn(name, "_"), name);
    if (!explain_foreign_name(head.chars, name + head.length, why) &&
        !suggest_respelling(name, head.length, why))
        problem_append(why, "; 'fpcosim list operations' names them all");
    return false;
}

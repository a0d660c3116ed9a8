#include "lockstep/failure_kind.h"

#include <strings.h>

#include "operation/names.h"
#include "operation/type.h"
#include "support/suggest.h"
#include "support/tool.h"

/* A class without its sign. LARGEST is told from NORMAL only beside the infinity of its sign. */
typedef enum { ZERO, SUBNORMAL, NORMAL, INFINITE, NOT_A_NUMBER, LARGEST } size_class;

static size_class size_of(value_type type, wide bits) {
    const fpm_class class = class_of(type, bits);
    return class <= FPM_QNAN            ? NOT_A_NUMBER
           : class <= FPM_NEGATIVE_ZERO ? (size_class)(FPM_NEGATIVE_ZERO - class)
                                        : (size_class)(class - FPM_POSITIVE_ZERO);
}

static bool differ_by_one(wide one, wide other) {
    return (one > other ? one - other : other - one) == 1;
}

static value_fault integer_fault(fpm_format format, wide wanted, wide given) {
    const wide all = low_ones(fpm_format_bits(format));
    const wide least = format.encoding == FPM_ENCODING_SIGNED ? all / 2 + 1 : 0;
    wanted ^= least;
    given ^= least;
    return differ_by_one(wanted, given)                     ? VALUE_LAST_PLACE
           : (wanted ^ given) == all && (!wanted || !given) ? VALUE_WRONG_END
                                                            : VALUE_OTHER;
}

/* Of a result, which precision control may have made shorter than its format. */
static unsigned last_place_of(uint32_t op, fpm_format format) {
    const operation *pattern = operation_of(pattern_of(op));
    const operation *scalar = pattern->lanes ? operation_of(pattern->base) : pattern;
    return scalar->has_name ? format.fraction_bits + 1U - fpm_result_precision(&scalar->model) : 0;
}

static void find_float_fault(failure_kind *kind, value_type type, wide wanted, wide given,
                             bool was_rounded) {
    const bool is_extended = fpm_has(type.format, FPM_HAS_INTEGER_BIT);
    const wide last_place = (wide)1 << (is_extended ? last_place_of(kind->op, type.format) : 0);
    if (oddity_of(type, wanted) != oddity_of(type, given)) {
        kind->value = oddity_of(type, given) ? VALUE_NONCANONICAL : VALUE_OTHER;
        return;
    }
    wanted = from_bits(fpm_drop_integer_bit(type.format, to_bits(wanted)));
    given = from_bits(fpm_drop_integer_bit(type.format, to_bits(given)));
    type.format = fpm_implicit_format(type.format);
    const size_class wanted_class = size_of(type, wanted), given_class = size_of(type, given);
    const size_class larger = wanted_class > given_class ? wanted_class : given_class;
    const wide sign = (wide)fpm_has(type.format, FPM_HAS_SIGN)
                      << (fpm_format_bits(type.format) - 1);
    const bool are_neighbours = !((wanted ^ given) & sign) &&
                                (wanted > given ? wanted - given : given - wanted) == last_place;
    if (wanted_class == given_class && larger == NOT_A_NUMBER) {
        kind->value = VALUE_NAN_PAYLOAD;
    } else if (wanted_class == given_class && (wanted ^ given) == sign) {
        kind->value = VALUE_SIGN;
    } else if (are_neighbours && larger < INFINITE &&
               (was_rounded || wanted_class == given_class)) {
        kind->value = VALUE_LAST_PLACE;
    } else if (wanted_class != given_class) {
        const bool is_at_the_top = are_neighbours && larger == INFINITE;
        kind->value = VALUE_CLASS;
        kind->wanted_class = is_at_the_top && wanted_class != INFINITE ? LARGEST : wanted_class;
        kind->given_class = is_at_the_top && given_class != INFINITE ? LARGEST : given_class;
    }
}

/* `kind` has all but what is wrong with the value. */
static failure_kind with_value_fault(failure_kind kind, const signature_field *output, wide wanted,
                                     wide given, bool was_rounded) {
    const value_type type = type_of(kind.op, output);
    kind.output = (uint16_t)(output - named_signature(kind.op)->out.at);
    kind.value = VALUE_OTHER;
    if (output->kind != FIELD_NUMBER)
        return kind;
    if ((wanted ^ given) & box_of(type))
        kind.value = VALUE_BOXING;
    else if (fpm_is_float(type.format))
        find_float_fault(&kind, type, wanted, given, was_rounded);
    else
        kind.value = integer_fault(type.format, wanted, given);
    return kind;
}

static uint32_t plainest(uint32_t op) {
    if (!is_vector(op))
        return kind_of(op) == STEP_APU ? op_of(STEP_APU) | (uint8_t)op : op;
    const uint32_t meaning = operation_of(op)->meaning;
    return operation_of(meaning)->spec.round ? with_round(meaning, FPM_RNE) : meaning;
}

/* Goes through the kinds of one failure. */
typedef struct {
    const waived_kinds *waived; /* may be NULL */
    bool *used;                 /* may be NULL */
    failure_kind kind;          /* the last so far */
    bool is_waived;
} kind_walk;

static bool meet_kind(kind_walk *walk, failure_kind kind) {
    walk->kind = kind;
    walk->is_waived = false;
    for (size_t i = 0; walk->waived && i < walk->waived->count; i++)
        if (same_kind(walk->waived->at[i].kind, kind)) {
            walk->is_waived = true;
            if (walk->used)
                walk->used[walk->waived->at[i].waiver] = true;
        }
    return walk->is_waived;
}

/* Stops at the first that is not waived. A lone result keeps any bits above it. */
static void walk_kinds(kind_walk *walk, uint32_t op, step_fate fate, const answer *wanted,
                       const answer *given) {
    failure_kind base = {.op = plainest(op), .fate = fate};
    const bool is_wrong = fate == STEP_WRONG && is_vector(op),
               was_rounded = wanted->status & FPM_INEXACT;
    if (is_wrong) {
        base.missing_flags = wanted->status & ~given->status & FPM_STATUS_FLAGS;
        base.extra_flags = given->status & ~wanted->status & FPM_STATUS_FLAGS;
    }
    walk->kind = base;
    if (!is_wrong || same_value(wanted, given)) {
        meet_kind(walk, base);
        return;
    }
    const signature *shape = named_signature(base.op);
    if (has_one_result(shape)) {
        meet_kind(walk,
                  with_value_fault(base, shape->out.at, wanted->value, given->value, was_rounded));
        return;
    }
    FOR_EACH_VALUE(output, &shape->out)
        for (unsigned i = 0; i < output->count; i++) {
            const wide right = element_of(wanted->words, output, i),
                       wrong = element_of(given->words, output, i);
            if (right != wrong &&
                !meet_kind(walk, with_value_fault(base, output, right, wrong, was_rounded)))
                return;
        }
}

failure_kind kind_of_failure(const design_contract *contract, uint32_t op, step_fate fate,
                             const answer *wanted, const answer *given) {
    const checked_operation *checked_op =
        contract && is_vector(op) ? find_checked_op(contract, op) : NULL;
    kind_walk walk = {.waived = checked_op ? checked_op->waived : NULL};
    walk_kinds(&walk, op, fate, wanted, given);
    return walk.kind;
}

bool is_all_waived(const checked_operation *checked_op, step_fate fate, const answer *wanted,
                   const answer *given, bool used[MAX_WAIVERS]) {
    kind_walk walk = {.waived = checked_op->waived};
    walk.used = used;
    walk_kinds(&walk, checked_op->op, fate, wanted, given);
    return walk.is_waived;
}

static void add_flag_faults(text *out, unsigned flags, const char *how) {
    for (unsigned i = EXCEPTION_COUNT; i-- > 0;)
        if (flags >> i & 1)
            text_addf(out, "%s%s %s", out->length ? ", " : "", exception_names[i], how);
}

text describe_kind(failure_kind kind) {
    static const char *const sizes[] = {"zero",     "subnormal", "normal",
                                        "infinity", "NaN",       "the largest number"};
    static const char *const faults[] = {[VALUE_SIGN] = " (sign)",
                                         [VALUE_LAST_PLACE] = " (last place)",
                                         [VALUE_NAN_PAYLOAD] = " (which NaN)",
                                         [VALUE_BOXING] = " (NaN-boxing)",
                                         [VALUE_WRONG_END] = " (wrong end of the range)",
                                         [VALUE_NONCANONICAL] = " (not canonical)",
                                         [VALUE_OTHER] = ""};
    text out = {0}, flags = {0};
    if (kind.value != VALUE_RIGHT)
        text_add(&out, signature_of(kind.op)->out.at[kind.output].name);
    if (kind.value == VALUE_CLASS)
        text_addf(&out, " (%s for %s)", sizes[kind.given_class], sizes[kind.wanted_class]);
    else if (kind.value != VALUE_RIGHT)
        text_add(&out, faults[kind.value]);
    add_flag_faults(&flags, kind.missing_flags, "missing");
    add_flag_faults(&flags, kind.extra_flags, "raised");
    if (flags.length)
        text_addf(&out, "%sflags (%s)", out.length ? ", " : "", flags.chars);
    if (!out.length)
        text_add(&out, fate_name(kind.fate));
    return out;
}

/* Each flag is right, missing or raised. Takes their part off the end of `length` characters. */
static bool parse_flag_faults(const char *words, size_t *length, failure_kind *kind) {
    failure_kind tried = *kind;
    for (tried.missing_flags = 0; tried.missing_flags <= FPM_STATUS_FLAGS; tried.missing_flags++)
        for (tried.extra_flags = !tried.missing_flags; tried.extra_flags <= FPM_STATUS_FLAGS;
             tried.extra_flags++) {
            const text spelt =
                tried.missing_flags & tried.extra_flags ? (text){0} : describe_kind(tried);
            if (spelt.length && spelt.length <= *length &&
                !strcasecmp(words + *length - spelt.length, spelt.chars)) {
                *kind = tried;
                *length -= spelt.length;
                return true;
            }
        }
    return false;
}

/* Adds to `known` each spelling that it tries. */
static bool parse_value_fault(const char *words, size_t length, failure_kind *kind,
                              word_vector *known) {
    enum { CLASSES = LARGEST + 1 };
    for (unsigned output = 0; output < named_signature(kind->op)->out.values; output++)
        for (unsigned value = VALUE_SIGN; value <= VALUE_OTHER; value++)
            for (unsigned pair = 0; pair < (value == VALUE_CLASS ? CLASSES * CLASSES : 1); pair++) {
                failure_kind tried = {kind->op,       STEP_WRONG, value, pair / CLASSES,
                                      pair % CLASSES, 0,          0,     output};
                const text spelt = describe_kind(tried);
                add_word(known, "%s", spelt.chars);
                if (spelt.length == length && !strncasecmp(words, spelt.chars, length)) {
                    tried.missing_flags = kind->missing_flags;
                    tried.extra_flags = kind->extra_flags;
                    *kind = tried;
                    return true;
                }
            }
    return false;
}

bool parse_kind(uint32_t op, const char *words, failure_kind *kind, problem *why) {
    for (step_fate fate = STEP_UNANSWERED; fate <= STEP_MOVED; fate++)
        if (!strcasecmp(words, fate_name(fate)))
            return bad_input(why, "'%s' is a fault of the handshake, which cannot be waived",
                             words);
    *kind = (failure_kind){.op = plainest(op), .fate = STEP_WRONG_UPPER};
    if (!strcasecmp(words, fate_name(kind->fate)))
        return true;
    kind->fate = STEP_WRONG;
    size_t length = strlen(words);
    const bool has_flags = parse_flag_faults(words, &length, kind);
    if (has_flags && !length)
        return true;
    if (has_flags && length > 2 && !strncmp(words + length - 2, ", ", 2))
        length -= 2;
    word_vector known = {0};
    const bool is_known = parse_value_fault(words, length, kind, &known);
    if (!is_known) {
        const char *near = nearest_name(words, (const char *const *)known.words, known.count);
        bad_input(why, "'%.200s' is no kind of failure", words);
        if (near)
            problem_append(why, "; did you mean '%s'?", near);
        problem_append(why,
                       "%s Spell one whole kind as --keep-going lists it, such as 'result (sign)' "
                       "or 'result (last place), flags (underflow missing, inexact missing)'",
                       near ? "" : ".");
    }
    free_words(&known);
    return is_known;
}

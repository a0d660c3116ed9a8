#include "mend/candidates.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "operation/model.h"
#include "operation/type.h"
#include "stimulus/random.h"
#include "support/text.h"
#include "vector/parse_operation.h"

static const struct {
    const char *name;
    unsigned bits;
} formats[] = {{"extF80", 80}, {"f128", 128}, {"f32", 32}, {"f64", 64},    {"f16", 16},
               {"bf16", 16},   {"e4m3", 8},   {"e5m2", 8}, {"e4m3inf", 8}, {"e4m3fnuz", 8}};

uint32_t operation_named(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *name = format_string(format, arguments);
    va_end(arguments);
    text words = {0};
    text_addf(&words, "riscv %s", name);
    free(name);
    uint32_t op;
    return parse_operation(words.chars, (dialect){0}, &op, &(problem){0}) ? op : NO_OPERATION;
}

wide number_near(const candidate_list *list, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint32_t op = operation_named("f64_to_%s", list->format);
    if (op == NO_OPERATION)
        return bits | ~low_ones(list->bits);
    step line;
    start_vector(&line, takes_a_mode(op) ? with_round(op, FPM_RTZ) : op);
    line.operand[0] = bits;
    return model_answer(line).value | ~low_ones(list->bits);
}

static bool is_class(const candidate *one) {
    return signature_of(one->op)->out.at[0].kind == FIELD_CLASS;
}

answer answer_for(const candidate *one, fpm_round mode, const wide *data) {
    enum { NAN_CLASSES = 2 };
    step line;
    start_vector(&line, takes_a_mode(one->op) ? with_round(one->op, mode) : one->op);
    for (unsigned i = 0; i < operands_of(one->op); i++)
        line.operand[i] = data[one->source[i]] & low_ones(operand_bits_of(one->op, i));
    answer right = model_answer(line);
    if (is_class(one))
        right.value =
            1U << (unsigned)(right.value + FPM_CLASS_COUNT - NAN_CLASSES) % FPM_CLASS_COUNT;
    return right;
}

/* Anything may stand above a number, but not above a truth, or any low bit could pass for one. */
bool shows_answer(const candidate *one, wide right, wide seen) {
    const bool is_number = signature_of(one->op)->out.at[0].kind == FIELD_NUMBER;
    return right == (is_number ? seen & low_ones(result_bits_of(one->op)) : seen);
}

/* Most are ordinary, as a design may flush or saturate. Some are equal or differ in one high bit,
 * for the comparisons, and some are at the ends of the integers' ranges, for the conversions. The
 * largest is no number in a format that is otherwise alike. */
static void make_vectors(candidate_list *list) {
    static const int exponents[USUAL_VECTORS] = {
        [4] = 31, [6] = 35, [8] = 63, [10] = 35, [12] = 125, [14] = 40};
    enum { NEARLY_EQUAL = 7, LARGEST = 12, EQUAL_EVERY = 6, FRACTION_BITS = 52, SPREAD = 3 };
    random_state random = {1};
    for (unsigned i = 0; i < USUAL_VECTORS; i++)
        for (unsigned pin = 0; pin < MAX_DATA_PINS; pin++) {
            const double fraction =
                ldexp((double)random_wide(&random, FRACTION_BITS), -FRACTION_BITS);
            const int exponent = i == LARGEST && pin ? -SPREAD
                                 : i == LARGEST || (exponents[i] && list->bits > 8)
                                     ? exponents[i]
                                     : random_from(&random, 0, SPREAD);
            const bool is_negative = i && !exponents[i] && one_in(&random, 3);
            list->data[i][pin] =
                pin && i % EQUAL_EVERY == EQUAL_EVERY - 1
                    ? list->data[i][0]
                    : number_near(list,
                                  ldexp(is_negative ? -1 - fraction : 1 + fraction, exponent));
            if (pin && i == NEARLY_EQUAL)
                list->data[i][pin] = list->data[i][0] ^
                                     (wide)1 << (pin == 1 ? list->bits - 1 : list->bits / 2 + pin);
        }
    for (unsigned pin = 0; pin < MAX_DATA_PINS; pin++) {
        list->data[USUAL_VECTORS][pin] = number_near(list, 1);
        list->data[USUAL_VECTORS + 1][pin] = number_near(list, pin ? 1 : -1);
        list->data[FIRST_COUNT][pin] = pin ? pin + 1 : list->data[1][0];
        list->data[FIRST_COUNT + 1][pin] = pin ? ~(wide)pin : list->data[2][0];
    }
}

static fpm_kind kind_of_candidate(const candidate *one) {
    return operation_of(one->op)->model.kind;
}

/* Or the kind itself, if it has none. */
static fpm_kind mirror_of(fpm_kind kind) {
    return kind == FPM_KIND_NEG_MUL_SUB      ? FPM_KIND_NEG_OF_MUL_ADD
           : kind == FPM_KIND_NEG_OF_MUL_ADD ? FPM_KIND_NEG_MUL_SUB
           : kind == FPM_KIND_NEG_MUL_ADD    ? FPM_KIND_NEG_OF_MUL_SUB
           : kind == FPM_KIND_NEG_OF_MUL_SUB ? FPM_KIND_NEG_MUL_ADD
                                             : kind;
}

bool are_mirrored(const candidate *one, const candidate *other) {
    const fpm_kind kind = kind_of_candidate(one);
    return mirror_of(kind) != kind && mirror_of(kind) == kind_of_candidate(other);
}

/* Only answers that raise something tell a modular conversion from another, and a float's bits are
 * a count that overflows or underflows. */
static bool is_open_to(fpm_kind kind, unsigned vector, uint8_t status) {
    if (vector >= USUAL_VECTORS)
        return vector < FIRST_COUNT ? mirror_of(kind) == kind : kind != FPM_KIND_SCALE_B;
    return kind != FPM_KIND_MODULAR && kind != FPM_KIND_SCALE_B &&
           status & FPM_STATUS_FLAGS & ~FPM_INEXACT;
}

static void add_candidate(candidate_list *list, candidate one) {
    for (unsigned i = 0; i < TELLING_VECTORS; i++) {
        bool is_open = false;
        for (fpm_round mode = 0; mode < FPM_ROUND_COUNT; mode++) {
            const answer right = answer_for(&one, mode, list->data[i]);
            one.right[i][mode] = right.value;
            is_open |= is_open_to(kind_of_candidate(&one), i, right.status);
        }
        one.open |= (uint32_t)is_open << i;
        one.fixed += !is_open;
    }
    if (one.fixed < USUAL_VECTORS / 4)
        return;
    list->at = require_memory(reallocarray(list->at, list->count + 1, sizeof one));
    list->at[list->count++] = one;
}

static void add_each_source(candidate_list *list, candidate one, unsigned operand, unsigned pins) {
    if (one.op == NO_OPERATION)
        return;
    if (operand == operands_of(one.op)) {
        /* A comparison with its operands swapped has a name of its own. */
        if (operand != 2 || result_bits_of(one.op) > 1 || one.source[0] < one.source[1])
            add_candidate(list, one);
        return;
    }
    for (one.source[operand] = 0; one.source[operand] < pins; one.source[operand]++)
        if (!memchr(one.source, one.source[operand], operand))
            add_each_source(list, one, operand + 1, pins);
}

static void add_estimates(candidate_list *list, unsigned pins) {
    for (fpm_kind kind = FPM_KIND_RECIP_ESTIMATE; kind <= FPM_KIND_RSQRT_ESTIMATE; kind++)
        for (fpm_estimate tables = FPM_ESTIMATE_RISCV; tables <= FPM_ESTIMATE_ARM; tables++) {
            operation_spec spec = {
                .kind = kind, .profile = FPM_RISCV, .format = fpm_format_named(list->format)};
            spec.settings[offsetof(fpm_rule_set, estimate)] = tables + 1;
            if (list->bits > 8) /* too few digits to tell from a quotient */
                add_each_source(list, (candidate){.op = enter_operation(spec)}, 0, pins);
        }
}

/* Signed, and as wide as the float. */
static void add_with_integers(candidate_list *list, unsigned pins) {
    const char *format = list->format;
    const unsigned bits = list->bits;
    if (bits != 32)
        add_each_source(list, (candidate){.op = operation_named("%s_scaleB_i%u", format, bits)}, 0,
                        pins);
    if (bits == 64)
        add_each_source(list, (candidate){.op = operation_named("f64_to_i32_modular")}, 0, pins);
    for (unsigned point = 1; bits > 8 && bits <= 64 && point <= bits; point++) {
        const uint32_t ops[] = {operation_named("%s_to_i%uq%u", format, bits, point),
                                operation_named("i%uq%u_to_%s", bits, point, format)};
        for (size_t op = 0; op < COUNT_OF(ops); op++)
            add_each_source(list, (candidate){.op = ops[op]}, 0, pins);
    }
}

static void fill_list(candidate_list *list, unsigned pins) {
    static const char *const kinds[] = {
        "add",         "sub",        "mul",    "div",     "sqrt",     "mulAdd",  "mulSub",
        "negMulAdd",   "negMulSub",  "rem",    "min",     "max",      "eq",      "lt",
        "le",          "gt",         "ge",     "ne",      "neg",      "abs",     "class",
        "copySign",    "roundToInt", "to_i32", "to_ui32", "to_i64",   "to_ui64", "negOfMulAdd",
        "negOfMulSub", "minMag",     "maxMag", "nextUp",  "nextDown", "logB",    "scaleB"};
    make_vectors(list);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        add_each_source(list, (candidate){.op = operation_named("%s_%s", list->format, kinds[i])},
                        0, pins);
    for (int is_signed = 1; list->bits < 32 && is_signed >= 0; is_signed--)
        add_each_source(list,
                        (candidate){.op = operation_named("%s_to_%si%u", list->format,
                                                          is_signed ? "" : "u", list->bits)},
                        0, pins);
    /* The same bits serve as integers. */
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *to = formats[i].name;
        const uint32_t ops[] = {operation_named("%s_to_%s", list->format, to),
                                operation_named("i%u_to_%s", list->bits, to),
                                operation_named("ui%u_to_%s", list->bits, to)};
        for (size_t op = 0; op < (list->bits >= 32 || to == list->format ? COUNT_OF(ops) : 1); op++)
            add_each_source(list, (candidate){.op = ops[op]}, 0, pins);
    }
    add_estimates(list, pins);
    add_with_integers(list, pins);
}

static bool may_be_boxed(unsigned bits) {
    return bits > 8 && bits != 80;
}

size_t list_candidates(unsigned width, unsigned data_pins, candidate_list lists[MAX_FORMATS]) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(formats) && count < MAX_FORMATS; i++)
        if (formats[i].bits == width ||
            (formats[i].bits < width && may_be_boxed(formats[i].bits))) {
            lists[count] = (candidate_list){.format = formats[i].name, .bits = formats[i].bits};
            fill_list(&lists[count++], data_pins);
        }
    return count;
}

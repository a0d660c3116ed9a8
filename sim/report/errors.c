#include "report/errors.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "operation/special.h"
#include "operation/type.h"
#include "vector/parse.h"
#include "vector/parse_operation.h"
#include "vector/print.h"

double band_position(double logarithm) {
    enum { NEAR = 16, FOR_A_BINADE = 8, FOR_A_DOUBLING = 6 };
    const double size = fabs(logarithm);
    const double away = size <= NEAR ? size * FOR_A_BINADE
                                     : NEAR * FOR_A_BINADE + FOR_A_DOUBLING * log2(size / NEAR);
    return BANDS_OF_A_SIGN / 2.0 + copysign(away, logarithm);
}

/* NULL for a zero or an infinity, which have no place on a logarithmic scale. */
static error_band *band_of(op_errors *errors, fpm_format format, wide operand) {
    fpm_number number;
    if (!fpm_unpack(format, to_bits(operand), &number) || !from_bits(number.significand))
        return NULL;
    const int band =
        (int)band_position(log2((double)from_bits(number.significand)) + number.exponent);
    return &errors->bands[number.negative ? BANDS_OF_A_SIGN - 1 - band : BANDS_OF_A_SIGN + band];
}

static void widen_band(error_band *band, error_band more) {
    if (band && more.is_used)
        *band = band->is_used ? (error_band){fminf(band->least, more.least),
                                             fmaxf(band->most, more.most), true}
                              : more;
}

static op_errors *errors_of(error_list *list, uint32_t op) {
    size_t place = 0;
    while (place < list->count && list->at[place].op < op)
        place++;
    if (place == list->count || list->at[place].op != op) {
        list->at = require_memory(reallocarray(list->at, list->count + 1, sizeof *list->at));
        memmove(list->at + place + 1, list->at + place, (list->count++ - place) * sizeof *list->at);
        list->at[place] = (op_errors){.op = op};
    }
    return &list->at[place];
}

static void note_largest(op_errors *errors, double size, wide operand, wide given) {
    if (errors->count && size <= errors->largest)
        return;
    errors->largest = size;
    errors->operand = operand;
    errors->given = given;
}

static void measure_vector(op_errors *errors, uint32_t scalar, const step *line,
                           const answer *given) {
    const signature *shape = signature_of(line->op);
    for (unsigned i = 0; i < shape->out.at[0].count; i++) {
        const wide operand = element_of(line->operand, shape->in.at, i),
                   result = element_of(given->words, shape->out.at, i);
        double ulps;
        if (!special_error(scalar, operand, result, &ulps))
            continue;
        note_largest(errors, fabs(ulps), operand, result);
        errors->count++;
        errors->sum += fabs(ulps);
        widen_band(band_of(errors, shape->in.at[0].format, operand),
                   (error_band){(float)ulps, (float)ulps, true});
    }
}

void measure_errors(error_list *list, const design_contract *contract, const batch *steps,
                    const outcome *checked) {
    for (size_t i = 0; contract && contract->measures_errors && i < checked->steps_run; i++) {
        if (!is_vector(steps->op[i]) ||
            (checked->fate[i] == STEP_SKIPPED || checked->fate[i] > STEP_WRONG))
            continue;
        const checked_operation *one = find_checked_op(contract, steps->op[i]);
        if (measured_function(one) == NO_OPERATION)
            continue;
        step line;
        answer given;
        read_step(steps, i, &line);
        read_answer(&checked->as_given, i, &given);
        measure_vector(errors_of(list, one->op), measured_function(one), &line, &given);
    }
}

static void add_one(error_list *list, const op_errors *more) {
    if (!more->count)
        return;
    op_errors *errors = errors_of(list, more->op);
    note_largest(errors, more->largest, more->operand, more->given);
    errors->count += more->count;
    errors->sum += more->sum;
    for (size_t band = 0; band < ERROR_BANDS; band++)
        widen_band(&errors->bands[band], more->bands[band]);
}

void add_errors(error_list *list, const error_list *more) {
    FOR_EACH(const op_errors, one, more->at, more->count)
        add_one(list, one);
}

void free_errors(error_list *list) {
    free(list->at);
    *list = (error_list){0};
}

/* As a line of the scalar function, with the design's result. */
static line_text worst_line(const op_errors *errors) {
    step line;
    start_step(&line,
               operation_of(errors->op)->lanes ? operation_of(errors->op)->base : errors->op);
    line.operand[0] = errors->operand;
    line_text out = print_step(line);
    line_add_word(&out, "->");
    line_add_word(&out,
                  print_expectation(
                      line, (expectation){.has_value = true, .wanted = answer_of(errors->given, 0)})
                      .chars);
    return out;
}

void print_errors(FILE *out, const error_list *list) {
    FOR_EACH(const op_errors, one, list->at, list->count)
        if (one->count)
            fprintf(out,
                    "Error of %s against the exact value, in %" PRIu64
                    " finite results: mean %.4g ulp, largest %.4g ulp, in\n  %s\n",
                    print_operation(one->op).chars, one->count, one->sum / (double)one->count,
                    one->largest, worst_line(one).chars);
}

json_t *errors_json(const error_list *list, uint32_t op) {
    json_t *array = json_array();
    FOR_EACH(const op_errors, one, list->at, list->count)
        if (one->count && (op == NO_OPERATION || op == one->op))
            json_array_append_new(
                array, json_pack("{ss sI sf sf ss}", "operation", print_operation(one->op).chars,
                                 "results", (json_int_t)one->count, "mean",
                                 fmin(one->sum / (double)one->count, DBL_MAX), "largest",
                                 one->largest, "largest_in", worst_line(one).chars));
    return array;
}

static bool add_of_json(error_list *list, json_t *object) {
    const char *name, *worst;
    json_int_t count;
    op_errors read = {0};
    if (json_unpack(object, "{ss sI sF sF ss}", "operation", &name, "results", &count, "mean",
                    &read.sum, "largest", &read.largest, "largest_in", &worst) ||
        count < 1)
        return false;
    vector_line line;
    problem why = {0};
    if (strlen(name) + strlen(worst) > MAX_TEXT_BYTES ||
        !parse_operation(start_line(name).chars, (dialect){0}, &read.op, &why) ||
        !parse_line(start_line(worst).chars, (dialect){0}, &line, &why) || line.blank)
        return false;
    read.count = (uint64_t)count;
    read.sum *= (double)count;
    read.operand = line.step.operand[0];
    read.given = line.expected.wanted.value;
    add_one(list, &read);
    return true;
}

bool add_errors_of_json(error_list *list, json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!add_of_json(list, json_array_get(array, i)))
            return false;
    return true;
}

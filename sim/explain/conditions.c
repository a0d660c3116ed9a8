#include "explain/conditions.h"

#include <stdlib.h>

#include "fpmodel/convert.h"
#include "lockstep/checker.h"
#include "operation/model.h"
#include "support/suggest.h"
#include "vector/print.h"

enum { ONE = 0x3F800000, TWO = 0x40000000 };

operation_spec condition_spec(unsigned profile, unsigned condition) {
    return (operation_spec){.kind = FPM_KIND_CONDITION,
                            .profile = (uint8_t)profile,
                            .select = (uint8_t)(condition % CONDITION_CODES),
                            .spelling = (uint8_t)(condition / CONDITION_CODES),
                            .format = fpm_format_of(FPM_F32)};
}

operation_spec predicate_spec(unsigned profile, const predicate *wanted) {
    return (operation_spec){.kind = FPM_KIND_PREDICATE,
                            .profile = (uint8_t)profile,
                            .select = wanted->relations,
                            .signaling = wanted->signals,
                            .format = fpm_format_of(FPM_F32)};
}

static fpm_relation relation_of(step line) {
    operation_spec spec = operation_of(line.op)->spec;
    spec.kind = FPM_KIND_PREDICATE;
    for (spec.select = FPM_GREATER;; spec.select /= 2) {
        line.op = enter_operation(spec);
        if (model_answer(line).value)
            return spec.select;
    }
}

/* Every pair of these, in two formats, under one condition. */
static void fill_pairs(batch *steps, unsigned profile, unsigned code) {
    static const uint64_t numbers[] = {0,          0x80000000, 1,          ONE,        TWO,
                                       0xBF800000, 0x7F800000, 0xFF800000, 0x7FC00000, 0xFF800001};
    const fpm_convert_op widen = {FPM_X86, FPM_F32, FPM_F64, FPM_RNE};
    operation_spec spec = condition_spec(profile, code);
    const uint32_t single = enter_operation(spec);
    spec.format = fpm_format_of(FPM_F64);
    const uint32_t wider = enter_operation(spec);
    steps->count = 0;
    for (size_t i = 0; i < COUNT_OF(numbers) * COUNT_OF(numbers); i++) {
        const uint64_t a = numbers[i / COUNT_OF(numbers)], b = numbers[i % COUNT_OF(numbers)];
        batch_add(steps, (step){single, {a, b}});
        batch_add(steps, (step){wider, {fpm_convert(widen, a).value, fpm_convert(widen, b).value}});
    }
}

static bool measure_code(checker *side_by_side, const batch *steps, uint8_t *holds, problem *why) {
    const outcome *checked = checker_run(side_by_side, steps, why);
    if (checked && checked->failures) {
        bad_input(why, "the device differs from the model on `%s`; give that line to fpcosim eval",
                  print_step(batch_step(steps, checked->first.step)).chars);
        why->status = EXIT_MISMATCH;
    }
    if (!checked || checked->failures)
        return false;
    for (size_t i = 0; i < steps->count; i++)
        if (checked->device.low[i])
            *holds |= relation_of(batch_step(steps, i));
    return true;
}

bool measure_conditions(const device_choice *device, unsigned profile, condition_table *table,
                        problem *why) {
    *table = (condition_table){.profile = profile};
    batch *steps = allocate(sizeof *steps);
    steps->unit = unit_of(enter_operation(condition_spec(profile, 0)));
    checker *side_by_side = checker_open(device, steps->unit, why);
    bool going = side_by_side;
    for (unsigned code = 0; going && code < CONDITION_CODES; code++) {
        if (!condition_names(flag_style_of(profile))[code])
            continue;
        fill_pairs(steps, profile, code);
        going = measure_code(side_by_side, steps, &table->holds[code], why);
    }
    free(steps);
    checker_close(side_by_side);
    return going;
}

unsigned relations_of(const condition_table *table, condition_test test) {
    const unsigned first = table->holds[test.first % CONDITION_CODES],
                   second = table->holds[test.second % CONDITION_CODES];
    return test.join == JOIN_OR ? first | second : test.join == JOIN_AND ? first & second : first;
}

static bool tests_unordered(unsigned holds) {
    return holds == FPM_UNORDERED || holds == ALL_RELATIONS - FPM_UNORDERED;
}

/* Lower is better. Among pairs, one that ends with the unordered test reads best. */
static unsigned cost_of(const condition_table *table, condition_test test) {
    return test.join == JOIN_NONE ? 0 : tests_unordered(table->holds[test.second]) ? 1 : 2;
}

condition_test shortest_test(const condition_table *table, unsigned relations) {
    const char *const *names = condition_names(flag_style_of(table->profile));
    condition_test best = {0};
    unsigned least = UINT32_MAX;
    for (unsigned first = 0; first < CONDITION_CODES; first++)
        for (unsigned second = 0; names[first] && second < CONDITION_CODES; second++)
            for (joining join = JOIN_NONE; names[second] && join <= JOIN_AND; join++) {
                const condition_test test = {first, second, join};
                if (relations_of(table, test) == relations && cost_of(table, test) < least) {
                    least = cost_of(table, test);
                    best = test;
                }
            }
    if (least == UINT32_MAX)
        abort();
    return best;
}

unsigned exchanged(unsigned relations) {
    return (relations & (FPM_EQUAL | FPM_UNORDERED)) | (relations & FPM_LESS ? FPM_GREATER : 0) |
           (relations & FPM_GREATER ? FPM_LESS : 0);
}

step example_of(unsigned profile, fpm_relation relation) {
    const fpm_rules rules = fpm_rules_of(profile, 0);
    const wide nan = from_bits(fpm_default_nan_of(fpm_format_of(FPM_F32), &rules));
    return (step){.operand = {relation == FPM_UNORDERED ? nan
                              : relation == FPM_GREATER ? TWO
                                                        : ONE,
                              relation == FPM_LESS ? TWO : ONE}};
}

text print_test(unsigned profile, condition_test test) {
    text out = {0};
    text_add(&out, condition_names(flag_style_of(profile))[test.first]);
    if (test.join != JOIN_NONE)
        text_addf(&out, " %s %s", test.join == JOIN_OR ? "or" : "and",
                  condition_names(flag_style_of(profile))[test.second]);
    return out;
}

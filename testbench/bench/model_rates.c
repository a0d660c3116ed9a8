/* The model's own rates, in batches and one call at a time. */
#include <stdio.h>
#include <time.h>

#include "fpmodel/prepared.h"
#include "stimulus/random.h"

enum { COUNT = 4096, ROUNDS = 5 };

static uint64_t low[FPM_MAX_OPERANDS][COUNT], high[FPM_MAX_OPERANDS][COUNT];

static void run_batch(const fpm_operation *op) {
    static uint64_t result_low[COUNT], result_high[COUNT];
    static uint8_t status[COUNT];
    const fpm_column operands[] = {{low[0], high[0]}, {low[1], high[1]}, {low[2], high[2]}};
    fpm_apply_batch(op, COUNT, operands, result_low, result_high, status);
}

static void run_singly(const fpm_operation *op) {
    for (size_t i = 0; i < COUNT; i++) {
        const fpm_bits operands[] = {
            {low[0][i], high[0][i]}, {low[1][i], high[1][i]}, {low[2][i], high[2][i]}};
        fpm_answer answer;
        fpm_apply(op, operands, &answer);
    }
}

static void run_prepared(const fpm_operation *op) {
    fpm_prepared prepared;
    fpm_prepare(&prepared, op);
    if (fpm_result_bits(op) <= 64) {
        for (size_t i = 0; i < COUNT; i++)
            fpm_call(&prepared, low[0][i], low[1][i], low[2][i]);
        return;
    }
    for (size_t i = 0; i < COUNT; i++) {
        const fpm_bits operands[] = {
            {low[0][i], high[0][i]}, {low[1][i], high[1][i]}, {low[2][i], high[2][i]}};
        fpm_call_wide(&prepared, op->round, operands);
    }
}

/* In millions for each CPU-second, in the best of a few rounds of 10 ms. */
static double rate_of(void (*run)(const fpm_operation *), const fpm_operation *op) {
    double best = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        const clock_t started = clock();
        double seconds = 0, done = 0;
        while (seconds < 0.01) {
            run(op);
            done += COUNT;
            seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
        }
        best = done / seconds > best ? done / seconds : best;
    }
    return best / 1e6;
}

int main(void) {
    static const char *const formats[] = {"e4m3", "f16", "bf16", "f32", "f64", "f128"};
    static const fpm_kind kinds[] = {FPM_KIND_ADD, FPM_KIND_MUL, FPM_KIND_MUL_ADD, FPM_KIND_DIV,
                                     FPM_KIND_SQRT};
    enum { KINDS = sizeof kinds / sizeof *kinds };
    random_state random = {1};
    for (size_t k = 0; k < FPM_MAX_OPERANDS; k++)
        for (size_t i = 0; i < COUNT; i++) {
            low[k][i] = random_bits(&random);
            high[k][i] = random_bits(&random);
        }

    printf("Million results per CPU-second on random bits: fpm_apply_batch / fpm_call / "
           "fpm_apply\n%6s",
           "");
    for (size_t k = 0; k < KINDS; k++)
        printf("%18s", fpm_kind_row_at(kinds[k])->name);
    for (size_t f = 0; f < sizeof formats / sizeof *formats; f++) {
        printf("\n%-6s", formats[f]);
        for (size_t k = 0; k < KINDS; k++) {
            const fpm_operation op = {.kind = kinds[k],
                                      .format = fpm_format_named(formats[f]),
                                      .rules = fpm_rules_of(FPM_X86, 0)};
            printf("%7.0f /%3.0f /%4.1f", rate_of(run_batch, &op), rate_of(run_prepared, &op),
                   rate_of(run_singly, &op));
        }
    }
    putchar('\n');
    return 0;
}

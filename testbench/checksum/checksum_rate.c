/* Times the host's side of a board's blocks of binary32 products: making the vectors, the model,
 * and the checksum. */
#include <stdio.h>
#include <time.h>

#include "link/checksum.h"
#include "operation/model.h"
#include "stimulus/generated.h"
#include "stimulus/neighbours.h"
#include "sweep/sweep.h"

enum { BATCHES = 8192, RUNS = 5 };

/* In millions a CPU-second: the best of a few runs. */
static double rate_of(const source *vectors, const design_contract *contract, bool sums) {
    static batch steps;
    static answers right;
    double best = 0;
    checksum sum;
    start_checksum(&sum, 32, &(problem){0});
    for (unsigned run = 0; run < RUNS; run++) {
        const clock_t started = clock();
        for (uint64_t index = 1; index <= BATCHES; index++) {
            fill_batch(vectors, index, &steps);
            model_answers(&steps, &right);
            if (sums)
                add_to_checksum(&sum, contract, &steps, &right, steps.count);
        }
        const double rate =
            (double)BATCHES * BATCH_VECTORS / 1e6 * CLOCKS_PER_SEC / (double)(clock() - started);
        best = rate > best ? rate : best;
    }
    return best;
}

static void report(const char *name, source *vectors, const design_contract *contract) {
    const double bare = rate_of(vectors, contract, false), whole = rate_of(vectors, contract, true);
    printf("%-8s %8.0f %18.2f\n", name, whole, whole / bare);
    vectors->close(vectors);
}

int main(void) {
    static checked_operation product = {.result_bits = 32, .checked_flags = FPM_STATUS_FLAGS};
    char line[] = "riscv f32_mul rne 1.0..2.0/0x1001 0x3E000000..0x41000000";
    problem why = {0};
    sweep job;
    if (!parse_sweep(line, (dialect){0}, &job, &why))
        return problem_report(&why);
    product.op = job.op;
    design_contract contract = {.ops = &product, .op_count = 1};
    index_contract(&contract);
    const stimulus_op op = {.op = job.op};
    source *leading = open_design_stimulus(&op, 1, BATCH_VECTORS, 1, &why);
    source *centres = open_design_stimulus(&op, 1, UINT32_MAX, 1, &why);
    leave_out_traffic(centres);

    puts("Checksums of binary32 products, with their vectors and the model\n"
         "         Million/CPU-s  Of no checksum");
    report("sweep", open_sweep(&job, UNIT_NONE, 0, job.count), &contract);
    report("random",
           open_neighbours((neighbour_plan){.leading = leading,
                                            .centres = centres,
                                            .count = UINT32_MAX,
                                            .seed = 1,
                                            .shape = {2, {4, 4}, 8, 32, 2}}),
           &contract);
    free_contract_index(&contract);
    return EXIT_MATCHED;
}

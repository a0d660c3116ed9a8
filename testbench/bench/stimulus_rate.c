/* stimulus_rate 'PROFILE OP' COUNT: makes that many of a design's vectors, in any five modes, and
 * has the model answer them. throughput.py times it. */
#include <stdlib.h>

#include "operation/model.h"
#include "stimulus/generated.h"
#include "vector/parse_operation.h"

int main(int argc, char **argv) {
    static batch steps;
    static answers given;
    problem why = {0};
    uint32_t op;
    if (argc != 3 || !parse_operation(argv[1], (dialect){0}, &op, &why))
        return EXIT_BAD_INPUT;
    stimulus_op ops[FPM_ROUND_COUNT];
    const unsigned modes = takes_a_mode(op) ? FPM_ROUND_COUNT : 1;
    for (unsigned mode = 0; mode < modes; mode++)
        ops[mode] = (stimulus_op){with_round(op, (fpm_round)mode), 0};
    const uint64_t count = strtoull(argv[2], NULL, 10);
    source *vectors = open_design_stimulus(ops, modes, count, 1, &why);
    uint64_t answered = 0;
    for (uint64_t index = 0; index * BATCH_VECTORS < count; index++) {
        fill_batch(vectors, index, &steps);
        answered += model_answers(&steps, &given);
    }
    vectors->close(vectors);
    return answered == count ? EXIT_MATCHED : EXIT_MISMATCH;
}

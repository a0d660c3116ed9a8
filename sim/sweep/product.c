#include "sweep/product.h"

void sweep_vector(const sweep *job, uint64_t number, step *line) {
    const field_list *inputs = &signature_of(job->op)->in;
    const range *values = job->ranges + job->range_count;
    start_vector(line, job->op);
    for (unsigned i = inputs->values; i-- > 0;)
        for (unsigned element = inputs->at[i].count; element > 0; number /= values->count) {
            values--;
            const wide value = range_at(values, number % values->count);
            for (unsigned left = job->repeats[values - job->ranges]; left; left--)
                set_element(line->operand, &inputs->at[i], --element, value);
        }
}

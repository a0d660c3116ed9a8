/* The head of a mismatch's report: the cycle, the signals, and both sides field by field. */
#ifndef REPORT_DESCRIBE_H
#define REPORT_DESCRIBE_H

#include "operation/decode.h"
#include "report/failure.h"
#include "report/verdict.h"

/* Both have the same fields: the result's, then the flags or the status, but none that is not
 * checked. */
typedef struct {
    decoded wanted, given;
    bool is_the_models; /* only a file disagrees, so `given` is the model's whole answer */
} answer_table;

answer_table compare_answers(const design_contract *contract, step line, answer wanted,
                             answer given);

/* Such as "A is 1.5", for each input that is a number. For the caller to free. */
long_text describe_operands(step line, const char *joint);

void describe_failure(FILE *out, const verdict *result, const failure *failed,
                      failure_report *found);

#endif

/* What a vector line holds, and how its words are to be taken. */
#ifndef VECTOR_LINE_H
#define VECTOR_LINE_H

#include "operation/step.h"

typedef struct {
    fpm_profile mips; /* the profile that `mips` stands for */
    bool testfloat;   /* files are in TestFloat's format, and all of one operation */
    bool testfloat_exact;
    uint32_t testfloat_op;
} dialect;

typedef struct {
    bool blank; /* nothing but spaces or a comment */
    step step;
    expectation expected;
} vector_line;

static inline void start_vector_line(vector_line *line, uint32_t op, bool blank) {
    line->blank = blank;
    start_step(&line->step, op);
    expect_nothing(&line->expected);
}

#endif

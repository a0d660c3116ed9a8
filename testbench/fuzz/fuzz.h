/* Each fuzz_*.c gives one parser to libFuzzer, and asserts what must hold of any input. */
#ifndef FUZZ_H
#define FUZZ_H

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "operation/batch.h"
#include "vector/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void assert_explained(bool parsed, const problem *why) {
    assert(parsed || (why->status == EXIT_BAD_INPUT && why->text[0]));
}

static inline void assert_same_step(step one, step other) {
    assert(one.op == other.op &&
           !memcmp(one.operand, other.operand, words_of(one.op) * sizeof(wide)));
}

#endif

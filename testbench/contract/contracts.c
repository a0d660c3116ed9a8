#include "contract/contracts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "binding/roles.h"
#include "contract/protocol.h"
#include "contract/tolerance.h"
#include "stimulus/random.h"
#include "support/suggest.h"
#include "vector/parse.h"

static const char *const vectors[] = {
    "riscv e5m2_add rne 0 0",       "riscv f16_to_i32 rtz 0",      "riscv f16_lt 0 0",
    "riscv e4m3_mulAdd rup 0 0 0",  "riscv f16_to_e4m3 rne 0",     "riscv f16_to_e5m2 rtz 0",
    "riscv f16_to_e5m2 rne 0",      "riscv f32_to_ui32 rdn 0",     "riscv f32_to_i32 rne 0",
    "x86 f64_to_i64 rne 0",         "riscv+box32 f16_mul rne 0 0", "riscv+box64 f32_min 0 0",
    "riscv+box32 f16_to_f32 rne 0", "arm e5m2_div rne 0 0",        "arm e5m2_div rtz 0 0",
    "riscv e5m2_mul rup 0 0",       "riscv e5m2_sub rdn 0 0",      "riscv f16_class 0",
    "riscv i32_to_f16 rne 0",       "maverick i64_shift 0 0",      "mips-legacy f32_sqrt rne 0",
    "riscv e2m1_div rne 0 0",       "riscv e4m3fnuz_mul rne 0 0",  "riscv e8m0_mul rne 0 0",
};

static const struct {
    const char *name;
    size_t op_count;
    unsigned latencies[4];
    const char *protocol;
    design_contract contract;
} named[] = {
    {"tolerances", COUNT_OF(vectors), {0}, "timed", {0}},
    {"latencies",
     4,
     {3, 0, 1, 3},
     "timed",
     {.has_in_valid = true, .can_freeze = true, .can_flush = true}},
    {"no_valid",
     3,
     {1, 4, 2},
     "timed",
     {.has_reset = true, .can_reset = true, .can_freeze = true, .accrues = true}},
    {"handshake",
     4,
     {7, 7, 7, 7},
     "handshake",
     {.has_in_valid = true,
      .has_reset = true,
      .can_reset = true,
      .can_stall = true,
      .can_flush = true,
      .can_freeze = true,
      .reset_clocks = 3,
      .reset_wait = 2}},
    {"tags",
     3,
     {7, 7, 7},
     "handshake",
     {.tag_bits = 2,
      .has_in_valid = true,
      .has_reset = true,
      .can_reset = true,
      .can_stall = true,
      .can_flush = true,
      .can_freeze = true,
      .accrues = true}},
    {"hold",
     3,
     {1, 1, 1},
     "hold",
     {.has_in_valid = true,
      .has_reset = true,
      .can_reset = true,
      .can_flush = true,
      .can_freeze = true,
      .reset_wait = 1}},
};

/* Each kind of tolerance comes round in turn. */
static checked_operation checked_op_of(size_t op_index, uint64_t seed, random_state *random) {
    char chars[64];
    vector_line line;
    problem why = {0};
    snprintf(chars, sizeof chars, "%s", vectors[op_index]);
    if (!parse_line(chars, (dialect){0}, &line, &why))
        exit(problem_report(&why));
    const uint64_t turn = op_index + seed;
    checked_operation one = {.op = line.step.op,
                             .result_bits = result_bits_of(line.step.op) < 40 ? 40 : PORT_BITS,
                             .has_ulp = turn % 3 == 1,
                             .open_stall = turn % 4 == 0,
                             .upper = (upper_rule)(turn / 3 % 4)};
    one.excuses = turn % 3 ? 0 : 1 + (unsigned)(turn / 3 % ((1U << excuse_count()) - 1));
    one.checked_flags = one_in(random, 2) ? FPM_STATUS_FLAGS : random_below(random, 32);
    one.ulp = one_in(random, 4) ? UINT32_MAX : random_below(random, 3);
    one.skipped = turn % 2 ? 1U << turn / 2 % 8 : 0;
    for (unsigned i = 0; turn % 5 && i < model_roles().fields->words; i++)
        one.open_bits[i] =
            low_ones(PORT_BITS) &
            ~low_ones(i < operands_of(line.step.op) ? operand_bits_of(line.step.op, i) : 0);
    one.open_modes = turn % 5 && !takes_a_mode(line.step.op) ? 5 : 0;
    return one;
}

const design_contract *contract_named(const char *name, uint64_t seed) {
    static checked_operation ops[MOST_OPS];
    static design_contract contract;
    size_t at = 0;
    while (strcmp(named[at].name, name) != 0)
        if (++at == COUNT_OF(named))
            return NULL;
    random_state random = random_for(seed, at);
    for (size_t i = 0; i < named[at].op_count; i++) {
        ops[i] = checked_op_of(i, seed, &random);
        ops[i].latency = named[at].latencies[i % COUNT_OF(named[at].latencies)];
    }
    contract = named[at].contract;
    contract.protocol = protocol_named(named[at].protocol);
    contract.fields = model_roles().fields;
    contract.ops = ops;
    contract.op_count = named[at].op_count;
    contract.reset_clocks += !contract.reset_clocks;
    contract.has_open_inputs = contract.reads_shown_code = true;
    index_contract(&contract);
    return &contract;
}

/* The bit-sliced loops. Those in kernel/ are compiled once for each vector width, and give the
 * same results at each. */
#ifndef NETLIST_KERNEL_H
#define NETLIST_KERNEL_H

#include "netlist/fanout.h"
#include "netlist/program.h"
#include "operation/batch.h"
#include "support/problem.h"

/* A slot is this many vector registers, so that decoding an instruction costs little. */
enum { PLANES_PER_SLOT = 8, LARGEST_PLANE_BYTES = 64 };

/* Each column has room for BATCH_CAPACITY entries. */
typedef struct {
    size_t count;
    const uint32_t *codes;
    const uint64_t (*low)[BATCH_CAPACITY], (*high)[BATCH_CAPACITY]; /* by operand */
} input_columns;

/* A fault is a literal that is stuck at AIG_FALSE. */
typedef struct {
    const netlist *gates;
    const fanout *links;
    bool *sought; /* by fault */

    /* Hears of the first vector that shows a sought fault, which is then sought no more. */
    void (*found)(void *context, literal fault, size_t index);
    void *context;

    /* Room to work in, by node: two planes, a number, and a bit that starts as zero. */
    void *values, *saved;
    uint32_t *changed;
    uint64_t *pending;
} fault_search;

/* `slots` comes from allocate_planes(). */
typedef void answer_kernel(const program *code, void *slots, const input_columns *in,
                           answers *given);
typedef void fault_kernel(const fault_search *search, const input_columns *in);
answer_kernel answer_avx512, answer_avx2, answer_portable;
fault_kernel seek_faults_avx512, seek_faults_avx2, seek_faults_portable;

typedef struct {
    answer_kernel *answer;
    fault_kernel *seek_faults;
} kernels;

/* NULL on failure. */
const kernels *choose_kernels(problem *why);

/* Zeroed and aligned, for free(). */
void *allocate_planes(size_t count);

#endif

/* What one engine established about one operation, by which method, and assuming what. */
#ifndef CONTRACT_CLAIM_H
#define CONTRACT_CLAIM_H

#include <stdio.h>

#include "support/long_text.h"
#include "support/text.h"
#include "support/tool.h"

typedef enum { CLAIM_UNDECIDED, CLAIM_PROVED, CLAIM_REFUTED, CLAIM_REFUSED } claim_status;

typedef enum {
    METHOD_NONE, /* no engine has come to it */
    METHOD_SIMULATION,
    METHOD_EXHAUSTIVE,
    METHOD_SOLVER,
    METHOD_MODEL_CHECKER,
} claim_method;

typedef struct {
    text operation; /* with its mode, or `control` for the handshake */
    claim_status status;
    claim_method method;
    double seconds;
    long_text scope;     /* what follows "proved" on its line, such as " for all inputs" */
    word_vector assumes; /* beside what its whole list does */
    const char *reason;  /* why it is not proved, or NULL; a constant, or a problem's text */
    bool is_waived;      /* only waived failures, in some mode, stand against it */
    bool is_partial;     /* a shard's, so that what is proved is only some of its cases */
} claim;

/* Starts as all zeros. The claims of a design's operations are in the contract's order. */
typedef struct {
    claim *at;
    size_t count;
    bool has_control;           /* it is the last */
    const word_vector *assumes; /* by every claim; may be NULL, and is not owned */
} claim_list;

/* An undecided claim, which may move when the next is added. */
claim *add_claim(claim_list *claims, const char *operation_name);

/* NULL if there is none. */
claim *control_claim(const claim_list *claims);

/* Each sentence that the claim assumes. NULL past the last. */
const char *assumption_at(const claim_list *claims, const claim *one, size_t index);

size_t count_claims(const claim_list *claims, claim_status status);
const char *claim_status_name(claim_status status);
const char *claim_method_name(claim_method method);

void print_claim(FILE *out, const claim *one);
void free_claims(claim_list *claims);

#endif

/* One dot product under construction, and the moves that its families are made of. */
#ifndef STIMULUS_DOT_CASE_H
#define STIMULUS_DOT_CASE_H

#include "operation/operation.h"
#include "stimulus/elements.h"

/* Powers are those of the sum, and so include the scales. */
typedef struct {
    const fpm_dot *dot;
    element_range of_a, of_b, of_c;
    int terms;
    int precision; /* that a result keeps */
    random_state *random;

    uint64_t in[MAX_DOT_INPUTS];
    uint64_t *a, *b, *c;          /* in `in`; the scales follow c */
    uint8_t lanes[FPM_MAX_TERMS]; /* in the order that they are filled */
    int used;                     /* how many of them are */
    int scale;                    /* the power that the scales add */
    int least, greatest;          /* power that a product can have */
} dot_case;

void open_dot_case(dot_case *made, const fpm_dot *dot, random_state *random);

/* Empties the case and picks its scales. Gives a power for its leading products, which is `wanted`
 * if they can reach that. */
int start_case(dot_case *made, int wanted);

/* A power that results can have: anywhere, or near an end of the range. */
int any_result_power(dot_case *made);

static inline int free_lanes(const dot_case *made) {
    return made->terms - made->used;
}

/* These fill the next free lane, if there is one. */
void put_operands(dot_case *made, uint64_t a, uint64_t b);
void put_product(dot_case *made, bool negative, int power, texture kind);
void put_zero(dot_case *made, bool negative);

/* The opposite of the lane that was filled last, perhaps from other factors. */
void put_opposite(dot_case *made);

/* Fills all lanes but `spare` with products that add nothing: zeros, and pairs at or below `power`
 * that cancel. */
void put_nothing(dot_case *made, int spare, int power);

/* Fills `count` lanes with products at `power`, or spread over up to `reach` below. */
void put_cluster(dot_case *made, int count, int power, int reach);

/* Negates a finished case, and moves each product to another lane. */
void mirror_case(dot_case *made);

/* Brings the sum to digits * 2^quantum, or as near as it can, with c and up to `lanes` free lanes.
 * c is still zero, and stays so unless `with_addend`. */
void steer_sum(dot_case *made, bool negative, wide digits, int quantum, int lanes,
               bool with_addend);

#endif

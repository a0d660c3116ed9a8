/* The model functions of the kind table, by the file that has them. */
#ifndef FPMODEL_FUNCTIONS_H
#define FPMODEL_FUNCTIONS_H

#include "job.h"

typedef fpm_answer model_function(const job *j);

/* compare.c */
model_function fpmi_compare, fpmi_total_order, fpmi_class, fpmi_reserved;
/* convert.c and reformat.c */
model_function fpmi_convert, fpmi_round_to_int, fpmi_round_to_int_exact, fpmi_modular;
model_function fpmi_reformat, fpmi_swap_nan;
/* sum.c */
model_function fpmi_add, fpmi_sub, fpmi_mul;
model_function fpmi_mul_add, fpmi_mul_sub, fpmi_neg_mul_add, fpmi_neg_mul_sub;
model_function fpmi_neg_of_mul_add, fpmi_neg_of_mul_sub;
/* quotient.c */
model_function fpmi_div, fpmi_sqrt, fpmi_rem;
/* extreme.c */
model_function fpmi_min, fpmi_max, fpmi_min_num, fpmi_max_num;
model_function fpmi_minimum, fpmi_maximum, fpmi_min_mag, fpmi_max_mag;
/* estimate.c */
model_function fpmi_recip_estimate, fpmi_rsqrt_estimate;
/* exponent.c */
model_function fpmi_scale_b, fpmi_log_b;
/* neighbour.c */
model_function fpmi_next_up, fpmi_next_down;
/* sign.c */
model_function fpmi_neg, fpmi_abs, fpmi_copy, fpmi_copy_sign;
/* integer.c */
model_function fpmi_integer_add, fpmi_integer_sub, fpmi_integer_mul;
model_function fpmi_integer_neg, fpmi_integer_abs, fpmi_integer_shift;

#endif

/* A stored integer bit. The functions of the kind table never see one: it is taken out of each
 * operand on the way in, and put into the result on the way out. */
#ifndef FPMODEL_EXTENDED_H
#define FPMODEL_EXTENDED_H

#include "job.h"

/* The pattern of fpm_implicit_format() that the rules read `bits` as. False, with a signalling NaN
 * of the same sign, if they call the encoding invalid. */
bool fpmi_read_extended(fpm_format format, const fpm_rules *rules, fpm_bits bits, fpm_bits *read);

/* Tells the trace how an odd encoding was read. */
void fpmi_explain_oddity(const job *j, const operand *x);

#endif

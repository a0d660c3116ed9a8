/* MPFR, loaded when a special function first needs it, so that nothing else does. */
#ifndef PYTHON_LATE_MPFR_H
#define PYTHON_LATE_MPFR_H

#define MPFR_FILE "libmpfr.so.6"

/* For dlsym(). NULL if it is not installed. */
void *mpfr_library(void);

#endif

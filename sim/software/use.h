/* Makes C functions, or a command, the verdict's device. */
#ifndef SOFTWARE_USE_H
#define SOFTWARE_USE_H

#include "binding/bound_contract.h"
#include "software/software.h"
#include "user/compile.h"

/* Starts as all zeros. */
typedef struct software_request {
    const char *command;  /* of --dut exec:, or NULL for --call */
    user_sources sources; /* for --call */
    uint64_t seconds;     /* of --timeout, or 0 */
} software_request;

/* Sets the widths of the results too. The files that it reads join `inputs`. NULL on failure. */
software *use_software(verdict *result, const software_request *asked, const wiring *wires,
                       bound_contract *chosen, word_vector *inputs);
void free_software(software *code);

#endif

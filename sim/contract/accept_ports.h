/* The values that sim/wrapper/accept.sv is given, to judge as tolerance.c does. */
#ifndef CONTRACT_ACCEPT_PORTS_H
#define CONTRACT_ACCEPT_PORTS_H

#include "contract/contract.h"

/* Its parameters: the most elements that it must look at, and the bits of the widest. Those of the
 * inputs count only if something is skipped, and of the outputs if something is forgiven too. */
typedef struct {
    unsigned inputs, outputs, element_bits;
    unsigned lanes; /* that have flags of their own */
} accept_size;

accept_size size_of_accept(const design_contract *contract);

/* `set` gets each input's value for this operation, without the `_i`. One that has several parts is
 * named once for each, the lowest first. `place` hears where each element lies, inputs first; one
 * that the operation lacks has no bits. */
typedef struct {
    void (*set)(void *context, const char *port, wide value, unsigned bits);
    void (*place)(void *context, unsigned offset, unsigned bits);
    void *context;
} port_setter;
void describe_tolerance(const design_contract *contract, const checked_operation *checked_op,
                        accept_size size, unsigned word_bits, port_setter ports);

/* `right_flags_i` of a vector, into words that are zero. */
void put_right_flags(const checked_operation *checked_op, const step *line, uint8_t status,
                     wide *words);

#endif

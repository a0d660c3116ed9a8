/* Contracts that between them have every protocol and every tolerance. */
#ifndef CONTRACT_CONTRACTS_H
#define CONTRACT_CONTRACTS_H

#include "contract/contract.h"

enum { MOST_OPS = 32, PORT_BITS = 64 };

/* The seed picks each operation's tolerance. NULL if none has that name. */
const design_contract *contract_named(const char *name, uint64_t seed);

#endif

/* The generated wrapper, as text and tables. */
#ifndef WRAPPER_WRAPPER_TEXT_H
#define WRAPPER_WRAPPER_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The name that the tools' messages give the wrapper, wherever its file is. */
#define WRAPPER_NAME "fpcosim_top.sv"
#define WRAPPER_FIRST_LINE "// Written by fpcosim check.\n"

/* With this macro defined, each table is an input and not a constant. So one compiled simulation
 * serves for any values of the ties, and any choice of operations. The wrapper is then also read as
 * SystemVerilog, whatever language Verilator is told that the sources have. */
#define FOR_SIMULATION "FPCOSIM_FOR_SIMULATION"

/* A value for each operation, side by side. The wrapper calls it fpcosim_table_N. */
typedef struct {
    unsigned bits;
    uint64_t *words;
} wrapper_table;

typedef struct {
    char *text;
    wrapper_table *tables;
    size_t table_count;
    size_t round_table; /* the one that has each operation's mode */
    bool has_registers;
} wrapper;

#endif

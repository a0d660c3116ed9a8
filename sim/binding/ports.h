/* The ports of a user's top module, as elaborated/inspect_design.py lists them. */
#ifndef BINDING_PORTS_H
#define BINDING_PORTS_H

#include "support/problem.h"

enum { NO_PORT = -1 };

typedef struct {
    char *name;
    const char *type;     /* of the same shape as the port's, such as `logic [2:0][63:0]` */
    const char *unpacked; /* its unpacked dimensions, or "" */
    const char *members;  /* of a struct, such as ".op:2 .x:9 .x.sign:1 .x.size:8"; or "" */
    unsigned width;       /* of the packed part */
    bool is_input;
} design_port;

typedef struct {
    design_port *at;
    int count;
} port_list;

bool read_ports(const char *listing, port_list *ports, problem *why);
void free_ports(port_list *ports);

/* The count of elements of a port with one unpacked dimension, and its bounds; or else 0. */
unsigned unpacked_count(const design_port *port, long *left, long *right);

int find_port(const port_list *ports, const char *name);

/* Adds "; its inputs are ..." or the same of its outputs. */
void append_port_names(problem *why, const port_list *ports, bool inputs);

#endif

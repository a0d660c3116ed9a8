/* A design's ports as `init` sees them, each with the role that its name suggests. */
#ifndef BINDING_PINS_H
#define BINDING_PINS_H

#include <string.h>

#include "binding/ports.h"
#include "binding/roles.h"
#include "support/long_text.h"

/* A port, or a member or an element of one. */
typedef struct {
    char *name;
    const design_port *port;
    unsigned width;
    role part;
    unsigned level;  /* of an input with no role */
    long_text found; /* by trial: what drives an input, or the lines that read an output */
} pin;

typedef struct {
    pin *at;
    size_t count;
    const pin *with_role[ROLE_COUNT]; /* the first: clocks and valids may be several */
} pin_list;

#define FOR_EACH_PIN(one, pins) FOR_EACH(pin, one, (pins)->at, (pins)->count)

pin_list list_pins(const port_list *ports);
void free_pins(pin_list *pins);

/* Unless the pin or the role is spoken for. */
void give_role(pin_list *pins, pin *one, role part);
void take_role_back(pin_list *pins, role part);

bool is_number_wide(unsigned width);

static inline const char *select_of(const pin *one) {
    return one->name + strlen(one->port->name);
}

static inline bool is_whole_array(const pin *one) {
    return *one->port->unpacked && !*select_of(one);
}

#endif

/* What drives each input of a design, and where each role is read, for each operation. */
#ifndef BINDING_WIRING_H
#define BINDING_WIRING_H

#include "binding/op_list.h"
#include "binding/ports.h"
#include "support/array.h"

/* A `drive` or a `read`. */
typedef struct {
    const statement *said; /* NULL for a port that has its role's name */
    bool is_drive;
    int port;               /* that is driven, or read whole; or else NO_PORT */
    const char *select;     /* the member or the bits of it that are driven, or "" */
    role part;              /* that is read, or that drives a whole port; or else NO_ROLE */
    const char *expression; /* NULL where a whole port meets a role or a number */
    bool is_general;        /* it holds unless a later connection says otherwise */
    op_set holds;           /* the listed operations for which none does */
} connection;

typedef struct {
    const design_request *asked;
    port_list ports;
    op_list ops;
    connection *connections;
    size_t count;
    unsigned role_bits[ROLE_COUNT]; /* as a port must have them; 0 for an unused operand */
    unsigned modes;                 /* how many of the five the design's inputs can carry */
    unsigned data_bits;             /* of each word: 64 or 128 */
} wiring;

#define FOR_EACH_CONNECTION(at, wires)                                                             \
    FOR_EACH(const connection, at, (wires)->connections, (wires)->count)

/* `wires` has its ports already. */
bool wire_design(const design_request *asked, wiring *wires, problem *why);
void free_wiring(wiring *wires);

/* Whether the design is given this input role, or this output role is read from it. */
bool has_role(const wiring *wires, role part);

/* The connection that gives an output role for this listed operation, or NULL. */
const connection *reading_of(const wiring *wires, role part, size_t listed);

/* The width of an input role in an expression. An unused operand has the first one's. */
unsigned role_bits_of(const wiring *wires, role part);

/* The role that an input is given as it stands, with nothing round it; or NO_ROLE. */
role bare_role_of(const wiring *wires, const connection *one);

/* The port, if the connection joins a field to the whole of one that has one unpacked dimension.
 * The field's lowest bits then go with the lowest index. Or else NO_PORT. */
int unpacked_port_of(const wiring *wires, const connection *one);

/* The bits of what a `drive` is for, or 0 if only Verilator knows. */
unsigned target_bits(const wiring *wires, const connection *one);

/* Whether a `drive` gives an operand more room than it has bits, which Verilog fills with zeros. */
bool is_widened(const wiring *wires, const connection *one, role part);

/* How many bits of an input role can reach the design. For `round` that is 3 if it is not known. */
unsigned bits_given(const wiring *wires, role part);

/* Whether any connection reads this output. */
bool is_read(const wiring *wires, int port);

static inline const role_table *roles_of(const wiring *wires) {
    return &wires->asked->roles;
}

static inline const char *role_name(const wiring *wires, role part) {
    return roles_of(wires)->names[part];
}

/* The wrapper's name for a role, which no field's can take. */
static inline text wrapper_name(const role_table *roles, role part) {
    text name = {0};
    text_addf(&name, is_operand_role(part) ? "operand_%s" : "%s",
              is_operand_role(part) ? roles->names[part] : protocol_name_of(part));
    return name;
}

/* Of an operand role. */
static inline const signature_field *words_of_role(const wiring *wires, role part) {
    return &roles_of(wires)->fields->in.at[part - ROLE_OPERAND];
}

/* The width of the wrapper's port for an operand role. */
static inline unsigned whole_bits_of(const wiring *wires, role part) {
    return words_of_role(wires, part)->count * wires->data_bits;
}

/* The width of the wrapper's result. */
static inline unsigned result_port_bits(const wiring *wires) {
    return output_words(roles_of(wires)->fields) * wires->data_bits;
}

static inline bool has_several_outputs(const wiring *wires) {
    return roles_of(wires)->fields->out.values > 1;
}

static inline bool is_tie(const connection *one) {
    return one->said && one->said->spelt == AS_TIE && !one->expression;
}

static inline origin origin_of(const connection *one) {
    return one->said ? one->said->from : (origin){0};
}

#endif

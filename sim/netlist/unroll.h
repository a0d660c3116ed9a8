/* Makes netlists of a design in its harness, which knows the protocol and the tolerances. */
#ifndef NETLIST_UNROLL_H
#define NETLIST_UNROLL_H

#include "netlist/clocks.h"
#include "netlist/netlist.h"

enum { MAX_UNROLLED_CLOCKS = 256, ROUND_BITS = 3, TAG_BITS = 16 };

/* In place of a latency: the operation runs alone after power-on, for as long as it takes. */
enum { ALONE = UINT16_MAX };

/* Of the netlists of a design in its harness, whose words have `word_bits_of()` each. */
netlist_shape shape_of(const circuit *harnessed);
unsigned word_bits_of(const circuit *harnessed);

/* What a design is offered, with all that its operation leaves open. */
typedef struct {
    size_t op_index;
    wide operand[MAX_INPUT_WORDS]; /* as on the pins */
    unsigned round, tag;
} offer;

/* An offer that is not answered on time, or not as it is with zeros in all that is open. */
typedef struct {
    bool is_found;
    offer offered;
} odd_offer;

/* The inputs of a graph that stand for an offer's mode and tag. */
typedef struct {
    literal round[ROUND_BITS], tag[TAG_BITS];
} open_fields;

open_fields new_open_fields(graph *logic);

/* Offers the netlist's vector. With no `open`, all that is open is zero. */
void offer_once(unrolling *run, size_t op_index, const open_fields *open);

/* One operation, as gates over a netlist's inputs. */
typedef struct {
    unsigned output_count;
    symbol outputs[MAX_OUTPUT_BITS], answered;
    literal checked[MAX_OUTPUT_BITS], skipped;
    literal assumed; /* all that --assume says holds until it is answered */
} transaction;

/* Alone after power-on, with its offer left on the inputs. Whatever is undefined is zero. */
bool follow_alone(const circuit *harnessed, graph *logic, size_t op_index, const open_fields *open,
                  transaction *seen, problem *why);

/* The design's result and flags, as a netlist's outputs are numbered. */
symbol sample_output(const unrolling *run, unsigned output);

/* The checked outputs of one operation, `latency` clocks after it is taken, with nothing in its
 * way. False, with the cause, unless they are shown to depend on its own operands alone: not on the
 * state before it, the inputs after it, an undefined value, or anything that it leaves open.
 * With ALONE, only the last of those is shown. */
bool unroll_one(const circuit *harnessed, size_t op_index, unsigned latency, netlist *gates,
                odd_offer *odd, problem *why);

/* All the operations, each alone after a reset. A vector's code is its operation's index, and any
 * other stands for the first. The inputs stay until the result comes. What is open or undefined is
 * zero, and so are the outputs that are not checked. False if the result does not always come. */
bool unroll_from_reset(const circuit *harnessed, netlist *gates, problem *why);

#endif

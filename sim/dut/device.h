/* The one interface between the lockstep loop and whatever it checks. */
#ifndef DUT_DEVICE_H
#define DUT_DEVICE_H

#include "contract/contract.h"
#include "dut/bench.h"
#include "operation/batch.h"
#include "support/text.h"
#include "support/tool.h"

typedef struct device_type device_type;

/* The seed of a design's registers, unless a `pipe power` line gives another. */
enum { DEFAULT_POWER_STATE = 1 };

/* Of a device whose every vector crosses a serial line. */
enum { BOARD_SLOWNESS = 10 };

/* What --dut and --timing chose. */
typedef struct device_choice {
    const device_type *type;
    const char *argument; /* what follows the colon, as in serial:PORT */
    fpm_am9511_timing timing;
    bool or_model; /* no --dut was given: what the device lacks runs on the model alone */

    /* For a user's design. `contract` is NULL for our own units. */
    const design_contract *contract;
    struct simulated_design *design;
    const word_vector *ports; /* as a waveform names them, below the wrapper */
    bool unoptimised;         /* the build that confirms a failure; open() may have to compile it */
    bool from_zero;           /* registers with no initial value start at zero, whatever the seed */

    /* If the design has undefined values, such as `x`, the seed picks them too. Each batch then
     * runs on a second instance as well, which has the opposite of each. */
    bool tries_opposites;
    bool inverts_undefined, undefined_is_zero;
    bool inputs_come_late; /* never just after the rising edge */

    /* The design's netlist, or NULL. A source's batch that passes on that is not simulated. */
    const struct device_choice *netlist_path;

    /* For a user's design on a board: the bench there, and the same design in simulation. */
    struct bench_link *board;
    const struct device_choice *simulation;
} device_choice;

/* The steps of a whole run, for a device that must be given them before it answers the first. */
typedef struct {
    uint64_t count;
    void (*read)(void *context, uint64_t index, step *line);
    void *context;
    /* The whole batch that starts at this step. NULL unless they cost next to nothing to make. */
    const batch *(*batch_at)(void *context, uint64_t index);
} step_feed;

/* An open device stands for one unit, or for UNIT_NONE if it is a user's design, and belongs to one
 * thread. It has either clock() and is checked cycle by cycle, or answer() and is checked result by
 * result. */
struct device_type {
    const char *name;
    const char *argument_name; /* NULL if it takes none */
    bool single_threaded;
    bool is_software; /* the user's: it has no pins, and only a restart clears its state */
    unsigned
        slowness; /* it gets 2 to this power times less work, where the amount is ours to choose */

    /* Which units it has, one bit each. NULL if it has all. */
    bool (*units)(const device_choice *choice, unsigned *present, problem *why);

    /* Tells apart the designs or boards that it can stand for. NULL if there is only one. */
    text (*fingerprint)(const device_choice *choice);

    /* NULL on failure, as when the device lacks the unit. */
    void *(*open)(const device_choice *choice, unit which, problem *why);
    void (*close)(void *device);

    /* Forgets all state. `state` seeds a design's registers, the same way each time. Called before
     * the first batch, and may be NULL. */
    bool (*power_on)(void *device, uint32_t state, problem *why);

    /* Hears, before a power-on, of all the steps that it will be given until the next. It may read
     * them whenever it answers. May be NULL. */
    void (*foresee)(void *device, step_feed steps);

    /* Applies each cycle's inputs, samples the outputs, and takes a rising edge. Returns how many
     * cycles ran: a user's design must stop after one with in_valid high and in_ready low. */
    size_t (*clock)(void *device, const pins_in *in, pins_out *out, size_t cycles);

    /* A device with undefined bits shows them as 0, sets PIN_UNDEFINED and stops after that cycle.
     * This gives the same cycle with them as 1. May be NULL. */
    pins_out (*with_ones)(void *device);

    /* Fills `given` for every step but `pipe` directives, which it may ignore. It starts as
     * start_answers() leaves it. A design's answer is its whole port. */
    bool (*answer)(void *device, const batch *steps, answers *given, problem *why);

    /* The same design as a bench, so that waveforms show its inside. May be NULL. */
    const bench_type *(*bench)(void *device);

    /* If it is a board: its bench, which also has the faults of the last answer(). Else NULL. */
    struct bench_link *(*link)(void *device);
};

extern const device_type rtl_device, model_device, gates_device, serial_device;

/* A user's design on a board. */
extern const device_type board_device;

/* For the operations that none of our units has. */
extern const device_type model_alone_device;

/* `name` is the argument of --dut, and must outlive `choice`. */
bool choose_device(const char *name, device_choice *choice, problem *why);

bool find_units(const device_choice *choice, unsigned *present, problem *why);

#endif

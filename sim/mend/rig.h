/* A design compiled with every pin in reach, so that `init` can offer it one input at a time. */
#ifndef MEND_RIG_H
#define MEND_RIG_H

#include "binding/pins.h"
#include "verilator/compile.h"

enum { MAX_PINS = 256, RIG_WORDS = 32, MOST_PATIENCE = 400, CLOCKS_AFTER = 2, NEVER = -1 };

/* A value for each input, by its place among the pins. */
typedef struct {
    uint32_t of[MAX_PINS];
} setting;

typedef struct {
    pin_list *pins;
    signature_field place[MAX_PINS]; /* has no bits if the pin is out of reach */
    bool is_data[MAX_PINS];
    compiled_design compiled;
    void *instance;
    unsigned patience; /* the clocks to wait for an answer */
    int slowest;       /* the latest clock on which an out_valid has risen */
    uint64_t cycles;

    /* Of the last offer. Clock 0 is its first. */
    wide seen[MOST_PATIENCE + CLOCKS_AFTER + 1][RIG_WORDS];
    int last;
    int rose[MAX_PINS]; /* the clock on which an out_valid did; or NEVER */
} rig;

/* False if the design cannot be compiled, or has too many pins. It lasts until the process ends. */
bool open_trial_rig(rig *bench, design_build *build, const port_list *ports, pin_list *pins,
                    problem *why);

/* Resets the design, and makes one offer, as the pins' roles now are. `data` has a value for each
 * pin that is_data, in their order. False if no answer came, or if the design stopped. */
bool offer(rig *bench, const setting *chosen, const wide *data);

static inline size_t place_of(const rig *bench, const pin *one) {
    return (size_t)(one - bench->pins->at);
}

static inline wide seen_on(const rig *bench, const pin *output, int clock) {
    return element_of(bench->seen[clock], &bench->place[place_of(bench, output)], 0);
}

/* When the answer came: so many clocks after `strobe` rose, or with none the last. Or NEVER. */
static inline int clock_of(const rig *bench, const pin *strobe, int delay) {
    const int rose = strobe ? bench->rose[place_of(bench, strobe)] : bench->last;
    return rose == NEVER || rose + delay > bench->last ? NEVER : rose + delay;
}

#endif

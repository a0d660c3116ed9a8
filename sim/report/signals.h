/* The names of each unit's pins, as in sim/dut/pipeline_view.sv and apu_view.sv. */
#ifndef REPORT_SIGNALS_H
#define REPORT_SIGNALS_H

#include "unit/pins.h"
#include "unit/unit.h"

/* Pins that only some runs use. */
enum {
    USES_C = 1,
    USES_HIGH = 2,
    USES_TAGS = 4,
    USES_FLUSH = 8,
    USES_STALL = 16,
    USES_IN_READY = 32,
    USES_OUT_VALID = 64,
    USES_TRAP = 128,
    USES_FLAGS = 256,
    USES_OPERANDS = 512, /* the view has those of the model's table, by their names */
    USES_RESULT = 1024,  /* else the wrapper shows the fields */
    USES_ONE_FLAG =
        2048, /* shifted by the flag's bit; for a design that is checked for only some */
};

typedef struct {
    const char *name; /* NULL ends a list */
    unsigned width;
    int place;     /* for an output: its lowest bit in `status`, or one of those below */
    unsigned uses; /* all of which a run must, for a waveform to show it */
} pin;
enum { IN_RESULT = -1, IN_RESULT_HIGH = -2, IN_TAG = -3 };

const pin *input_pins(unit which);
const pin *output_pins(unit which);

uint64_t output_value(const pin *output, pins_out pins);

#endif

#include "dut/device.h"

#include <stdio.h>
#include <string.h>

#include "support/suggest.h"

static const device_type *const devices[] = {
    &rtl_device,
    &model_device,
    &gates_device,
    &serial_device,
};

bool choose_device(const char *name, device_choice *choice, problem *why) {
    const char *names[COUNT_OF(devices)];
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        names[i] = devices[i]->name;
    const char *colon = strchr(name, ':');
    char stem[64];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, ":"), name);
    if (!strcmp(stem, "exec"))
        return bad_input(why, "--dut exec:COMMAND is for `fpcosim check`; give that --op, and "
                              "--vectors for a file");
    const int index = require_name(why, "device", stem, names, COUNT_OF(names));
    if (index < 0)
        return false;

    const device_type *type = devices[index];
    choice->type = type;
    choice->argument = colon ? colon + 1 : NULL;
    if (type->argument_name && (!colon || !colon[1]))
        return bad_input(why, "write --dut %s:%s", type->name, type->argument_name);
    if (!type->argument_name && colon)
        return bad_input(why, "--dut %s takes nothing after a colon", type->name);
    return true;
}

bool find_units(const device_choice *choice, unsigned *present, problem *why) {
    *present = (1U << UNIT_COUNT) - 1;
    return !choice->type->units || choice->type->units(choice, present, why);
}

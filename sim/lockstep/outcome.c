#include "lockstep/outcome.h"

static const struct {
    const char *name, *sentence;
} fates[] = {
    [STEP_WRONG] = {"result", "the answer is wrong"},
    [STEP_WRONG_UPPER] = {"upper bits", "the bits above the result are not as --upper says"},
    [STEP_WRONG_PIN] = {"another pin", "another pin differs from the model"},
    [STEP_UNANSWERED] = {"lost result", "no result came"},
    [STEP_UNDUE] = {"extra result", "a result came when none was due"},
    [STEP_UNDUE_AFTER_RESET] = {"result after a reset",
                                "a result came after a reset, when none was due"},
    [STEP_UNDUE_AFTER_FLUSH] = {"result after a flush",
                                "a result came after a flush, when none was due"},
    [STEP_UNKNOWN_TAG] = {"unknown tag",
                          "a result came with a tag that is not in flight: unknown, or repeated"},
    [STEP_WITHDRAWN] = {"withdrawn in a stall",
                        "out_valid fell while the result waited for out_ready"},
    [STEP_CHANGED] = {"changed in a stall", "the result changed while it waited for out_ready"},
    [STEP_WAITS_FOR_READY] = {"valid waits for ready", "out_valid waited for out_ready"},
    [STEP_MOVED] = {"moved in a stall", "the outputs moved while stall was high"},
};

const char *fate_name(step_fate fate) {
    return fates[fate].name;
}

const char *fate_sentence(step_fate fate) {
    return fates[fate].sentence;
}

static pins_out take_port(pins_out pins, answer *port) {
    read_pins(&pins, port);
    pins.more_words = 0;
    pins.more = NULL;
    return pins;
}

void note_difference(outcome *checked, uint64_t cycle, size_t index, step_fate fate, pins_out model,
                     pins_out device) {
    difference *first = &checked->first;
    if (!checked->failures) {
        first->cycle = cycle;
        first->step = index;
        first->fate = fate;
        first->model = take_port(model, &first->model_port);
        first->device = take_port(device, &first->device_port);
    }
    if (has_failed(checked, index))
        return;
    checked->waived -= checked->fate[index] == STEP_WAIVED;
    checked->failures++;
    checked->fate[index] = fate;
}

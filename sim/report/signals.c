#include "report/signals.h"

const pin *input_pins(unit which) {
    static const pin pipeline[] = {{"clk", 1, 0, 0},
                                   {"reset", 1, 0, 0},
                                   {"flush", 1, 0, USES_FLUSH},
                                   {"stall", 1, 0, USES_STALL},
                                   {"in_valid", 1, 0, 0},
                                   {"tag", 16, 0, USES_TAGS},
                                   {"a_high", 64, 0, USES_OPERANDS | USES_HIGH},
                                   {"a", 64, 0, USES_OPERANDS},
                                   {"b_high", 64, 0, USES_OPERANDS | USES_HIGH},
                                   {"b", 64, 0, USES_OPERANDS},
                                   {"c_high", 64, 0, USES_C | USES_HIGH},
                                   {"c", 64, 0, USES_C},
                                   {"out_ready", 1, 0, 0},
                                   {0}};
    static const pin apu[] = {{"clk", 1, 0, 0},     {"tick", 1, 0, 0},
                              {"reset", 1, 0, 0},   {"read", 1, 0, 0},
                              {"write", 1, 0, 0},   {"command", 1, 0, 0},
                              {"data_in", 8, 0, 0}, {"eack", 1, 0, 0},
                              {"svack", 1, 0, 0},   {0}};
    return which == UNIT_APU ? apu : pipeline;
}

const pin *output_pins(unit which) {
    static const pin pipeline[] = {{"in_ready", 1, 7, USES_IN_READY},
                                   {"out_valid", 1, 6, USES_OUT_VALID},
                                   {"out_tag", 16, IN_TAG, USES_TAGS},
                                   {"result_high", 64, IN_RESULT_HIGH, USES_RESULT | USES_HIGH},
                                   {"result", 64, IN_RESULT, USES_RESULT},
                                   {"flags", 5, 0, USES_FLAGS},
                                   {"inexact", 1, 0, USES_ONE_FLAG << 0},
                                   {"underflow", 1, 1, USES_ONE_FLAG << 1},
                                   {"overflow", 1, 2, USES_ONE_FLAG << 2},
                                   {"divide_by_zero", 1, 3, USES_ONE_FLAG << 3},
                                   {"invalid", 1, 4, USES_ONE_FLAG << 4},
                                   {"trap", 1, 5, USES_TRAP},
                                   {0}};
    static const pin apu[] = {{"pause", 1, 0, 0}, {"busy", 1, 1, 0},  {"data", 8, IN_RESULT, 0},
                              {"end", 1, 2, 0},   {"svreq", 1, 3, 0}, {0}};
    return which == UNIT_APU ? apu : pipeline;
}

uint64_t output_value(const pin *output, pins_out pins) {
    return output->place == IN_RESULT        ? pins.result
           : output->place == IN_RESULT_HIGH ? pins.result_high
           : output->place == IN_TAG         ? pins.tag
                                     : pins.status >> output->place & ((1U << output->width) - 1);
}

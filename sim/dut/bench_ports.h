// Drives the ports of a Verilated bench.sv. For C++ only.
#ifndef DUT_BENCH_PORTS_H
#define DUT_BENCH_PORTS_H

#include <string>

#include "dut/bench.h"

template <typename Top> void apply(Top &top, const pins_in &in) {
    top.control_i = in.control;
    top.a_i = in.operand[0];
    top.b_i = in.operand[1];
}

template <typename Top> void set_clock(Top &top, bool level) {
    top.level_i = level;
    top.eval();
}

// Left-aligned and padded with spaces, as GTKWave shows ASCII.
template <typename Wide> void set_label(Wide &label, const char *name) {
    for (int byte = WAVE_LABEL_BYTES - 1; byte >= 0; byte--)
        label[byte / 4] = label[byte / 4] << 8 | static_cast<uint8_t>(*name ? *name++ : ' ');
}

// For before the file is opened. The bench's model has an empty name, which older Verilators count
// as a scope, so each name is given both ways.
template <typename Wave> void choose_signals(Wave &wave, const wave_frame &frame) {
    for (const char *const *name = frame.traced; name && *name; name++) {
        wave.dumpvars(99, *name);
        wave.dumpvars(99, std::string(".") + *name);
    }
}

template <typename Top> void show_frame(Top &top, const wave_frame &frame) {
    apply(top, frame.in);
    top.cycle_i = frame.cycle;
    top.model_result_i = frame.model.result;
    top.model_status_i = static_cast<uint8_t>(frame.model.status);
    top.device_result_i = frame.device.result;
    top.device_status_i = static_cast<uint8_t>(frame.device.status);
    top.c_i = frame.in.operand[2];
    top.a_high_i = frame.in.operand_high[0];
    top.b_high_i = frame.in.operand_high[1];
    top.c_high_i = frame.in.operand_high[2];
    top.model_high_i = frame.model.result_high;
    top.device_high_i = frame.device.result_high;
    top.tag_i = frame.in.tag;
    top.model_tag_i = frame.model.tag;
    top.device_tag_i = frame.device.tag;
    top.mismatch_i = frame.mismatch;
    set_label(top.offered_i, frame.offered);
    set_label(top.shown_i, frame.shown);
    top.eval();
}

#endif

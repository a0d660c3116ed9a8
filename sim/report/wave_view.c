#include "report/wave_view.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "dut/bench.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/suggest.h"

/* GTKWave's trace flags and colours. */
enum {
    HEX = 0x22,
    DECIMAL = 0x24,
    BINARY = 0x28,
    COMMENT = 0x200,
    ASCII = 0x800,
    FILTERED = 0x2000
};
enum { PLAIN, RED, ORANGE, YELLOW };

static const char *const microprogram_steps[] = {
#include "am9511a_steps.inc"
};

static void add_heading(FILE *view, const char *heading) {
    fprintf(view, "@%x\n-%s\n", COMMENT, heading);
}

static void add_trace(FILE *view, unsigned flags, unsigned colour, const char *alias,
                      const char *scope, const char *name, unsigned width) {
    fprintf(view, "@%x\n[color] %u\n+{%s} %s%s", flags, colour, alias, scope, name);
    if (width > 1)
        fprintf(view, "[%u:0]", width - 1);
    fputc('\n', view);
}

static void add_pin(FILE *view, unit which, const char *side, const pin *shown, unsigned colour) {
    char name[32];
    snprintf(name, sizeof name, "%s%s", side, shown->name);
    add_trace(view, shown->width > 1 ? HEX : BINARY, colour, name,
              which == UNIT_APU ? "bench.apu." : "bench.pipeline.", name, shown->width);
}

static void add_field(FILE *view, const char *side, const char *field, unsigned bits,
                      unsigned colour) {
    char name[2 * FIELD_NAME_BYTES];
    snprintf(name, sizeof name, "%s%s", side, field);
    add_trace(view, HEX, colour, colour == PLAIN ? field : name, "design.fpcosim_top.fields.", name,
              bits);
}

/* GTKWave names the microprogram's addresses through a filter file. */
static bool add_microprogram_step(FILE *view, const char *wave, problem *why) {
    const path_name path = beside_wave(wave, ".steps");
    FILE *filter = create_file(path.chars, why);
    if (!filter)
        return false;
    unsigned width = 1;
    while (COUNT_OF(microprogram_steps) > 1U << width)
        width++;
    for (size_t address = 0; address < COUNT_OF(microprogram_steps); address++)
        fprintf(filter, "%zu %s\n", address, microprogram_steps[address]);
    char absolute[PATH_MAX];
    if (!close_file(filter, path.chars, why) || !realpath(path.chars, absolute))
        return false;
    fprintf(view, "@%x\n^1 %s\n+{step} bench.unit.core.step_q[%u:0]\n", FILTERED | DECIMAL,
            absolute, width - 1);
    return true;
}

/* Each is named from the design's instance down, and with its bounds. */
static void add_design_signals(FILE *view, const char *heading, const word_vector *signals) {
    add_heading(view, heading);
    for (size_t i = 0; i < signals->count; i++) {
        const char *name = signals->words[i], *dot = strchr(name, '.');
        add_trace(view, name[strlen(name) - 1] == ']' ? HEX : BINARY, PLAIN, dot ? dot + 1 : name,
                  "design.fpcosim_top.", name, 1);
    }
}

bool add_suspects_to_view(const char *path, const word_vector *signals, problem *why) {
    const path_name view_path = beside_wave(path, ".gtkw");
    char *before = read_whole(view_path.chars);
    const char *markers = before ? strstr(before, "\n*") : NULL;
    const char *heading = markers ? strstr(markers, "\n@200\n") : NULL;
    FILE *view = heading ? create_file(view_path.chars, why) : NULL;
    if (view) {
        char zoom[16] = "", focus[24] = "", entry[24] = "";
        sscanf(markers, " %15s %23s %23[0-9]", zoom, focus, entry);
        const char *rest = strchr(markers + 1, '\n');
        fprintf(view, "%.*s\n%s %s %s%.*s\n", (int)(markers - before), before, zoom, entry, focus,
                (int)(heading - rest), rest);
        add_design_signals(view, "Suspects", signals);
        fputs(heading + 1, view);
    }
    free(before);
    return !heading || (view && close_file(view, view_path.chars, why));
}

/* GTKWave's zoom, which shows half as much for each step up. */
static double zoom_for(unit which, uint64_t cycles) {
    enum { CYCLES_IN_VIEW = 6 };
    return which == UNIT_APU          ? -5.0
           : cycles <= CYCLES_IN_VIEW ? -3.4
                                      : -3.4 - log2((double)cycles / CYCLES_IN_VIEW);
}

bool write_wave_view(const char *path, unit which, const device_choice *device, unsigned uses,
                     bool has_inside, uint64_t entry, uint64_t focus, problem *why) {
    const design_contract *contract = device->contract;
    enum { CYCLES_LEFT_OF_MARKER = 3, LABEL_BITS = 8 * WAVE_LABEL_BYTES };
    const path_name view_path = beside_wave(path, ".gtkw");
    FILE *view = create_file(view_path.chars, why);
    if (!view)
        return false;
    char absolute[PATH_MAX];
    if (realpath(path, absolute))
        fprintf(view, "[dumpfile] \"%s\"\n", absolute);
    const uint64_t lead = which == UNIT_APU ? 4 * CYCLES_LEFT_OF_MARKER : CYCLES_LEFT_OF_MARKER;
    fprintf(view,
            "[timestart] %" PRIu64 "\n[size] 1400 640\n[signals_width] 400\n[sst_expanded] 0\n",
            (entry > lead ? entry - lead : 0) * WAVE_PERIOD);
    fprintf(view, "*%.1f %" PRIu64 " %" PRIu64 "\n", zoom_for(which, focus - entry),
            focus * WAVE_PERIOD + 1, entry * WAVE_PERIOD + 1);

    add_trace(view, DECIMAL, PLAIN, "cycle", "bench.", "cycle_i", 64);
    add_trace(view, BINARY, RED, "mismatch", "bench.", "mismatch_i", 1);
    add_heading(view, "Inputs");
    add_trace(view, ASCII, PLAIN, which == UNIT_APU ? "line" : "offered", "bench.", "offered_i",
              LABEL_BITS);
    for (const pin *input = input_pins(which); input->name; input++)
        if (!(input->uses & ~uses))
            add_pin(view, which, "", input, PLAIN);
    const signature *fields = contract && contract->shows_fields ? contract->fields : NULL;
    for (unsigned i = 0; fields && i < fields->in.values; i++)
        add_field(view, "in_", fields->in.at[i].name, widest_field(contract, true, i), PLAIN);
    add_heading(view, "Outputs");
    add_trace(view, ASCII, PLAIN, which == UNIT_APU ? "running" : "answered", "bench.", "shown_i",
              LABEL_BITS);
    const bool filtered =
        which != UNIT_APU || !has_inside || add_microprogram_step(view, path, why);
    for (const pin *output = output_pins(which); output->name; output++) {
        if (output->uses & ~uses)
            continue;
        add_pin(view, which, "model_", output, YELLOW);
        add_pin(view, which, "device_", output, ORANGE);
    }
    for (unsigned i = 0; fields && i < fields->out.values; i++) {
        add_field(view, "model_", fields->out.at[i].name, widest_field(contract, false, i), YELLOW);
        add_field(view, "device_", fields->out.at[i].name, widest_field(contract, false, i),
                  ORANGE);
    }
    if (device->ports && has_inside)
        add_design_signals(view, "Ports", device->ports);
    return close_file(view, view_path.chars, why) && filtered;
}

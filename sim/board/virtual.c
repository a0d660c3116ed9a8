#include "board/virtual.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "board/bench.h"
#include "support/digits.h"
#include "support/files.h"
#include "support/suggest.h"
#include "verilator/form.h"
#include "verilator/runtime.h"
#include "verilator/verilate.h"

static bool parse_option(char *word, virtual_choice *chosen, problem *why) {
    static const char *const names[] = {"netlist", "file", "clock", "baud",  "latency",
                                        "unplug",  "drop", "flip",  "repeat"};
    uint64_t *const counts[] = {NULL,
                                NULL,
                                &chosen->clock_hz,
                                &chosen->baud,
                                &chosen->latency_us,
                                &chosen->unplug_after,
                                &chosen->fault_every[FAULT_DROP],
                                &chosen->fault_every[FAULT_FLIP],
                                &chosen->fault_every[FAULT_REPEAT]};
    const char *name = strsep(&word, "=");
    const int index = require_name(why, "option of virtual-board", name, names, COUNT_OF(names));
    if (index < 0)
        return false;
    if (!index != !word)
        return bad_input(
            why, index ? "write virtual-board:%s=VALUE" : "virtual-board:%s takes no value", name);
    if (counts[index])
        return parse_count(word, name, 1, INT32_MAX, counts[index], why);
    chosen->is_synthesised = !index;
    snprintf(chosen->file, sizeof chosen->file, "%s", index ? word : "");
    return !index || !access(word, R_OK) ||
           bad_input(why, "cannot read %s: %s", word, strerror(errno));
}

bool parse_virtual_choice(const char *options, virtual_choice *chosen, problem *why) {
    *chosen = (virtual_choice){.clock_hz = 12000000, .baud = 4000000, .unplug_after = UINT64_MAX};
    char *copy = options ? require_memory(strdup(options)) : NULL, *rest = copy;
    bool is_read = true;
    for (char *word; is_read && (word = strsep(&rest, ",")) != NULL;)
        is_read = parse_option(word, chosen, why);
    free(copy);
    return is_read &&
           (chosen->clock_hz >= 3 * chosen->baud ||
            bad_input(why, "the virtual board's clock must be at least three times its baud"));
}

/* Leaves the Verilog files in `folder`. */
static bool write_sources(user_design *design, const virtual_choice *chosen, const char *folder,
                          problem *why) {
    design_build *build = &design->build;
    uint64_t identity;
    if (*chosen->file) {
        char *whole_path = require_memory(realpath(chosen->file, NULL));
        const bool is_linked = make_folder(folder, why) &&
                               link_to(whole_path, path_in(build, folder, "bench.sv"), why);
        free(whole_path);
        return is_linked;
    }
    if (!write_bench(design, (bench_board){(unsigned)chosen->clock_hz, (unsigned)chosen->baud, 0},
                     folder, &identity, why))
        return false;
    if (!chosen->is_synthesised)
        return true;
    word_vector command = python_command(build, "read.yosys.synthesised");
    add_word(&command, "%s", folder);
    return run_on_input(&command, path_in(build, build->folder, "board.log"),
                        "Yosys cannot synthesise the design", why);
}

static bool write_text(const char *path, const char *contents, problem *why) {
    FILE *file = create_file(path, why);
    if (file)
        fputs(contents, file);
    return file && close_file(file, path, why);
}

/* It traces nothing, but with that option it shares the run-time library of every other design. */
static bool verilate(design_build *build, const char *sources, const char *folder, problem *why) {
    static const char *const flags[] = {
        "--cc",           "--exe",          "-O3",
        "--trace-fst",    "--no-timing",    "--timescale-override",
        "1ns/1ns",        "--x-assign",     "0",
        "-Wno-fatal",     "-Wno-lint",      "-Wno-style",
        "-Wno-MODDUP",    "-Wno-UNOPTFLAT", "--no-MMD",
        "--unroll-count", "100000",         "-DNO_ICE40_DEFAULT_ASSIGNMENTS",
        "--top-module",   "bench_top",      "--prefix",
        "Vtop",           "--Mdir"};
    const char *untraced = path_in(build, folder, "settings.vlt");
    if (!make_folder(folder, why) ||
        !write_text(untraced, "`verilator_config\ntracing_off -file \"*\"\n", why))
        return false;
    word_vector command = {0}, files = list_matches(sources, "*.sv");
    add_word(&command, "%s", verilator_program());
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        add_word(&command, "%s", flags[i]);
    add_verilator_path(&command, "", folder);
    add_verilator_path(&command, "", untraced);
    for (size_t i = 0; i < files.count; i++)
        add_verilator_path(&command, "", files.words[i]);
    free_words(&files);
    return run_on_input(&command, path_in(build, build->folder, "board.log"),
                        "Verilator cannot read the virtual board", why) &&
           link_to("Vtop.mk", path_in(build, folder, "Vdesign.mk"), why);
}

/* A netlist is too large to be worth much optimising, and the bench for a very wide result any. */
static const char *level_for(const user_design *design, const virtual_choice *chosen) {
    enum { MANY_WORDS = 8 };
    return output_words(design->bound.contract.fields) > MANY_WORDS ? "-O0"
           : chosen->is_synthesised || *chosen->file                ? "-O1"
                                                                    : "-O2";
}

static bool compile(user_design *design, const char *folder, const virtual_choice *chosen,
                    problem *why) {
    design_build *build = &design->build;
    text name = {0};
    text_addf(&name, "board%s", level_for(design, chosen));
    const char *part = path_in(build, folder, name.chars);
    word_vector files = list_matches(folder, "Vtop*.cpp"), levels = {0}, goals = {0};
    long_text includes = {0};
    long_text_add(&includes, "#include \"headers-O2.h\"\n");
    for (size_t i = 0; i < files.count; i++)
        long_text_add(&includes, "#include \"%s\"\n", strrchr(files.words[i], '/') + 1);
    long_text_add(&includes, "#define MAY_STOP %d\n#include \"data/fpga/virtual/library.cpp\"\n",
                  *chosen->file != 0);
    add_word(&levels, "-O2");
    add_word(&goals, "library/design.so");
    add_word(&goals, "UNITS=%s", name.chars);
    digest compiler;
    const bool is_made =
        make_folder(part, why) && make_folder(path_in(build, folder, "library"), why) &&
        write_text(path_in(build, part, "unit.cpp"), includes.chars, why) &&
        identify_compiler(build, folder, &compiler, why) &&
        make_runtime(build, folder, compiler, &levels, why) && run_make(build, folder, &goals, why);
    free_long_text(&includes);
    free_words(&files);
    free_words(&levels);
    free_words(&goals);
    return is_made;
}

static const char *find_library(user_design *design, const virtual_choice *chosen, problem *why) {
    design_build *build = &design->build;
    const char *sources = path_in(build, build->folder, "board"),
               *folder = path_in(build, sources, "verilated");
    if (!write_sources(design, chosen, sources, why))
        return NULL;
    form library = {.name = "board"};
    digest_matches(&library.key, sources, "*.sv");
    digest_matches(&library.key, build->data, "{fpga/virtual/*,sim/link/*,sim/verilator/shim.mk}");
    const char *kept = find_form(build, library);
    if (kept)
        return kept;
    if (isatty(STDERR_FILENO))
        fputs("Compiling the virtual board...\n", stderr);
    return verilate(build, sources, folder, why) && compile(design, folder, chosen, why)
               ? keep_form(build, library, path_in(build, folder, "library"), why)
               : NULL;
}

virtual_board *build_virtual_board(user_design *design, const virtual_choice *chosen,
                                   problem *why) {
    const char *library = find_library(design, chosen, why);
    void *loaded = library ? dlopen(path_in(&design->build, library, "design.so"), RTLD_NOW) : NULL;
    if (library && !loaded)
        tool_failed(why, "cannot load the virtual board: %s", dlerror());
    if (!loaded)
        return NULL;
    virtual_board *board = allocate(sizeof *board);
    *(void **)&board->usb.clock_board = dlsym(loaded, "clock_board");
    board->clock_hz = chosen->clock_hz;
    board->unplug_after = chosen->unplug_after;
    board->usb.clocks_per_bit = (double)chosen->clock_hz / (double)chosen->baud;
    board->usb.latency = chosen->latency_us * chosen->clock_hz / 1000000;
    for (size_t i = 0; i < FAULT_KINDS; i++)
        board->usb.fault_every[i] = (unsigned)chosen->fault_every[i];
    return board;
}

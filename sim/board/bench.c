#include "board/bench.h"

#include <ctype.h>
#include <stdlib.h>

#include "board/identity.h"
#include "link/judging.h"
#include "support/files.h"
#include "support/suggest.h"
#include "verilator/verilate.h"

/* Each is a file of fpga/rtl, but for the first, and has the name of its module or package. */
static const char *const parts[] = {
    "harness",        "link_pkg",       "link_crc",        "link_ram",        "link_receiver",
    "link_sender",    "uart_timer",     "uart_rx",         "uart_tx",         "bench_executor",
    "bench_link",     "bench_register", "bench_noise",     "bench_generator", "bench_mixer",
    "bench_checksum", "bench_traffic",  "bench_sequencer", "bench_runner"};

/* A user's sources may well have a uart_rx of their own. */
static void write_renamed(FILE *out, const char *code) {
    for (size_t length; *code; code += length) {
        for (length = 0; isalnum((unsigned char)code[length]) || code[length] == '_';)
            length++;
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            if (strlen(parts[i]) == length && !strncmp(code, parts[i], length))
                fputs("fpcosim_", out);
        length += !length;
        fwrite(code, 1, length, out);
    }
}

static bool write_parts(FILE *out, design_build *build, problem *why) {
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text name = {0};
        text_addf(&name, "%s/%s.sv", i ? "fpga/rtl" : "sim/wrapper", parts[i]);
        const char *path = path_in(build, build->data, name.chars);
        char *code = read_whole(path);
        if (!code)
            return tool_failed(why, "%s is missing; install fpcosim with `make install`", path);
        write_renamed(out, code);
        free(code);
    }
    return true;
}

bool write_design_text(user_design *design, const char *path, problem *why) {
    if (design->build.foreign.count)
        return bad_input(why, "the design calls C through DPI, which no board can run");
    return preprocess_design(&design->build, true, path, why);
}

bool write_bench(user_design *design, bench_board board, const char *folder, uint64_t *identity,
                 problem *why) {
    design_build *build = &design->build;
    const design_contract *contract = &design->bound.contract;
    const char *sources = path_in(build, folder, "design.sv"),
               *path = path_in(build, folder, "bench.sv");
    bench_shape shape = shape_of_bench(contract);
    FOR_EACH(const checked_operation, one, contract->ops, contract->op_count)
        if (checked_bits_of(one) > shape.result_bits)
            shape.result_bits = checked_bits_of(one);
    if (shape.bytes > MAX_BENCH_BYTES)
        return bad_input(why, "its operands have %u bytes, and a board takes at most %d",
                         shape.bytes, MAX_BENCH_BYTES);
    if (!make_folder(folder, why) || !write_design_text(design, sources, why))
        return false;
    *identity = identify_design(build, sources, &build->wrapper, contract);

    FILE *out = create_file(path, why);
    if (!out)
        return false;
    char *top;
    FILE *unnamed = require_memory(open_memstream(&top, &(size_t){0}));
    write_top(unnamed, design, board, &shape, *identity);
    fclose(unnamed);
    const bool has_parts = write_parts(out, build, why);
    write_renamed(out, top);
    free(top);
    return close_file(out, path, why) && has_parts;
}

#include "board/board.h"

#include <stdlib.h>

#include "board/bench.h"
#include "board/identity.h"

static const char real_name[] = "serial", virtual_name[] = "virtual-board";

static bool has_stem(const char *name, const char *stem) {
    return strcspn(name, ":") == strlen(stem) && !strncmp(name, stem, strlen(stem));
}

bool names_a_board(const char *name) {
    return has_stem(name, real_name) || has_stem(name, virtual_name);
}

bool choose_board(const char *name, user_board *board, problem *why) {
    const char *colon = strchr(name, ':');
    board->name = name;
    if (has_stem(name, virtual_name))
        return parse_virtual_choice(colon ? colon + 1 : NULL, &board->simulated, why);
    board->port = colon ? colon + 1 : "";
    return *board->port ||
           bad_input(why, "write --dut serial:PORT, where PORT is a path such as /dev/ttyUSB1");
}

uint64_t usual_count_on(const user_board *board) {
    enum { IN_SIMULATION = 1000000 };
    return board->port ? 0 : IN_SIMULATION;
}

static bool matches(user_design *design, const char *sources, const wrapper *made,
                    const design_contract *contract, bench_link *link) {
    link->shape = shape_of_bench(contract);
    link->shape.result_bits = link->identity.result_bits;
    return link->shape.levels == link->identity.levels &&
           identify_design(&design->build, sources, made, contract) == link->identity.build;
}

/* A bitstream of the whole binding serves a run with --only too. */
static bool matches_whole_binding(user_design *design, const char *sources, user_board *board) {
    wiring *wires = &design->wires;
    bound_contract *whole = allocate(sizeof *whole);
    for (size_t i = 0; i < wires->ops.count; i++)
        wires->ops.at[i].kept = true;
    bool is_same = bind_contract(wires, whole, &(problem){0});
    if (is_same) {
        wrapper made = make_wrapper(wires, whole, &design->build.passed_on);
        is_same = matches(design, sources, &made, &whole->contract, &board->link);
        free_wrapper(&made);
        free_contract_index(&whole->contract);
    }
    for (size_t i = 0; i < wires->ops.count; i++)
        wires->ops.at[i].kept = false;
    for (size_t i = 0; i < design->bound.contract.op_count; i++) {
        board->codes[i] = design->bound.listed[i];
        wires->ops.at[board->codes[i]].kept = true;
    }
    free(whole);
    return is_same;
}

static bool has_the_design(user_design *design, user_board *board, const char *name, problem *why) {
    const char *sources = path_in(&design->build, design->build.folder, "for-the-board.sv");
    const bool is_ours = board->link.identity.units;
    if (!write_design_text(design, sources, why))
        return false;
    for (size_t i = 0; i < design->bound.contract.op_count; i++)
        board->codes[i] = (uint16_t)i;
    return (!is_ours && (matches(design, sources, &design->build.wrapper, &design->bound.contract,
                                 &board->link) ||
                         matches_whole_binding(design, sources, board))) ||
           tool_failed(why,
                       "wrong bitstream on %s: it %s. Build this one with `fpcosim bitstream`, and "
                       "load it with `fpcosim flash`",
                       name,
                       is_ours ? "has fpcosim's own units"
                               : "was made from another design or binding");
}

/* Faults of the wire are left out, so that a sweep resumes without them. */
static text contents_of(const user_board *board) {
    digest sum = {0};
    digest_string(&sum, board->port                       ? board->port
                        : board->simulated.is_synthesised ? "netlist"
                                                          : "");
    digest_file(&sum, board->simulated.file);
    text contents = digest_text(sum);
    text_add_hex(&contents, board->link.identity.build, 16);
    return contents;
}

bool take_board(verdict *result, user_design *design, user_board *board) {
    const char *name = board->port ? board->port : "the virtual board";
    problem *why = &result->why;
    board->simulation = result->asked.device;
    board->design_name = result->device_name;
    board->confirm = result->translation.confirm;
    if (!board->port &&
        (board->running = build_virtual_board(design, &board->simulated, why)) == NULL)
        return false;
    board->link.talk = session_open(name, board->running, &board->link.identity, why);
    if (!board->link.talk || !has_the_design(design, board, name, why))
        return false;
    board->link.contract = &design->bound.contract;
    board->link.codes = board->codes;
    board->contents = contents_of(board);
    result->asked.device = (device_choice){.type = &board_device,
                                           .argument = board->contents.chars,
                                           .contract = board->link.contract,
                                           .board = &board->link,
                                           .simulation = &board->simulation};
    result->translation.confirm = NULL;
    text_addf(&result->device_name, " on %s", board->port ? "a board" : name);
    return true;
}

void leave_board(verdict *result, user_board *board) {
    if (board->link.talk)
        session_close(board->link.talk);
    free(board->running);
    result->asked.device = board->simulation;
    result->device_name = board->design_name;
    result->translation.confirm = board->confirm;
}

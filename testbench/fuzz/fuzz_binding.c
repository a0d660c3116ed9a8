#include "fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "binding/wiring_checks.h"
#include "cli/binding.h"
#include "cli/contract_options.h"
#include "cli/design_options.h"
#include "cli/source_options.h"
#include "support/suggest.h"
#include "wrapper/wrapper.h"

static design_port ports[] = {
    {"clk", "logic", "", "", 1, true},
    {"go", "logic", "", "", 1, true},
    {"a", "logic [31:0]", "", "", 32, true},
    {"x", "struct packed { logic [1:0] op; logic [31:0] b; }", "", ".op:2 .b:32", 34, true},
    {"done", "logic", "", "", 1, false},
    {"result", "logic [63:0]", "", "", 64, false},
    {"y", "logic [3:0]", "[0:1]", "", 4, false},
};

static bool take_any_path(void *context, const char *path, problem *why) {
    (void)context, (void)why;
    assert(*path);
    return true;
}

/* The source options, with none that looks at the file system. */
static const option_entry *options_without_files(void) {
    static option_entry copy[32];
    for (size_t i = 0; source_options[i].name; i++) {
        copy[i] = source_options[i];
        if (!strcmp(copy[i].argument, "FILE") || !strcmp(copy[i].argument, "FOLDER"))
            copy[i].take = take_any_path;
    }
    return copy;
}

static bool names_an_op(const design_request *asked) {
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_OP)
            return true;
    return false;
}

static bool wrap(design_request *asked, problem *why) {
    static wiring wires;
    static bound_contract chosen;
    wires.connections = NULL;
    wires.count = 0;
    wires.ports = (port_list){ports, COUNT_OF(ports)};
    chosen.varies_in_latency = false;
    const bool fits = name_roles(asked, why) && wire_design(asked, &wires, why) &&
                      check_wiring(&wires, why) && bind_contract(&wires, &chosen, why);
    if (fits) {
        wrapper made = make_wrapper(&wires, &chosen, &(word_vector){0});
        assert(strstr(made.text, "\nendmodule\n"));
        free_wrapper(&made);
        free_contract_index(&chosen.contract);
    }
    free(wires.connections);
    return fits;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    forget_problems();
    const int file = memfd_create("binding", 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    if (write(file, data, size) != (ssize_t)size)
        abort();
    design_choice choice = {.request = {.top = "fpu", .top_from = {path, 1, "top"}}};
    const option_group groups[] = {{options_without_files(), &choice},
                                   {wiring_options, &choice},
                                   {expression_options, &choice},
                                   {contract_options, &choice},
                                   {for_options, &choice},
                                   {0}};
    problem why = {0};
    const bool fits = read_binding(path, &choice, groups, &why) &&
                      (!names_an_op(&choice.request) || wrap(&choice.request, &why));
    assert_explained(fits, &why);
    assert(fits || strstr(why.text, path));
    free_design_choice(&choice);
    close(file);
    return 0;
}

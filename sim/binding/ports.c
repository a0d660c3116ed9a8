#include "binding/ports.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/long_text.h"

/* NAME, DIRECTION, WIDTH, TYPE, UNPACKED and MEMBERS, with tabs between. The port keeps the line.
 */
static bool add_port(char *line, port_list *ports) {
    enum { NAME, DIRECTION, WIDTH, TYPE, UNPACKED, MEMBERS, FIELD_COUNT };
    char *field[FIELD_COUNT], *rest = line;
    for (int i = 0; i < FIELD_COUNT; i++)
        field[i] = strsep(&rest, "\t\n");
    if (!field[MEMBERS])
        return false;
    ports->at = reallocarray(ports->at, (size_t)ports->count + 1, sizeof *ports->at);
    if (!ports->at)
        abort();
    ports->at[ports->count++] = (design_port){.name = line,
                                              .type = field[TYPE],
                                              .unpacked = field[UNPACKED],
                                              .members = field[MEMBERS],
                                              .width = (unsigned)strtoul(field[WIDTH], NULL, 10),
                                              .is_input = !strcmp(field[DIRECTION], "input")};
    return true;
}

bool read_ports(const char *listing, port_list *ports, problem *why) {
    FILE *file = fopen(listing, "r");
    if (!file)
        return tool_failed(why, "cannot read %s: %s", listing, strerror(errno));
    char *line = NULL;
    while (getline(&line, &(size_t){0}, file) > 0 && add_port(line, ports))
        line = NULL;
    free(line);
    const bool is_whole = feof(file);
    fclose(file);
    return is_whole || tool_failed(why, "%s is no list of ports", listing);
}

void free_ports(port_list *ports) {
    while (ports->count)
        free(ports->at[--ports->count].name);
    free(ports->at);
    ports->at = NULL;
}

int find_port(const port_list *ports, const char *name) {
    for (int i = 0; i < ports->count; i++)
        if (!strcmp(ports->at[i].name, name))
            return i;
    return NO_PORT;
}

void append_port_names(problem *why, const port_list *ports, bool inputs) {
    long_text names = {0};
    for (int i = 0; i < ports->count; i++)
        if (ports->at[i].is_input == inputs)
            list_add(&names, ", ", "%s", ports->at[i].name);
    problem_append(why, "; its %s are %s", inputs ? "inputs" : "outputs",
                   names.length ? names.chars : "none");
    free_long_text(&names);
}

unsigned unpacked_count(const design_port *port, long *left, long *right) {
    if (!*port->unpacked || strchr(port->unpacked + 1, '['))
        return 0;
    char *end;
    *left = strtol(port->unpacked + 1, &end, 10);
    *right = strtol(end + 1, NULL, 10);
    return (unsigned)labs(*left - *right) + 1;
}

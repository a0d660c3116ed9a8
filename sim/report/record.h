/* What it takes to repeat a run: the program, the command, the tools and the files read. */
#ifndef REPORT_RECORD_H
#define REPORT_RECORD_H

#include <jansson.h>
#include <stdint.h>

typedef struct {
    char date[sizeof "2000-01-01T00:00:00Z"]; /* of its start */
    char *command;                            /* as a shell would read it */
    json_t *tools, *sources;                  /* name to version, and path to SHA-256 */
} run_record;

void begin_record(run_record *record);
void record_tool(run_record *record, const char *name, const char *version);

/* Once for each path. Leaves out what cannot be read twice, such as a pipe. */
void record_source(run_record *record, const char *path);

void free_record(run_record *record);

#endif

/* The end of a summary: the kinds of failure, the table by operation and mode, and the largest
 * error. */
#ifndef REPORT_DETAILS_H
#define REPORT_DETAILS_H

#include "report/verdict.h"

/* With its rounding mode, if it showed in only one. */
text spell_kind_operation(const kind_record *record);

/* One operation of a design, with a column for each mode and a last for one that takes none. */
enum { NO_MODE = FPM_MODE_COUNT, TABLE_COLUMNS };
typedef struct {
    uint32_t op;                               /* in rne, as a failure_kind has it */
    const vector_counts *cells[TABLE_COLUMNS]; /* NULL where the design has no such operation */
} table_row;

typedef struct {
    table_row *rows; /* for the caller to free */
    size_t count;
    unsigned columns; /* one bit for each that is in use */
} result_table;

result_table tabulate(const verdict *result);

/* Whether the kind showed in this cell. */
bool is_in_cell(const kind_record *record, const table_row *row, unsigned column);

/* Its start, if it is long: one that needs a long history can have many thousands of lines. */
void print_shrunk_case(FILE *out, const char *indent, const char *lines);

/* The last line of a summary, such as "90 passed, 0 failed, 10 waived". */
text describe_totals(const verdict *result);

/* The first is a part of the second. */
void print_failure_kinds(const verdict *result);
void print_details(const verdict *result);

#endif

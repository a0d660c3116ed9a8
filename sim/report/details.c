#include "report/details.h"

#include <inttypes.h>
#include <stdlib.h>

#include "operation/model.h"
#include "operation/names.h"
#include "report/faults.h"
#include "report/shown.h"
#include "support/array.h"
#include "vector/print.h"

text spell_kind_operation(const kind_record *record) {
    const bool has_several_modes = record->modes & (record->modes - 1);
    return has_several_modes ? spell_without_round(record->kind.op)
                             : print_operation(record->line.op);
}

static table_row *row_of(result_table *table, uint32_t op) {
    for (size_t i = table->count; i-- > 0;)
        if (table->rows[i].op == op)
            return &table->rows[i];
    table->rows[table->count].op = op;
    return &table->rows[table->count++];
}

result_table tabulate(const verdict *result) {
    const design_contract *contract = result->asked.device.contract;
    if (!result->details.by_op)
        return (result_table){0};
    result_table table = {.rows = allocate(contract->op_count * sizeof *table.rows)};
    for (size_t i = 0; i < contract->op_count; i++) {
        const operation *entry = operation_of(contract->ops[i].op);
        const unsigned column = takes_a_mode(entry->meaning) ? entry->spec.round : NO_MODE;
        row_of(&table, with_round(entry->meaning, FPM_RNE))->cells[column] =
            &result->details.by_op[i];
        table.columns |= 1U << column;
    }
    return table;
}

bool is_in_cell(const kind_record *record, const table_row *row, unsigned column) {
    return record->kind.op == row->op && (column == NO_MODE || record->modes >> column & 1);
}

/* A fault of the handshake is listed only once. */
static size_t listed_number(const tally *details, size_t place) {
    size_t first = 0;
    while (first < place &&
           !repeats_handshake_fault(details, first + 1, details->kinds[place].kind))
        first++;
    return first + 1;
}

/* For the caller to free. */
static long_text cell_text(const tally *details, const table_row *row, unsigned column) {
    const vector_counts *counts = row->cells[column];
    long_text out = {0};
    if (!counts)
        long_text_add(&out, "-");
    else if (!counts->failed)
        long_text_add(&out, "%" PRIu64, counts->passed);
    else
        long_text_add(&out, "%" PRIu64 " FAILED", counts->failed);
    if (counts && !counts->failed && counts->waived)
        long_text_add(&out, " (%" PRIu64 " waived)", counts->waived);
    for (size_t i = 0; counts && counts->failed && i < details->kind_count; i++)
        if (is_in_cell(&details->kinds[i], row, column))
            long_text_add(&out, " #%zu", listed_number(details, i));
    return out;
}

static int wider(int width, size_t length) {
    return (int)length > width ? (int)length : width;
}

static void print_table(FILE *out, const tally *details, const result_table *table) {
    int name_width = 0, widths[TABLE_COLUMNS] = {3, 3, 3, 3, 3, 3, 7};
    FOR_EACH(const table_row, row, table->rows, table->count) {
        name_width = wider(name_width, spell_without_round(row->op).length);
        for (unsigned column = 0; column < TABLE_COLUMNS; column++) {
            long_text cell = cell_text(details, row, column);
            widths[column] = wider(widths[column], cell.length);
            free_long_text(&cell);
        }
    }
    fprintf(out, "\nVectors that passed%s, by operation and mode:\n  %*s",
            details->kind_count ? ", or else that failed and their kinds" : "", name_width, "");
    for (unsigned column = 0; column < TABLE_COLUMNS; column++)
        if (table->columns >> column & 1)
            fprintf(out, "  %*s", widths[column],
                    column == NO_MODE ? "no mode" : round_names[column]);
    FOR_EACH(const table_row, row, table->rows, table->count) {
        fprintf(out, "\n  %-*s", name_width, spell_without_round(row->op).chars);
        for (unsigned column = 0; column < TABLE_COLUMNS; column++)
            if (table->columns >> column & 1) {
                long_text cell = cell_text(details, row, column);
                fprintf(out, "  %*s", widths[column], cell.chars);
                free_long_text(&cell);
            }
    }
    fputc('\n', out);
}

static void print_heading(FILE *out, const kind_record *record, size_t number) {
    fprintf(out, "  #%zu %s: %s, %" PRIu64 " time%s\n", number, spell_kind_operation(record).chars,
            describe_kind(record->kind).chars, record->count, record->count == 1 ? "" : "s");
}

void print_shrunk_case(FILE *out, const char *indent, const char *lines) {
    enum { PRINTED_LINES = 24 };
    for (size_t printed = 0; *lines && printed < PRINTED_LINES; printed++) {
        const size_t length = strcspn(lines, "\n") + 1;
        fprintf(out, "%s%.*s", indent, (int)length, lines);
        lines += length;
    }
    if (*lines)
        fprintf(out, "%s... Its replay file, --json and --html have every line.\n", indent);
}

static void print_example(FILE *out, const design_contract *contract, const kind_record *record) {
    const char *lines = record->shrunk;
    const line_text first = print_step(record->line);
    const bool is_one_line =
        !lines || (!strchr(lines, '\n')[1] &&
                   (!is_vector(record->line.op) || operation_of(record->line.op)->raw ||
                    !strncmp(lines, first.chars, first.length)));
    if (is_one_line && record->kind.fate == STEP_WRONG)
        fprintf(out, "      %s  # got %s%s\n", print_line(record->line, record->wanted).chars,
                show_given(contract, record->line, STEP_WRONG, record->given).chars,
                name_shown_flags(contract, record->line).chars);
    else if (is_one_line)
        fprintf(out, "      %s%s\n", print_line(record->line, record->wanted).chars,
                lines ? "" : "  # may not fail alone; --keep-going shrinks it");
    else
        print_shrunk_case(out, "      ", lines);
}

static void print_cause(FILE *out, const char *indent, text cause, const tally *details,
                        const kind_record *kind) {
    if (cause.length)
        fprintf(out, "%s%s: %s\n", indent, cause_heading(evidence_for(details, kind)).chars,
                cause.chars);
}

static void print_repeats(FILE *out, const tally *details, const kind_record *first) {
    const step_fate fate = first->kind.fate;
    uint64_t count = 0;
    size_t operations = 0;
    for (const kind_record *at = first + 1; at < details->kinds + details->kind_count; at++)
        if (is_handshake_fault(fate) && at->kind.fate == fate) {
            count += at->count;
            operations++;
        }
    if (operations)
        fprintf(out, "      Also %" PRIu64 " time%s in %zu other operation%s, not listed here.\n",
                count, count == 1 ? "" : "s", operations, operations == 1 ? "" : "s");
    if (fate == STEP_WITHDRAWN || fate == STEP_CHANGED || fate == STEP_WAITS_FOR_READY)
        fputs("      If the design's handshake allows this, give --ignore stall.\n", out);
}

static void print_kinds(FILE *out, const tally *details, const design_contract *contract) {
    fprintf(out, "\n%zu kind%s of failure:\n", details->kind_count,
            details->kind_count == 1 ? "" : "s");
    const bool have_one_cause = likely_cause(details).length;
    for (size_t i = 0; i < details->kind_count; i++) {
        const kind_record *record = &details->kinds[i];
        if (repeats_handshake_fault(details, i, record->kind))
            continue;
        print_heading(out, record, i + 1);
        print_example(out, contract, record);
        if (!have_one_cause)
            print_cause(out, "      ", cause_of_kind(details, record), details, record);
        print_repeats(out, details, record);
    }
}

void print_failure_kinds(const verdict *result) {
    const result_table table = tabulate(result);
    const bool lists_kinds =
        result->details.kind_count && (result->asked.keep_going || table.count > 1);
    if (result->asked.device.contract)
        print_faults(result->out, &result->details, lists_kinds);
    if (lists_kinds)
        print_kinds(result->out, &result->details, result->asked.device.contract);
    free(table.rows);
}

static void print_largest_error(FILE *out, const tally *details, const design_contract *contract) {
    bool has_ulp = false;
    for (size_t i = 0; contract && i < contract->op_count; i++)
        has_ulp |= contract->ops[i].has_ulp;
    if (!details->largest_error && (!has_ulp || !details->by_op))
        return;
    fprintf(out, "Largest error that --ulp let pass: %" PRIu64 " ulp", details->largest_error);
    const step line = details->largest_error_line;
    /* `merge` has no model of the user's. */
    if (details->largest_error)
        fprintf(out, ", in\n  %s  # got %s",
                (operation_of(line.op)->reference.answer ? print_line(line, model_answer(line))
                                                         : print_step(line))
                    .chars,
                print_result(line.op, details->largest_error_answer).chars);
    fputc('\n', out);
}

text describe_totals(const verdict *result) {
    const size_t undecided = result->gate_faults.undecided.faults;
    text out = {0};
    text_addf(&out, "%" PRIu64 " passed, %" PRIu64 " failed", result->passed, result->failed);
    if (result->waivers.count)
        text_addf(&out, ", %" PRIu64 " waived", result->details.all.waived);
    if (undecided)
        text_addf(&out, "; %zu stuck-at fault%s undecided", undecided, undecided == 1 ? "" : "s");
    return out;
}

void print_details(const verdict *result) {
    const tally *details = &result->details;
    const result_table table = tabulate(result);
    print_failure_kinds(result);
    if (table.count > 1)
        print_table(result->out, details, &table);
    free(table.rows);
    print_cause(result->out, "", likely_cause(details), details, details->kinds);
    print_fits(result->out, &result->fits);
    print_largest_error(result->out, details, result->asked.device.contract);
    print_errors(result->out, &details->errors);
    if (details->all.skipped)
        fprintf(result->out, "--skip left out %" PRIu64 " of the vectors given.\n",
                details->all.skipped);
}

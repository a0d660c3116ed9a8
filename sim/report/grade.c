#include "report/grade.h"

#include <stdlib.h>

static void print_lines(FILE *out, const char *title, const fault_lines *lines) {
    if (lines->count)
        fprintf(out, "%s:\n", title);
    for (size_t i = 0; i < lines->count; i++)
        fprintf(out, "%8zu at %s\n", lines->at[i].faults, lines->at[i].place);
}

void print_grade(FILE *out, const grade *found) {
    fprintf(out,
            "Grade: %zu stuck-at faults; %zu seen, %zu without effect, %zu undecided\n"
            "The run's vectors saw %zu of them, and the solver's the other %zu.\n",
            graded_faults(found), found->seen, found->no_effect, found->undecided.faults,
            found->seen - found->missed.faults, found->missed.faults);
    print_lines(out, "Missed by the run", &found->missed);
    print_lines(out, "Undecided", &found->undecided);
}

static void free_lines(fault_lines *lines) {
    while (lines->count)
        free(lines->at[--lines->count].place);
    free(lines->at);
}

void free_grade(grade *found) {
    free_lines(&found->missed);
    free_lines(&found->undecided);
    *found = (grade){0};
}

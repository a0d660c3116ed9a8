/* The source lines that could explain a kind of failure, as --locate finds them. */
#ifndef REPORT_SUSPECTS_H
#define REPORT_SUSPECTS_H

#include <jansson.h>
#include <stdio.h>

enum { MAX_SUSPECTS = 10 };

typedef struct {
    char *file;
    unsigned line; /* from 1 */
    char *code;    /* the line's text, without its indentation */
    double score;  /* up to about 1: a change there mends every failure, and breaks nothing */
} suspect_line;

/* Likeliest first. Starts as all zeros. */
typedef struct {
    suspect_line at[MAX_SUSPECTS];
    size_t count;
} suspect_list;

/* The list's entry for the same line, or NULL. */
const suspect_line *find_suspect(const suspect_list *lines, const suspect_line *wanted);

/* Puts it in its place by score. The last may drop out. Nothing is copied or freed. */
void rank_suspect(suspect_list *lines, suspect_line added);

/* The first few, with their text. */
void print_suspects(FILE *out, const char *indent, const suspect_list *lines);
json_t *suspects_json(const suspect_list *lines);

void free_suspects(suspect_list *lines);

#endif

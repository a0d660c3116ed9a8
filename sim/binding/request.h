/* What `fpcosim check` was told about a user's design, in a binding file or on its command line. */
#ifndef BINDING_REQUEST_H
#define BINDING_REQUEST_H

#include "binding/roles.h"
#include "support/array.h"
#include "support/digest.h"
#include "support/tool.h"
#include "vector/line.h"

enum { MAX_STATEMENTS = 8192, MAX_LATENCY = 63, MAX_RESET_CLOCKS = 1000, BEFORE_ANY_OP = -1 };

/* Where something was said. `file` is NULL for the command line. */
typedef struct {
    const char *file;
    unsigned line;
    const char *option;
} origin;

typedef enum {
    SAYS_OP,
    SAYS_FUNCTION,
    SAYS_IMPORT,
    SAYS_PARAMETER,
    SAYS_DRIVE,
    SAYS_READ,
    SAYS_LATENCY,
    SAYS_IGNORE,
    SAYS_SKIP,
    SAYS_ULP,
    SAYS_UPPER,
    SAYS_ONLY,
    SAYS_UNUSED,
    SAYS_ASSUME,
    SAYS_WAIVE,
    SAYS_CALL,
} statement_kind;

/* How a `drive` or a `read` was spelt. */
typedef enum {
    IN_FULL,
    AS_PORT, /* ROLE=NAME, which replaces an earlier one for that role */
    AS_TIE,  /* NAME=NUMBER, which may be for the `op` that it follows */
} statement_spelling;

/* The `number` of an `ignore` has the flags in its low bits, and these. */
enum {
    IGNORE_STALL = 1 << 5,
    IGNORE_DRIVERS = 1 << 6,
    IGNORE_RACES = 1 << 7,
    IGNORE_SYNTHESIS = 1 << 8,
    IGNORE_FIRST_EXCUSE = 1 << 9, /* of contract/tolerance.h */
};

/* An option whose order or origin matters. */
typedef struct {
    statement_kind kind;
    statement_spelling spelt;
    origin from;
    word_vector globs; /* of its `for`; with none it is for every operation */
    int after_op;      /* the last `op` statement before it in the same file, or BEFORE_ANY_OP */
    const char *role_name; /* of a `port` or a `read` */
    role part;             /* the same, once name_roles() has run */
    const char *name;      /* of a parameter or package, or what is driven, as in "request.op" */
    const char *text;      /* an expression, or an operation's words */
    uint64_t number;
} statement;

/* Starts as all zeros. */
typedef struct {
    const char *top;
    origin top_from;
    word_vector sources; /* for Verilator: files, lists, folders and defines */
    word_vector vhdl_sources, ghdl_options;
    bool has_sources;
    bool as_synthesised; /* read with SYNTHESIS defined, and translate_off obeyed */
    bool is_software;    /* it has no ports, and so no roles */
    statement *statements;
    size_t count;
    role_table roles;
    dialect dialect;
    const char *protocol; /* its name, or NULL to go by the roles */
    bool others_zero, from_zero, accrues;
    unsigned tag_bits, reset_clocks, reset_wait; /* 0 unless they are given */
    origin protocol_from, tags_from, reset_from, accrued_from;
    word_vector strings; /* owns those above */
} design_request;

#define FOR_EACH_STATEMENT(at, asked)                                                              \
    FOR_EACH(const statement, at, (asked)->statements, (asked)->count)

/* NULL past the limit. The statement may move when the next is added. */
statement *add_statement(design_request *asked, statement added, problem *why);

/* A copy that lasts as long as the request. */
char *keep_string(design_request *asked, const char *chars, size_t length);

/* Whether no later statement sets the same parameter. */
bool is_last_value(const design_request *asked, const statement *parameter);

/* Whether there is one of this kind, spelt in full. */
bool has_statement(const design_request *asked, statement_kind kind);

/* Whether any `ignore` names one of these. */
bool ever_ignores(const design_request *asked, uint64_t what);

static inline bool ignores_synthesis(const design_request *asked) {
    return !asked->as_synthesised && ever_ignores(asked, IGNORE_SYNTHESIS);
}

/* Puts FILE:LINE before the message, if it was said in a file. Returns false. */
bool blame(origin from, problem *why);

/* Adds all that says how the design is wired and judged, but not where it was said. */
void digest_request(digest *sum, const design_request *asked);

void free_request(design_request *asked);

#endif

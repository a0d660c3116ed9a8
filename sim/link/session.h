/* A conversation with a board: the handshake, then a window of requests, each run exactly once. */
#ifndef LINK_SESSION_H
#define LINK_SESSION_H

#include "link/frame.h"
#include "link/port.h"
#include "operation/batch.h"
#include "support/problem.h"

/* Version 1 has our own units only, and no blocks. */
enum { FIRST_LINK_VERSION = 1, LINK_VERSION = 2 };

/* Where one byte of a reply belongs. Parts 0 to 7 are the bytes of the value. */
enum { PART_STATUS = 8, PART_PINS };
typedef struct {
    uint16_t step;
    uint8_t part;
} reply_place;

typedef struct {
    frame work;
    size_t reply_length;
    reply_place places[FRAME_PAYLOAD];
    answers *given; /* for those places; it starts as zeros. May be NULL. */
    uint8_t *bytes; /* for the reply as it is. May be NULL. */
} request;

typedef struct {
    unsigned version;
    uint8_t units;  /* one bit for each of ours; none round a user's design */
    uint64_t build; /* a digest of the sources */
    unsigned result_bits, levels;
    unsigned clock_bits; /* its clock is at most 2 to this power, in Hz */
} board_identity;

typedef struct session session;

/* NULL on failure. `name` must outlive the session. `simulated` is NULL for a real port. */
session *session_open(const char *name, virtual_board *simulated, board_identity *board,
                      problem *why);

/* Warns if damage or loss had to be made good. */
void session_close(session *talk);

/* Waits only for room in the window. The reply is in place by the end of session_drain(). */
bool session_submit(session *talk, const request *next, problem *why);
bool session_drain(session *talk, problem *why);

/* Requests are answered in order. This waits until `count` of them have been. */
uint64_t session_submitted(const session *talk);
uint64_t session_answered(const session *talk);
bool session_wait(session *talk, uint64_t count, problem *why);

#endif

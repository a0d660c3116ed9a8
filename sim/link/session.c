#include "link/session.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "stimulus/block.h"

enum { HELLO = 'H', RESEND = 'R', WORK = 'W', ANSWER = 0x20 };
enum { IDENTITY_VERSION, IDENTITY_UNITS, IDENTITY_EXPECTED, IDENTITY_BUILD };
enum { IDENTITY_RESULT_BITS = 11, IDENTITY_LEVELS = 13, IDENTITY_CLOCK };
static const size_t identity_bytes[] = {[FIRST_LINK_VERSION] = 7, [LINK_VERSION] = 15};

/* The board has one slot more, for whatever is arriving. */
enum { WINDOW = 15 };

enum {
    HELLO_MS = 250,
    HELLO_TRIES = 27,
    HELLO_ANSWER_BYTES = 48, /* on the wire, at most */
    FIRST_QUIET_MS = 100,    /* before asking what has become of the replies */
    LAST_QUIET_MS = 1600,
    SILENCE_MS = 10000, /* with no sound frame */
    STALL_MS = 60000,   /* with no new reply, though the board says that it has the work */
    FRUITLESS_RETRIES = 20,
};

struct session {
    serial_port line;
    frame_parser parser;
    request window[WINDOW];
    uint64_t submitted, answered;

    bool asking;  /* a RESEND is out, and new work must wait for its answer */
    bool damaged; /* a reply has been lost since the last such answer */
    uint64_t quiet_ms, active_at, heard_at, answered_at;
    unsigned retries, fruitless;
    problem failure; /* it lasts, as the requests in flight may point to memory that has gone */
};

static void send_frame(session *talk, const frame *plain) {
    uint8_t wire[FRAME_WIRE_BYTES];
    port_queue(&talk->line, wire, frame_encode(plain, wire));
    talk->active_at = talk->line.waited_ms;
}

static bool link_error(const session *talk, problem *why, const char *what) {
    return tool_failed(why, "link error on %s: %s", talk->line.name, what);
}

static bool read_identity(const session *talk, const frame *got, board_identity *board,
                          problem *why) {
    const uint8_t *said = got->payload;
    if (said[IDENTITY_VERSION] > LINK_VERSION ||
        got->length != identity_bytes[said[IDENTITY_VERSION]])
        return tool_failed(
            why,
            "wrong bitstream on %s: it speaks protocol %u and this fpcosim speaks %u; "
            "build and load it again",
            talk->line.name, said[IDENTITY_VERSION], LINK_VERSION);
    *board = (board_identity){.version = said[IDENTITY_VERSION],
                              .units = said[IDENTITY_UNITS],
                              .build = little_endian_32(said + IDENTITY_BUILD)};
    if (board->version == FIRST_LINK_VERSION)
        return true;
    board->build |= (uint64_t)little_endian_32(said + IDENTITY_BUILD + 4) << 32;
    board->result_bits = said[IDENTITY_RESULT_BITS] | (unsigned)said[IDENTITY_RESULT_BITS + 1] << 8;
    board->levels = said[IDENTITY_LEVELS];
    board->clock_bits = said[IDENTITY_CLOCK];
    return (board->result_bits <= MAX_SIGNATURE_BITS && board->levels <= MAX_LEVELS) ||
           link_error(talk, why, "its identity names a bench that cannot be built");
}

/* The random number tells this answer from one that an earlier run left in the bridge. */
static bool shake_hands(session *talk, board_identity *board, problem *why) {
    static const int rates[] = {LINK_BAUD_RATES};
    serial_port *line = &talk->line;
    frame hello = {.kind = HELLO}, got;
    bool heard = false;
    if (getentropy(&hello.number, 1) != 0)
        return link_error(talk, why, "no random number for the handshake");

    for (unsigned tries = 0; tries < HELLO_TRIES; tries++) {
        if (!port_set_baud(line, rates[tries % (sizeof rates / sizeof *rates)]))
            continue;
        send_frame(talk, &hello);
        for (size_t coming = 0; line->waited_ms - talk->active_at < HELLO_MS;) {
            if (!port_exchange(line, HELLO_MS, why))
                return false;
            heard |= line->incoming_count > 0;
            /* A simulated netlist answers slowly, and another HELLO would start it again. */
            coming += line->incoming_count;
            if (line->incoming_count && coming < HELLO_ANSWER_BYTES)
                talk->active_at = line->waited_ms;
            for (size_t i = 0; i < line->incoming_count; i++)
                if (frame_parse(&talk->parser, line->incoming[i], &got) == FRAME_SOUND &&
                    got.kind == (HELLO | ANSWER) && got.number == hello.number && got.length)
                    return read_identity(talk, &got, board, why);
        }
    }
    link_error(talk, why, heard ? "bytes came, but no handshake" : "the port is silent");
    problem_append(why, "; is this the board's port, and is a bench loaded (`fpcosim flash`)?");
    return false;
}

session *session_open(const char *name, virtual_board *simulated, board_identity *board,
                      problem *why) {
    session *talk = allocate(sizeof *talk);
    talk->quiet_ms = FIRST_QUIET_MS;
    if (simulated) {
        port_open_virtual(&talk->line, name, simulated);
    } else if (!port_open(&talk->line, name, why)) {
        free(talk);
        return NULL;
    }
    if (shake_hands(talk, board, why)) {
        talk->heard_at = talk->answered_at = talk->line.waited_ms;
        return talk;
    }
    session_close(talk);
    return NULL;
}

void session_close(session *talk) {
    if (talk->retries)
        warn_user("%s: retries for damaged or lost bytes: %u", talk->line.name, talk->retries);
    port_close(&talk->line);
    free(talk);
}

uint64_t session_submitted(const session *talk) {
    return talk->submitted;
}

uint64_t session_answered(const session *talk) {
    return talk->answered;
}

static void ask_again(session *talk) {
    send_frame(talk, &(frame){.kind = RESEND, .number = (uint8_t)talk->answered});
    talk->asking = true;
}

static void note_lost_reply(session *talk) {
    talk->damaged = true;
    if (!talk->asking)
        ask_again(talk);
}

static void place_reply(const request *asked, const uint8_t *bytes) {
    if (asked->bytes)
        memcpy(asked->bytes, bytes, asked->reply_length);
    for (size_t i = 0; asked->given && i < asked->reply_length; i++) {
        const reply_place place = asked->places[i];
        if (place.part == PART_PINS)
            set_value(asked->given, place.step, bytes[i] & 1, bytes[i] >> 1);
        else if (place.part == PART_STATUS)
            asked->given->status[place.step] = bytes[i];
        else
            asked->given->low[place.step] |= (uint64_t)bytes[i] << 8 * place.part;
    }
}

static void take_reply(session *talk, const frame *got) {
    const uint8_t ahead = (uint8_t)(got->number - talk->answered);
    const request *asked = &talk->window[talk->answered % WINDOW];
    if (ahead >= talk->submitted - talk->answered)
        return; /* a copy of one already taken */
    if (ahead || got->length != asked->reply_length) {
        note_lost_reply(talk);
        return;
    }
    place_reply(asked, got->payload);
    talk->answered++;
    talk->answered_at = talk->line.waited_ms;
    talk->fruitless = 0;

    /* Nothing was lost: this board, perhaps a simulated one, is just slow. */
    if (talk->asking && !talk->damaged && talk->quiet_ms < LAST_QUIET_MS)
        talk->quiet_ms *= 2;
}

/* The board has gone back to the first missing reply, and says which request it lacks. It takes
 * only that number, so sending one again can never run it twice. */
static void resume(session *talk, const frame *got) {
    const uint64_t lacking =
        talk->answered + (uint8_t)(got->payload[IDENTITY_EXPECTED] - talk->answered);
    if (!talk->asking || lacking > talk->submitted)
        return;
    if (talk->damaged || lacking < talk->submitted) {
        talk->retries++;
        talk->fruitless++;
    }
    talk->asking = talk->damaged = false;
    for (uint64_t number = lacking; number < talk->submitted; number++)
        send_frame(talk, &talk->window[number % WINDOW].work);
}

static void take_byte(session *talk, uint8_t byte) {
    frame got;
    const frame_verdict found = frame_parse(&talk->parser, byte, &got);
    talk->active_at = talk->line.waited_ms;
    if (found == FRAME_DAMAGED)
        note_lost_reply(talk);
    if (found != FRAME_SOUND)
        return;
    talk->heard_at = talk->line.waited_ms;
    if (got.kind == (WORK | ANSWER))
        take_reply(talk, &got);
    else if (got.kind == (RESEND | ANSWER) && got.length > IDENTITY_EXPECTED)
        resume(talk, &got);
}

static bool exchange(session *talk, problem *why) {
    serial_port *line = &talk->line;
    if (!port_exchange(line, FIRST_QUIET_MS, why))
        return false;
    for (size_t i = 0; i < line->incoming_count; i++)
        take_byte(talk, line->incoming[i]);

    if (talk->fruitless > FRUITLESS_RETRIES)
        return link_error(talk, why,
                          "too many bytes are damaged or lost; try another cable, or a lower BAUD");
    if (line->waited_ms - talk->heard_at > SILENCE_MS)
        return link_error(talk, why, "the board stopped answering; has it been reset?");
    if (line->waited_ms - talk->answered_at > STALL_MS)
        return link_error(talk, why, "the board took a request and never finished it");
    if (line->waited_ms - talk->active_at >= talk->quiet_ms)
        ask_again(talk);
    return true;
}

static bool listen_once(session *talk, problem *why) {
    if (!talk->failure.status && exchange(talk, &talk->failure))
        return true;
    *why = talk->failure;
    return false;
}

bool session_submit(session *talk, const request *next, problem *why) {
    while (talk->asking || talk->submitted - talk->answered == WINDOW)
        if (!listen_once(talk, why))
            return false;
    request *slot = &talk->window[talk->submitted % WINDOW];
    *slot = *next;
    slot->work.kind = WORK;
    slot->work.number = (uint8_t)talk->submitted++;
    send_frame(talk, &slot->work);
    return true;
}

bool session_drain(session *talk, problem *why) {
    return session_wait(talk, talk->submitted, why);
}

bool session_wait(session *talk, uint64_t count, problem *why) {
    while (talk->answered < count)
        if (!listen_once(talk, why))
            return false;
    return true;
}

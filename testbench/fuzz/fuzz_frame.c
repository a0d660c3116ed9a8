#include "fuzz.h"

#include "link/frame.h"

/* After any noise, the next frame comes through whole. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    forget_problems();
    frame_parser parser = {0};
    frame got, sent = {.kind = (uint8_t)size,
                       .number = (uint8_t)(size / 2),
                       .length = size < FRAME_PAYLOAD ? size : FRAME_PAYLOAD};
    for (size_t i = 0; i < size; i++)
        assert(frame_parse(&parser, data[i], &got) != FRAME_SOUND || got.length <= FRAME_PAYLOAD);

    uint8_t wire[FRAME_WIRE_BYTES];
    memcpy(sent.payload, data, sent.length);
    const size_t count = frame_encode(&sent, wire);
    frame_verdict last = FRAME_INCOMPLETE;
    for (size_t i = 0; i < count; i++)
        last = frame_parse(&parser, wire[i], &got);
    assert(last == FRAME_SOUND && got.kind == sent.kind && got.number == sent.number);
    assert(got.length == sent.length && !memcmp(got.payload, sent.payload, sent.length));
    return 0;
}

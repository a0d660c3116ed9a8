#include "fuzz.h"

#include "z80/image.h"

/* Nothing may be loaded over CP/M. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    forget_problems();
    static image memory;
    problem why = {0};
    memset(&memory, 0, sizeof memory);
    looks_like_intel_hex(data, size);
    assert_explained(parse_intel_hex("fuzz", data, size, &memory, &why), &why);
    assert(!memchr(memory.filled, true, PAGE_ZERO_JUMPS_END));
    assert(!memchr(memory.filled + SYSTEM_START, true, MEMORY_SIZE - SYSTEM_START));
    return 0;
}

/* What python/fpcosim/model calls. cffi reads this file, all but its lines that start with #. Any
 * function may be called on any thread. One that takes `fault` gives false or NULL, and a message
 * there, for bad input.
 *
 * `words` are 16 bytes each, little-endian, and are laid out as operation/signature.h says.
 */
#ifndef PYTHON_BRIDGE_H
#define PYTHON_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BRIDGE_TEXT_BYTES = 2048, BRIDGE_MAX_FIELDS = 32 };

typedef struct {
    const char *name;
    unsigned bits, count, offset; /* as in a signature_field */
    bool is_array;                /* even of one element */
    bool is_signed;               /* an integer in two's complement */
} bridge_field;

typedef struct {
    char name[BRIDGE_TEXT_BYTES]; /* with any mode */
    const char *mode;             /* NULL if it takes none */
    unsigned inputs, outputs, input_words, output_words;
    bridge_field input[BRIDGE_MAX_FIELDS], output[BRIDGE_MAX_FIELDS];
} bridge_shape;

bool bridge_parse(const char *name, uint32_t *op, char *fault);
void bridge_describe(uint32_t op, bridge_shape *shape);

/* Returns the flags. */
unsigned bridge_apply(uint32_t op, const char *in_words, char *out_words);

/* The vector's line, which lasts until this thread's next call. */
const char *bridge_line(uint32_t op, const char *in_words);

/* A field of many vectors. Steps are in bytes, and an item has 1, 2, 4, 8 or 16. */
typedef struct {
    char *data;
    ptrdiff_t vector_step, element_step;
    unsigned item_bytes;
    uint64_t forbidden; /* bits that put an input out of range, in its low 64 once it is extended */
    bool is_signed;
} bridge_array;

/* The outputs are contiguous. Returns -1, or the index of an input that is out of range. */
int bridge_apply_arrays(uint32_t op, size_t count, const bridge_array *in, const bridge_array *out,
                        uint8_t *flags);

typedef struct bridge_stimulus bridge_stimulus;

/* As `fpcosim stimulus NAMES --count COUNT --seed SEED --skip SKIPPED`. A count of 0 is the
 * default.
 */
bridge_stimulus *bridge_open(const char *const *names, size_t name_count, uint64_t count,
                             uint64_t seed, const char *skipped, char *fault);
void bridge_close(bridge_stimulus *stimulus);

typedef struct {
    uint32_t op;
    unsigned flags;
    const char *in_words, *out_words; /* they last until the next vector is taken */
} bridge_vector;

/* False after the last. One thread at a time may use a stimulus. */
bool bridge_next(bridge_stimulus *stimulus, bridge_vector *vector);

#endif

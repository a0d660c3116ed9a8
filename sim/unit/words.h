/* How much a vector may hold: see operation/signature.h. A design's shim reads this too. */
#ifndef UNIT_WORDS_H
#define UNIT_WORDS_H

enum { MAX_INPUTS = 32, MAX_OUTPUTS = 32, MAX_ELEMENTS = 256, MAX_SIGNATURE_BITS = 16384 };

/* Each input may leave a part of its last word empty. */
enum {
    WORD_BITS = 128,
    MAX_OUTPUT_WORDS = MAX_SIGNATURE_BITS / WORD_BITS,
    MAX_INPUT_WORDS = MAX_OUTPUT_WORDS + MAX_INPUTS,
};

/* Scalar work has no more words of input than this, and never pays for the rest. */
enum { NEAR_WORDS = 3 };

__extension__ typedef unsigned __int128 pin_word;

#endif

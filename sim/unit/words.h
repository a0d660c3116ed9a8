/* How much a vector may hold: see operation/signature.h. A design's shim reads this too. */
#ifndef UNIT_WORDS_H
#define UNIT_WORDS_H

enum { WORD_BITS = 128, MAX_INPUT_WORDS = 8 };

#endif

/* A checksum that tells builds and jobs apart. It is no guard against forgery. */
#ifndef SUPPORT_DIGEST_H
#define SUPPORT_DIGEST_H

#include <stdbool.h>

#include "support/text.h"

/* Starts as all zeros. */
typedef struct {
    unsigned long crc, adler;
} digest;

void digest_string(digest *sum, const char *string);

/* A file that cannot be read counts as empty. */
void digest_file(digest *sum, const char *path);

/* Its size and time, for a file too large to read. */
void digest_stamp(digest *sum, const char *path);

bool same_digest(digest one, digest other);
text digest_text(digest sum);

#endif

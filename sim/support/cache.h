/* The folder in which compiled code is kept between runs, and what looks after its files. */
#ifndef SUPPORT_CACHE_H
#define SUPPORT_CACHE_H

#include "support/digest.h"

/* Makes it, if need be. `absolute` has room for PATH_MAX. */
bool find_cache(char *absolute, problem *why);

/* Whether no run has used this for 30 days. */
bool is_stale(const char *path);

/* A seal is a file that holds the digest of others, so that damage to them is noticed. */
bool is_sealed(const char *seal, digest contents);
void write_seal(const char *seal, digest contents);

/* Deletes a file or a folder, with all that is in it. */
void remove_tree(const char *path);

/* For the caller to free. NULL if it is empty or cannot be read. */
char *read_whole(const char *path);

#endif

#ifndef SUPPORT_VERSION_H
#define SUPPORT_VERSION_H

/* The release, a +, and a digest of the sources. Only version.c is compiled again when that
 * changes. */
extern const char fpcosim_version[];

#endif

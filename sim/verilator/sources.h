/* Only Verilator knows which files it would read, as a new one may come earlier on the include
 * path. So every run elaborates the design, and the files that it read then are the cache's key. */
#ifndef VERILATOR_SOURCES_H
#define VERILATOR_SOURCES_H

#include "verilator/build.h"

/* Adds the user's files that Verilator read, as its record in `folder` lists them. False if
 * there is no record, or it garbles an odd name. */
bool list_sources(design_build *build, const char *folder, word_vector *sources);

/* The build's `sources` as they are now, its wrapper, and all else that Verilator is given. */
digest digest_sources(design_build *build);

/* Whether that digest is still `before`, and covers all that the record in `folder` lists. */
bool is_made_from_sources(design_build *build, digest before, const char *folder);

#endif

/* The cache. A form of a design is a folder of files, such as its C++, which is made once and kept
 * under its name and the digest of all that it was made from. A kept form never changes. */
#ifndef VERILATOR_FORM_H
#define VERILATOR_FORM_H

#include "verilator/build.h"

typedef struct {
    const char *name;
    digest key;
} form;

/* Its folder, or NULL if the cache lacks it or it is damaged. */
const char *find_form(design_build *build, form wanted);

/* Moves the folder `made` into the cache, and gives its new path. NULL on failure. */
const char *keep_form(design_build *build, form wanted, const char *made, problem *why);

/* Those that no run has used for 30 days. */
void remove_old_forms(const design_build *build);

/* Makes `link` a name for `target`, in place of whatever had that name. */
bool link_to(const char *target, const char *link, problem *why);

#endif

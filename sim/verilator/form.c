#include "verilator/form.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

static const char *folder_of(design_build *build, form wanted) {
    text name = {0};
    text_addf(&name, "%s-%s", wanted.name, digest_text(wanted.key).chars);
    return path_in(build, build->common, name.chars);
}

static digest contents_of(const char *folder) {
    digest sum = {0};
    digest_matches(&sum, folder, "*");
    return sum;
}

const char *find_form(design_build *build, form wanted) {
    const char *folder = folder_of(build, wanted);
    if (!is_sealed(path_in(build, folder, ".seal"), contents_of(folder)))
        return NULL;
    utime(folder, NULL); /* it has been used */
    return folder;
}

/* Renaming is atomic, so another run sees all of a form or none. That run may have been first. */
const char *keep_form(design_build *build, form wanted, const char *made, problem *why) {
    const char *folder = folder_of(build, wanted);
    write_seal(path_in(build, made, ".seal"), contents_of(made));
    if (!rename(made, folder) || find_form(build, wanted))
        return folder;
    remove_tree(folder);
    if (!rename(made, folder) || find_form(build, wanted))
        return folder;
    tool_failed(why, "cannot write %s: %s", folder, strerror(errno));
    return NULL;
}

void remove_old_forms(const design_build *build) {
    word_vector forms = list_matches(build->common, "*-*");
    for (size_t i = 0; i < forms.count; i++)
        if (is_stale(forms.words[i]))
            remove_tree(forms.words[i]);
    free_words(&forms);
}

bool link_to(const char *target, const char *link, problem *why) {
    remove_tree(link);
    return !symlink(target, link) || tool_failed(why, "cannot write %s: %s", link, strerror(errno));
}

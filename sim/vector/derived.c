#include "vector/derived.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "operation/lanes.h"
#include "operation/special.h"

bool parse_derivation(const char *name, derivation *found, problem *why) {
    enum { LONGEST_NAME = 100 };
    const char *rest = strchr(name, '_');
    *found = (derivation){0};
    if (!rest || strlen(name) > LONGEST_NAME)
        return true;
    text first = {0};
    text_addf(&first, "%.*s", (int)(rest - name), name);
    const bool has_lanes = !fnmatch("?*[xX]+([0-9])", first.chars, FNM_EXTMATCH);
    char *count = first.chars + first.length;
    while (has_lanes && (count[-1] | ' ') != 'x')
        count--;
    const unsigned long lanes = strtoul(count, NULL, 10);
    if (has_lanes)
        count[-1] = '\0';
    const fpm_format format = fpm_format_named(first.chars);
    if (format.encoding == FPM_ENCODING_NONE)
        return true;
    if (has_lanes && (!lanes || lanes > MAX_ELEMENTS))
        return bad_input(why, "there is no %s: an operation may have 1 to %d lanes", name,
                         MAX_ELEMENTS);
    found->lanes = (unsigned)lanes;
    found->special = find_special(rest + 1);
    if (found->special && !fpm_is_float(format))
        return bad_input(why, "there is no %s: special functions are of floats", name);
    if (found->lanes || found->special)
        text_addf(&found->base, "%s%s", first.chars, found->special ? "_sqrt" : rest);
    return true;
}

bool derive(const derivation *found, uint32_t *op, problem *why) {
    if (found->special && *op != NO_OPERATION)
        *op = enter_special(*op, found->special);
    return !found->lanes || *op == NO_OPERATION || enter_lanes(op, found->lanes, why);
}

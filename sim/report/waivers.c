#include "report/waivers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/quoting.h"
#include "support/array.h"

int enter_waiver(waiver_list *list, const char *kind, const char *scope, problem *why) {
    for (size_t i = 0; i < list->count; i++)
        if (!strcmp(list->at[i].kind, kind) && !strcmp(list->at[i].scope, scope))
            return (int)i;
    if (list->count == MAX_WAIVERS) {
        bad_input(why, "a run may have at most %d waivers", MAX_WAIVERS);
        return -1;
    }
    list->at[list->count] = (waiver){require_memory(strdup(kind)), require_memory(strdup(scope))};
    return (int)list->count++;
}

void free_waivers(waiver_list *list) {
    FOR_EACH(waiver, one, list->at, list->count) {
        free(one->kind);
        free(one->scope);
    }
    list->count = 0;
}

long_text spell_waiver(const waiver *one) {
    long_text out = {0};
    long_text_add(&out, "'%s' for %s", one->kind, *one->scope ? one->scope : "every operation");
    return out;
}

void print_waivers(FILE *out, const waiver_list *list, const tally *sum) {
    for (size_t i = 0; i < list->count; i++) {
        long_text name = spell_waiver(&list->at[i]);
        fprintf(out, "Waived: %s, %" PRIu64 " time%s\n", name.chars, sum->by_waiver[i],
                sum->by_waiver[i] == 1 ? "" : "s");
        free_long_text(&name);
    }
}

void require_waivers_used(const waiver_list *list, const tally *sum, problem *why) {
    long_text unused = {0};
    for (size_t i = 0; i < list->count && !list->are_of_a_shard; i++)
        if (!sum->by_waiver[i]) {
            long_text name = spell_waiver(&list->at[i]);
            list_add(&unused, ", nor the waiver ", "%s", name.chars);
            free_long_text(&name);
        }
    if (unused.length)
        bad_input(why,
                  "no failure matches the waiver %s; remove it if its fault is mended, or else add "
                  "vectors that show the fault",
                  unused.chars);
    free_long_text(&unused);
}

json_t *waivers_json(const waiver_list *list, const uint64_t *counts) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_pack("{so so sI}", "kind", valid_string(list->at[i].kind),
                                               "for", valid_string(list->at[i].scope), "count",
                                               (json_int_t)counts[i]));
    return array;
}

bool add_waivers_of_json(waiver_list *list, uint64_t *counts, json_t *array, problem *why) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *kind, *scope;
        json_int_t count;
        if (json_unpack(json_array_get(array, i), "{ss ss sI}", "kind", &kind, "for", &scope,
                        "count", &count) ||
            count < 0)
            return bad_input(why, "a stored waiver cannot be read");
        const int number = enter_waiver(list, kind, scope, why);
        if (number < 0)
            return false;
        counts[number] += (uint64_t)count;
    }
    return true;
}

#include "sweep/caveats.h"

#include <stdlib.h>
#include <string.h>

#include "report/json.h"
#include "report/quoting.h"
#include "support/digits.h"
#include "vector/parse.h"
#include "vector/print.h"

/* The count is a string, as it may need all 64 bits. The line has the design's result. */
static json_t *largest_error_of(const tally *errors) {
    if (!errors->largest_error)
        return json_null();
    const step line = errors->largest_error_line;
    const line_text given = print_expectation(
        line, (expectation){.has_value = true, .wanted = errors->largest_error_answer});
    return json_pack("{so so}", "ulp",
                     json_sprintf("%llu", (unsigned long long)errors->largest_error), "line",
                     json_sprintf("%s -> %s", print_step(line).chars, given.chars));
}

json_t *caveats_of(const verdict *result, const tally *errors) {
    json_t *caveats =
        json_pack("{so so so so}", "ignored", valid_string(chars_of(result->ignored)), "remark",
                  valid_string(result->current ? chars_of(result->current->remark) : ""),
                  "largest_error", largest_error_of(errors), "warnings", warnings_json());
    if (result->waivers.count)
        json_object_set_new(caveats, "waivers", waivers_json(&result->waivers, errors->by_waiver));
    return caveats;
}

static bool add_largest_error(json_t *largest, tally *errors) {
    const char *ulp, *spelt;
    if (json_unpack(largest, "{ss ss}", "ulp", &ulp, "line", &spelt))
        return json_is_null(largest);
    char *copy = require_memory(strdup(spelt));
    uint64_t error;
    vector_line line;
    const bool is_valid = parse_count(ulp, "ulp", 1, UINT64_MAX, &error, &(problem){0}) &&
                          parse_line(copy, (dialect){0}, &line, &(problem){0}) && !line.blank &&
                          is_vector(line.step.op);
    if (is_valid)
        note_error(errors, error, line.step, line.expected.wanted);
    free(copy);
    return is_valid;
}

bool check_caveats(json_t *caveats, json_error_t *error) {
    const char *ignored, *remark;
    json_t *largest, *warnings;
    if (json_unpack_ex(caveats, error, 0, "{ss ss so so}", "ignored", &ignored, "remark", &remark,
                       "largest_error", &largest, "warnings", &warnings))
        return false;
    tally scratch = {0};
    bool is_valid = json_is_array(warnings) && add_largest_error(largest, &scratch) &&
                    add_errors_of_json(&scratch.errors, json_object_get(caveats, "errors"));
    free_errors(&scratch.errors);
    waiver_list listed = {0};
    is_valid &= add_waivers_of_json(&listed, scratch.by_waiver, waivers_in(caveats), &(problem){0});
    free_waivers(&listed);
    for (size_t i = 0; i < json_array_size(warnings); i++)
        is_valid &= json_is_string(json_array_get(warnings, i));
    snprintf(error->text, sizeof error->text, "its caveats cannot be read");
    return is_valid;
}

void recall_caveats(json_t *caveats, tally *errors) {
    const json_t *warnings = json_object_get(caveats, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        warn_user("%s", json_string_value(json_array_get(warnings, i)));
    add_largest_error(json_object_get(caveats, "largest_error"), errors);
    add_errors_of_json(&errors->errors, json_object_get(caveats, "errors"));
}

json_t *waivers_in(const json_t *caveats) {
    return json_object_get(caveats, "waivers");
}

const char *ignored_in(const json_t *caveats) {
    return json_string_value(json_object_get(caveats, "ignored"));
}

const char *remark_in(const json_t *caveats) {
    return json_string_value(json_object_get(caveats, "remark"));
}

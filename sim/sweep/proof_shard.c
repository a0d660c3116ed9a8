#include "sweep/proof_shard.h"

#include <inttypes.h>
#include <string.h>

#include "report/quoting.h"
#include "support/array.h"

text proof_job(uint64_t parts) {
    text job = {0};
    text_addf(&job, "proof in %" PRIu64 " shard%s", parts, parts == 1 ? "" : "s");
    return job;
}

json_t *proof_of(const verdict *result, const char *cases) {
    const claim_list *claims = &result->claims;
    json_t *stated = json_array(), *outcomes = json_array();
    FOR_EACH(const claim, one, claims->at, claims->count) {
        json_t *assumes = json_array();
        for (size_t i = 0; assumption_at(claims, one, i); i++)
            json_array_append_new(assumes, valid_string(assumption_at(claims, one, i)));
        json_array_append_new(stated,
                              json_pack("{ss so so}", "operation", one->operation.chars, "scope",
                                        valid_string(chars_of(one->scope)), "assumes", assumes));
        json_array_append_new(outcomes, json_pack("{si si sf sb}", "status", one->status, "method",
                                                  one->method, "seconds", one->seconds, "waived",
                                                  one->is_waived));
    }
    return json_pack("{ss sI so so}", "cases", cases, "vectors", (json_int_t)result->passed,
                     "claims", stated, "outcomes", outcomes);
}

typedef struct {
    const char *operation, *scope;
    json_t *assumes;
    int status, method, is_waived;
    double seconds;
} stored_claim;

static bool unpack_claim(const json_t *proof, size_t index, stored_claim *one) {
    one->is_waived = false;
    if (json_unpack(json_array_get(json_object_get(proof, "claims"), index), "{ss ss so}",
                    "operation", &one->operation, "scope", &one->scope, "assumes", &one->assumes) ||
        json_unpack(json_array_get(json_object_get(proof, "outcomes"), index), "{si si sF s?b}",
                    "status", &one->status, "method", &one->method, "seconds", &one->seconds,
                    "waived", &one->is_waived))
        return false;
    bool is_valid = json_is_array(one->assumes) && (unsigned)one->status <= CLAIM_REFUSED &&
                    (unsigned)one->method <= METHOD_MODEL_CHECKER;
    for (size_t i = 0; i < json_array_size(one->assumes); i++)
        is_valid &= json_is_string(json_array_get(one->assumes, i));
    return is_valid;
}

static size_t claims_in(const json_t *proof) {
    return json_array_size(json_object_get(proof, "claims"));
}

bool check_proof(json_t *proof, json_error_t *error) {
    const char *cases;
    json_int_t vectors;
    bool is_valid = !json_unpack(proof, "{ss sI}", "cases", &cases, "vectors", &vectors) &&
                    vectors >= 0 && claims_in(proof);
    for (size_t i = 0; i < claims_in(proof); i++)
        is_valid &= unpack_claim(proof, i, &(stored_claim){0});
    snprintf(error->text, sizeof error->text, "its claims cannot be read");
    return is_valid;
}

bool is_same_proof(const json_t *one, const json_t *other) {
    return json_equal(json_object_get(one, "cases"), json_object_get(other, "cases")) &&
           json_equal(json_object_get(one, "claims"), json_object_get(other, "claims"));
}

static void merge_claim(claim_list *claims, const json_t *proofs, size_t index, bool has_failures) {
    stored_claim stored;
    if (!unpack_claim(json_array_get(proofs, 0), index, &stored))
        return;
    claim *one = add_claim(claims, stored.operation);
    claims->has_control = !strcmp(stored.operation, "control");
    long_text_add(&one->scope, "%s", stored.scope);
    for (size_t i = 0; i < json_array_size(stored.assumes); i++)
        add_word(&one->assumes, "%s", json_string_value(json_array_get(stored.assumes, i)));
    one->method = (claim_method)stored.method;
    size_t proved = 0;
    for (size_t i = 0; unpack_claim(json_array_get(proofs, i), index, &stored); i++) {
        one->seconds += stored.seconds;
        one->is_waived |= stored.is_waived;
        proved += stored.status == CLAIM_PROVED;
        if (stored.status == CLAIM_REFUTED)
            one->status = CLAIM_REFUTED;
    }
    one->is_waived &= !has_failures;
    if (proved == json_array_size(proofs))
        one->status = CLAIM_PROVED;
}

void merge_proofs(verdict *result, const json_t *proofs) {
    const json_t *first = json_array_get(proofs, 0);
    /* Under --slurm this run has checked those vectors itself. */
    if (!result->claims.count)
        count_vectors(result, (uint64_t)json_integer_value(json_object_get(first, "vectors")), 0);
    free_claims(&result->claims);
    for (size_t i = 0; i < claims_in(first); i++)
        merge_claim(&result->claims, proofs, i, result->failed);
    FOR_EACH(const claim, one, result->claims.at, result->claims.count)
        if (one->status == CLAIM_PROVED)
            print_claim(result->out, one);
}

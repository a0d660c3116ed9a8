#include "contract/claim.h"

#include <stdlib.h>

#include "support/array.h"

claim *add_claim(claim_list *claims, const char *operation_name) {
    claims->at = require_memory(reallocarray(claims->at, claims->count + 1, sizeof *claims->at));
    claim *added = &claims->at[claims->count++];
    *added = (claim){0};
    text_add(&added->operation, operation_name);
    return added;
}

claim *control_claim(const claim_list *claims) {
    return claims->has_control ? &claims->at[claims->count - 1] : NULL;
}

const char *assumption_at(const claim_list *claims, const claim *one, size_t index) {
    if (index < one->assumes.count)
        return one->assumes.words[index];
    index -= one->assumes.count;
    return claims->assumes && index < claims->assumes->count ? claims->assumes->words[index] : NULL;
}

size_t count_claims(const claim_list *claims, claim_status status) {
    size_t count = 0;
    FOR_EACH(const claim, one, claims->at, claims->count)
        count += one->status == status;
    return count;
}

const char *claim_status_name(claim_status status) {
    static const char *const names[] = {[CLAIM_UNDECIDED] = "undecided",
                                        [CLAIM_PROVED] = "proved",
                                        [CLAIM_REFUTED] = "refuted",
                                        [CLAIM_REFUSED] = "refused"};
    return names[status];
}

const char *claim_method_name(claim_method method) {
    static const char *const names[] = {[METHOD_NONE] = "none",
                                        [METHOD_SIMULATION] = "simulation",
                                        [METHOD_EXHAUSTIVE] = "exhaustive",
                                        [METHOD_SOLVER] = "solver",
                                        [METHOD_MODEL_CHECKER] = "model checker"};
    return names[method];
}

void print_claim(FILE *out, const claim *one) {
    if (one->is_partial && one->status == CLAIM_PROVED)
        return;
    fprintf(out, "%s: %s%s", one->operation.chars, claim_status_name(one->status),
            one->status == CLAIM_PROVED ? chars_of(one->scope) : "");
    if (one->is_waived) /* no error or failure follows to say why */
        fprintf(out, ", as %s", one->reason);
    fputc('\n', out);
    fflush(out);
}

void free_claims(claim_list *claims) {
    FOR_EACH(claim, one, claims->at, claims->count) {
        free_long_text(&one->scope);
        free_words(&one->assumes);
    }
    free(claims->at);
    *claims = (claim_list){0};
}

#include "report/claims.h"

#include "support/array.h"

static bool has_handshake_fault(const tally *details) {
    FOR_EACH(const kind_record, record, details->kinds, details->kind_count)
        if (is_handshake_fault(record->kind.fate))
            return true;
    return false;
}

static bool has_failed_somewhere(const verdict *result, const claim *one) {
    if (one == control_claim(&result->claims))
        return has_handshake_fault(&result->details);
    const vector_counts *by_op = result->details.by_op;
    const ptrdiff_t index = one - result->claims.at;
    return by_op && by_op[index].failed > by_op[index].against_file;
}

static const char *reason_for(const verdict *result, const claim *one, int status) {
    if (one->is_waived && one->status != CLAIM_REFUTED)
        return "another of its modes has waived failures";
    if (one->is_waived)
        return one->method == METHOD_EXHAUSTIVE
                   ? "it has waived failures"
                   : "it has waived failures, and no proof rules out others";
    if (one->status == CLAIM_REFUTED)
        return "the design failed on the simulation";
    if (status == EXIT_INTERRUPTED)
        return "the run was interrupted";
    if (result->why.status && (one->status == CLAIM_REFUSED || one->method != METHOD_NONE))
        return result->why.text;
    return "the run ended before it was decided";
}

/* In any mode of the operation. */
static bool has_waived_failure(const verdict *result, size_t index) {
    const design_contract *contract = result->asked.device.contract;
    const vector_counts *by_op = result->details.by_op;
    for (size_t i = 0; result->details.all.waived && by_op && i < contract->op_count; i++)
        if (by_op[i].waived && same_but_for_mode(operation_of(contract->ops[i].op)->meaning,
                                                 operation_of(contract->ops[index].op)->meaning))
            return true;
    return false;
}

void hold_back_waived_claims(verdict *result) {
    for (size_t i = 0; i + result->claims.has_control < result->claims.count; i++) {
        claim *one = &result->claims.at[i];
        if (!has_waived_failure(result, i))
            continue;
        one->is_waived = !has_failed_somewhere(result, one);
        one->status =
            result->details.by_op[i].waived || !one->is_waived ? CLAIM_REFUTED : CLAIM_UNDECIDED;
        one->reason = NULL;
        if (one->method == METHOD_NONE)
            one->method = METHOD_SIMULATION;
    }
}

void close_claims(verdict *result, int status) {
    hold_back_waived_claims(result);
    claim_list *claims = &result->claims;
    /* A refusal that names no operation is of the whole design. */
    const bool refuses_all = status == EXIT_BAD_INPUT && !count_claims(claims, CLAIM_REFUSED);
    FOR_EACH(claim, one, claims->at, claims->count) {
        if (one->status != CLAIM_REFUTED && has_failed_somewhere(result, one)) {
            if (one->status == CLAIM_PROVED || one->method == METHOD_NONE)
                one->method = METHOD_SIMULATION;
            one->status = CLAIM_REFUTED;
        } else if (one->status == CLAIM_UNDECIDED && refuses_all && !one->is_waived) {
            one->status = CLAIM_REFUSED;
        } else if (one->status == CLAIM_PROVED && one->is_partial) {
            one->status = CLAIM_UNDECIDED;
            one->reason = "only this shard's cases are proved; `fpcosim merge` adds the shards up";
        }
        if (one->status != CLAIM_PROVED && !one->reason)
            one->reason = reason_for(result, one, status);
    }
}

/* If none was decided, the error says all there is to say. */
void print_unproved_claims(const verdict *result) {
    const claim_list *claims = &result->claims;
    if (result->why.status && !count_claims(claims, CLAIM_PROVED) &&
        !count_claims(claims, CLAIM_REFUTED))
        return;
    FOR_EACH(const claim, one, claims->at, claims->count)
        if (one->status != CLAIM_PROVED)
            print_claim(result->out, one);
}

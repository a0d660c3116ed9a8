#include "formal/claims.h"

#include <stdlib.h>

#include "check/summary.h"
#include "contract/protocol.h"
#include "vector/print.h"

void claim_named_operations(verdict *result, const design_request *asked) {
    op_list *ops = allocate(sizeof *ops);
    free_claims(&result->claims);
    if (list_ops(asked, FPM_ROUND_COUNT, ops, &(problem){0}))
        FOR_EACH(const listed_op, one, ops->at, ops->count)
            if (one->kept)
                add_claim(&result->claims, print_operation(one->op).chars);
    free(ops);
}

static void assume(claim *one, bool applies, const char *scope, const char *sentence) {
    if (!applies)
        return;
    long_text_add(&one->scope, "%s", scope);
    add_word(&one->assumes, "%s", sentence);
}

/* A claim depends on the other operations too, as they run round it. */
static bool holds_any_zeros(const bound_contract *bound) {
    for (size_t i = 0; i < bound->contract.op_count; i++)
        if (bound->holds_zeros[i])
            return true;
    return false;
}

static void assume_traffic(claim *one, const user_design *design) {
    const wiring *wires = &design->wires;
    const design_contract *contract = &design->bound.contract;
    assume(one, contract->has_reset && !contract->can_reset, "",
           "Reset is off, after the reset at power-on.");
    assume(one, has_role(wires, ROLE_OUT_READY) && !contract->can_stall, ", with out_ready high",
           "out_ready is high.");
    assume(one, contract->can_freeze && (contract->can_reset || contract->can_flush), "",
           "stall is low in a reset or a flush.");
    assume(one, contract->has_in_ready, "", "An offer stays as it is until it is taken.");
    assume(one, contract->has_reset && contract->has_in_valid, "",
           "Nothing is offered in a reset.");
    FOR_EACH_STATEMENT(said, wires->asked)
        if (said->kind == SAYS_ASSUME) {
            long_text_add(&one->scope, ", assuming %s", said->text);
            add_word(&one->assumes, "On every clock, %s.", said->text);
        }
    assume(one, is_never_overtaken(design), ", with no overtaking",
           "No operation overtakes a slower one.");
    assume(one, contract->protocol->assumption, "", contract->protocol->assumption);
    assume(one, contract->reset_wait, "", "Nothing is offered in the wait after the reset.");
    assume(one, holds_any_zeros(&design->bound), "",
           "Where `unused zero` applies, the operands that an operation does not take, the bits "
           "above its operands, and the mode when nothing rounds are zero.");
    assume(one, has_role(wires, ROLE_ROUND), "", "The mode is never a reserved one.");
    assume(one, wires->asked->from_zero, "", "Registers with no initial value start at zero.");
    assume(one, has_role(wires, ROLE_CLK), "", "Only the operations of this run are offered.");
}

/* Frees `ignored`. */
static void assume_the_rest(claim *one, const user_design *design, long_text ignored) {
    if (ignored.length)
        add_word(&one->assumes, "What was ignored does not matter: %s.", ignored.chars);
    free_long_text(&ignored);
    assume(one, true, "", "The design is wired and tied as it was for this run.");
    assume(one, ignores_synthesis(design->build.asked), "",
           "The design is the one that a simulator sees.");
    assume(one, design->build.asked->as_synthesised, "",
           "The design is the one that synthesis sees.");
    assume(one, design->build.has_races, "", "Code that races does what Yosys builds from it.");
    assume(one, true, "", "Yosys and the solver are right.");
}

static void claim_operation(claim_list *claims, const user_design *design,
                            const checked_operation *op) {
    claim *one = add_claim(claims, print_operation(op->op).chars);
    long_text_add(&one->scope, " for all inputs%s", op->skipped ? " that are not skipped" : "");
    assume_traffic(one, design);
    assume_the_rest(one, design, describe_ignored_for(design, op));
}

void open_claims(verdict *result, const user_design *design) {
    const design_contract *contract = &design->bound.contract;
    claim_list *claims = &result->claims;
    free_claims(claims);
    claims->assumes = &design->assumptions;
    FOR_EACH(const checked_operation, op, contract->ops, contract->op_count)
        claim_operation(claims, design, op);
    claims->has_control = contract->protocol->reads_valid;
    if (!claims->has_control)
        return;
    claim *control = add_claim(claims, "control");
    assume_traffic(control, design);
    assume_the_rest(control, design, describe_ignored(design));
}

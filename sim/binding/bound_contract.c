#include "binding/bound_contract.h"

#include <stdlib.h>

#include "binding/expression.h"
#include "contract/protocol.h"

typedef struct {
    checked_operation op;
    uint64_t ignored;
    bool unused_is_zero;
    const statement *latency;
} stated_operation;

/* A `for` replaces what was said before. A plain `ignore` or `skip` adds to it. */
static void apply_statement(const statement *said, stated_operation *one) {
    const uint64_t kept = said->globs.count ? 0 : UINT64_MAX;
    if (said->kind == SAYS_LATENCY) {
        one->op.latency = (unsigned)said->number;
        one->latency = said;
    } else if (said->kind == SAYS_IGNORE) {
        one->ignored = (one->ignored & kept) | said->number;
    } else if (said->kind == SAYS_SKIP) {
        one->op.skipped = (unsigned)((one->op.skipped & kept) | said->number);
    } else if (said->kind == SAYS_ULP) {
        one->op.has_ulp = true;
        one->op.ulp = said->number;
    } else if (said->kind == SAYS_UPPER) {
        one->op.upper = (upper_rule)said->number;
    } else if (said->kind == SAYS_UNUSED) {
        one->unused_is_zero = said->number;
    }
}

static bool apply_statements(const wiring *wires, stated_operation *each, problem *why) {
    FOR_EACH_STATEMENT(said, wires->asked) {
        op_set matched;
        if (said->kind < SAYS_LATENCY || said->kind == SAYS_ONLY)
            continue;
        if (!match_ops(&wires->ops, said, &matched, why))
            return false;
        if (said->kind == SAYS_LATENCY && said->number && !has_role(wires, ROLE_CLK)) {
            bad_input(why, "--latency needs a clock; give --port clk=NAME, or leave it out");
            return blame(said->from, why);
        }
        for (size_t i = 0; i < wires->ops.count; i++)
            if (matched.has[i])
                apply_statement(said, &each[i]);
    }
    return true;
}

static uint8_t flags_read(const wiring *wires, size_t listed) {
    if (!field_of_kind(&signature_of(wires->ops.at[listed].op)->out, FIELD_FLAGS))
        return 0;
    uint8_t flags =
        wires->asked->is_software || reading_of(wires, ROLE_FLAGS, listed) ? FPM_STATUS_FLAGS : 0;
    for (role part = ROLE_INEXACT; part <= ROLE_INVALID; part++)
        if (reading_of(wires, part, listed))
            flags |= 1U << (part - ROLE_INEXACT);
    return flags;
}

static bool open_unused_inputs(const wiring *wires, checked_operation *one) {
    const signature *shape = signature_of(one->op);
    bool is_open = false;
    FOR_EACH_ROLE(part, roles_of(wires), ROLE_OPERAND, ROLE_ROUND) {
        unsigned word = first_word(words_of_role(wires, part));
        for (unsigned left = bits_given(wires, part), bits; left; left -= bits, word++) {
            bits = left < WORD_BITS ? left : WORD_BITS;
            one->open_bits[word] =
                low_ones(bits) & ~input_mask(shape, own_word(roles_of(wires)->fields, shape, word));
            is_open |= one->open_bits[word] != 0;
        }
    }
    one->open_modes = has_role(wires, ROLE_ROUND) && !takes_a_mode(one->op) ? wires->modes : 0;
    return is_open || one->open_modes;
}

static void keep_op(const wiring *wires, size_t listed, stated_operation one,
                    bound_contract *chosen) {
    const size_t op_index = chosen->contract.op_count++;
    one.op.op = wires->ops.at[listed].op;
    one.op.checked_flags = flags_read(wires, listed) & ~one.ignored;
    one.op.excuses = (unsigned)(one.ignored / IGNORE_FIRST_EXCUSE);
    one.op.open_stall = one.ignored & IGNORE_STALL;
    checked_operation opened = one.op;
    chosen->holds_zeros[op_index] = one.unused_is_zero && open_unused_inputs(wires, &opened);
    const bool has_pins = !wires->asked->is_software;
    if (has_pins && !one.unused_is_zero)
        chosen->contract.has_open_inputs |= open_unused_inputs(wires, &one.op);
    const field_list *inputs = &signature_of(one.op.op)->in;
    for (unsigned i = 0; has_pins && i < inputs->values; i++)
        chosen->contract.moves_words |=
            inputs->at[i].offset != chosen->contract.fields->in.at[i].offset;
    chosen->contract.shows_fields |= !operation_of(one.op.op)->has_name;
    chosen->contract.measures_errors |= measured_function(&one.op) != NO_OPERATION;
    chosen->ops[op_index] = one.op;
    chosen->listed[op_index] = (uint16_t)listed;
    chosen->latency[op_index] = one.latency;
}

static origin origin_of_role(const wiring *wires, role part) {
    FOR_EACH_CONNECTION(one, wires)
        if (one->said && (one->part == part || mentions(one->expression, role_name(wires, part))))
            return one->said->from;
    return wires->asked->top_from;
}

static bool refuse(origin from, const char *message, problem *why) {
    bad_input(why, "%s", message);
    return blame(from, why);
}

static bool check_protocol(const wiring *wires, bool has_handshake, problem *why) {
    const design_request *asked = wires->asked;
    const bool has_tags = has_role(wires, ROLE_TAG) && has_role(wires, ROLE_OUT_TAG);
    if (has_role(wires, ROLE_IN_READY) && !has_handshake)
        return refuse(
            origin_of_role(wires, ROLE_IN_READY),
            "a design with in_ready needs in_valid and out_valid too; give --port for them", why);
    if (asked->protocol && !(has_handshake && has_role(wires, ROLE_CLK))) {
        bad_input(why, "%s needs the roles clk, in_valid and out_valid", asked->protocol);
        return blame(asked->protocol_from, why);
    }
    const bool has_reset = has_role(wires, ROLE_RST) || has_role(wires, ROLE_RST_N);
    if ((asked->reset_clocks > 1 || asked->reset_wait) && !has_reset)
        return refuse(asked->reset_from, "reset-clocks and reset-wait need the role rst or rst_n",
                      why);
    if (asked->accrues && !(has_reset && has_role(wires, ROLE_CLK)))
        return refuse(asked->accrued_from,
                      "accrued needs the roles clk, and rst or rst_n to clear the flags", why);
    if (asked->tag_bits && !(has_handshake && has_tags))
        return refuse(asked->tags_from, "tags need the roles in_valid, out_valid, tag and out_tag",
                      why);
    if (!asked->tag_bits && (has_role(wires, ROLE_TAG) || has_role(wires, ROLE_OUT_TAG)))
        return refuse(origin_of_role(wires, has_role(wires, ROLE_TAG) ? ROLE_TAG : ROLE_OUT_TAG),
                      "the design is wired to a tag; say how many bits it has with `tags N`", why);
    FOR_EACH_CONNECTION(one, wires) {
        const bool finds_result = one->part == ROLE_OUT_TAG || one->part == ROLE_OUT_VALID;
        if (asked->tag_bits && finds_result && !one->is_general)
            return refuse(origin_of(one),
                          "with tags, out_valid and out_tag tell which operation is answered, so "
                          "they cannot depend on it; leave out the `for`",
                          why);
    }
    return true;
}

static design_contract contract_of(const wiring *wires, bool has_handshake) {
    const bool has_reset = has_role(wires, ROLE_RST) || has_role(wires, ROLE_RST_N);
    design_contract contract = {
        .protocol = protocol_named(wires->asked->protocol ? wires->asked->protocol
                                   : has_handshake        ? "handshake"
                                                          : "timed"),
        .fields = roles_of(wires)->fields,
        .has_wide_operands = wires->data_bits == WORD_BITS,
        .tag_bits = wires->asked->tag_bits,
        .has_reset = has_reset,
        .has_in_valid = has_role(wires, ROLE_IN_VALID),
        .has_in_ready = has_role(wires, ROLE_IN_READY),
        .reset_clocks = wires->asked->reset_clocks ? wires->asked->reset_clocks : 1,
        .reset_wait = wires->asked->reset_wait,
        .accrues = wires->asked->accrues,
        .can_reset =
            has_reset && (has_handshake || wires->asked->accrues) && has_role(wires, ROLE_CLK),
        .can_stall = has_role(wires, ROLE_IN_READY) && has_role(wires, ROLE_OUT_READY),
        .can_flush = has_role(wires, ROLE_FLUSH),
        .can_freeze = has_role(wires, ROLE_STALL)};
    FOR_EACH_CONNECTION(one, wires)
        if (!one->is_drive && !contract.tag_bits &&
            (!one->is_general || one->part == ROLE_CLASS_MASK))
            contract.reads_shown_code = true;
    return contract;
}

bool bind_contract(const wiring *wires, bound_contract *chosen, problem *why) {
    const bool has_handshake = has_role(wires, ROLE_IN_VALID) && has_role(wires, ROLE_OUT_VALID);
    stated_operation *each = allocate(wires->ops.count * sizeof *each);
    for (size_t i = 0; wires->asked->is_software && i < wires->ops.count; i++)
        each[i].op.upper = UPPER_ZERO;
    const bool fits =
        check_protocol(wires, has_handshake, why) && apply_statements(wires, each, why);
    chosen->contract = contract_of(wires, has_handshake);
    chosen->contract.ops = chosen->ops;
    for (size_t i = 0; fits && i < wires->ops.count; i++) {
        chosen->varies_in_latency |= each[i].op.latency != each[0].op.latency;
        if (wires->ops.at[i].kept)
            keep_op(wires, i, each[i], chosen);
    }
    free(each);
    if (fits)
        index_contract(&chosen->contract);
    return fits;
}

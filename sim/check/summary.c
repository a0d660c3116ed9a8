#include "check/summary.h"

#include <inttypes.h>
#include <string.h>

#include "contract/protocol.h"
#include "contract/tolerance.h"
#include "operation/names.h"
#include "software/software.h"
#include "stimulus/skip.h"

static void introduce_protocol(const user_design *design) {
    const design_contract *contract = &design->bound.contract;
    const bool is_always_ready = !contract->protocol->admits && !contract->has_in_ready;
    if (design->wires.asked->is_software)
        printf("%s", design->software->description.chars);
    else if (contract->protocol->description)
        printf("%s%s", contract->protocol->description,
               is_always_ready ? " and, lacking in_ready, one operation a clock" : "");
    else if (design->bound.varies_in_latency)
        printf("with a latency for each operation");
    else if (has_role(&design->wires, ROLE_CLK))
        printf("of latency %u", contract->ops[0].latency);
    else
        printf("combinational");
    if (contract->tag_bits)
        printf(", %u-bit tags", contract->tag_bits);
    printf("%s%s", contract->can_flush ? ", flush" : "", contract->can_freeze ? ", stall" : "");
}

static bool takes_every_mode(const wiring *wires) {
    for (size_t i = 0; i < wires->ops.count; i++)
        if (wires->ops.at[i].takes_every_mode)
            return true;
    return false;
}

static void note_widths(const user_design *design) {
    const wiring *wires = &design->wires;
    FOR_EACH_CONNECTION(one, wires) {
        const role part = bare_role_of(wires, one);
        const unsigned bits = is_operand_role(part) ? target_bits(wires, one) : 0;
        if (bits && wires->role_bits[part] && bits > wires->role_bits[part])
            notify_user("%s%s has %u bits, and the widest operand %s has %u. The bits above it are "
                        "unused inputs.",
                        wires->ports.at[one->port].name, one->select, bits, role_name(wires, part),
                        wires->role_bits[part]);
    }
    if (bits_given(wires, ROLE_ROUND) == 1 && takes_every_mode(wires))
        warn_user("the mode reaches the design through 1 bit, which cannot carry all five; name "
                  "the modes that it has after each operation");
}

/* Many operations get a line for each, with its modes side by side. */
void introduce_design(const user_design *design) {
    enum { MOST_LINES = 12 };
    const design_contract *contract = &design->bound.contract;
    printf("Checking %s, ", design->wires.asked->top);
    introduce_protocol(design);
    printf(", as:");
    for (size_t i = 0; i < contract->op_count; i++) {
        const uint32_t op = contract->ops[i].op;
        if (contract->op_count > MOST_LINES && i &&
            !strcmp(spell_without_round(op).chars,
                    spell_without_round(contract->ops[i - 1].op).chars))
            printf(" %s", round_names[operation_of(op)->spec.round]);
        else
            printf("\n  %s", spell_operation(op).chars);
    }
    printf("\n");
    note_widths(design);
}

/* Each gives what one operation leaves open, or nothing. */
typedef text open_matter(const user_design *design, const checked_operation *one);

static text words_if(bool is_open, const char *words) {
    text out = {0};
    text_add(&out, is_open ? words : "");
    return out;
}

static text open_flags(const user_design *design, const checked_operation *one) {
    bool has_port = has_role(&design->wires, ROLE_FLAGS);
    for (role part = ROLE_INEXACT; part <= ROLE_INVALID; part++)
        has_port |= has_role(&design->wires, part);
    text out = {0};
    if (!field_of_kind(&signature_of(one->op)->out, FIELD_FLAGS) && !has_port)
        return out;
    has_port |= design->wires.asked->is_software;
    if (!one->checked_flags || one->has_ulp)
        text_add(&out, has_port ? "flags" : "flags (no such port)");
    else
        add_flag_names(&out, FPM_STATUS_FLAGS & ~one->checked_flags);
    return out;
}

static text open_stall(const user_design *design, const checked_operation *one) {
    (void)design;
    return words_if(one->open_stall, "stall");
}

static text open_error(const user_design *design, const checked_operation *one) {
    (void)design;
    text out = {0};
    if (one->has_ulp && one->ulp)
        text_addf(&out, "errors of up to %" PRIu64 " ulp", one->ulp);
    else if (one->has_ulp)
        text_add(&out, "the sign of zero (--ulp 0)");
    return out;
}

static text open_classes(const user_design *design, const checked_operation *one) {
    (void)design;
    text out = words_if(one->skipped, "vectors with ");
    add_skipped_names(&out, one->skipped);
    return out;
}

static text open_upper_bits(const user_design *design, const checked_operation *one) {
    (void)design;
    return words_if(one->upper == UPPER_ANY && one->result_bits > result_bits_of(one->op),
                    "bits above the result (--upper any)");
}

static text open_unused(const user_design *design, const checked_operation *one) {
    return words_if(design->bound.holds_zeros[one - design->bound.ops],
                    "values on unused inputs (--unused zero)");
}

/* The excuses of contract/tolerance.h come second. */
static open_matter *const matters[] = {open_flags,   open_stall,      open_error,
                                       open_classes, open_upper_bits, open_unused};

static size_t matter_count(void) {
    return COUNT_OF(matters) + excuse_count();
}

static text left_open(const user_design *design, const checked_operation *one, size_t matter) {
    if (matter && matter <= excuse_count())
        return words_if(one->excuses >> (matter - 1) & 1, excuse_name(matter - 1));
    return matters[matter ? matter - excuse_count() : 0](design, one);
}

static void add_item(long_text *out, const char *item) {
    list_add(out, ", ", "%s", item);
}

/* Names the operations too, unless it is open for all. */
static void add_matter(const user_design *design, size_t matter, long_text *out) {
    const design_contract *contract = &design->bound.contract;
    bool is_told[MAX_DESIGN_OPS] = {0};
    for (size_t first = 0; first < contract->op_count; first++) {
        const text item =
            is_told[first] ? (text){0} : left_open(design, &contract->ops[first], matter);
        long_text names = {0};
        text last = {0};
        size_t count = 0;
        for (size_t i = first; item.length && i < contract->op_count; i++) {
            if (is_told[i] ||
                strcmp(left_open(design, &contract->ops[i], matter).chars, item.chars) != 0)
                continue;
            is_told[i] = true;
            count++;
            const text name = name_of_operation(contract->ops[i].op);
            if (strcmp(name.chars, last.chars) != 0)
                list_add(&names, " ", "%s", name.chars);
            last = name;
        }
        if (count)
            add_item(out, item.chars);
        if (count && count < contract->op_count)
            long_text_add(out, " for %s", names.chars);
        free_long_text(&names);
    }
}

static void add_unread_outputs(const wiring *wires, long_text *out) {
    long_text names = {0};
    unsigned count = 0;
    for (int port = 0; port < wires->ports.count; port++)
        if (!wires->ports.at[port].is_input && !is_read(wires, port)) {
            list_add(&names, " ", "%s", wires->ports.at[port].name);
            count++;
        }
    if (count)
        list_add(out, ", ", "%u output%s with no role: %s", count, count > 1 ? "s" : "",
                 names.chars);
    free_long_text(&names);
}

static void add_widened_operands(const wiring *wires, long_text *out) {
    FOR_EACH_CONNECTION(one, wires)
        FOR_EACH_ROLE(part, roles_of(wires), ROLE_OPERAND, ROLE_RESULT)
            if (is_operand_role(part) && is_widened(wires, one, part))
                list_add(out, ", ", "bits above %s in %s%s (its `drive` fills them with zeros)",
                         role_name(wires, part), wires->ports.at[one->port].name, one->select);
}

bool is_never_overtaken(const user_design *design) {
    return !design->bound.contract.protocol->reads_valid && design->bound.varies_in_latency;
}

/* What is open whatever the operation. */
static void add_design_matters(const user_design *design, long_text *out) {
    const wiring *wires = &design->wires;
    const design_contract *contract = &design->bound.contract;
    if (has_role(wires, ROLE_OUT_VALID) && !contract->protocol->reads_valid)
        add_item(out, "out_valid (no in_valid)");
    if (has_role(wires, ROLE_OUT_READY) && !contract->can_stall)
        add_item(out, "back-pressure (no in_ready)");
    if (wires->modes == FPM_RMM && takes_every_mode(wires))
        add_item(out, "rmm (the mode has 2 bits)");
    if (is_never_overtaken(design))
        add_item(out, "overtaking (no tags)");
    if (contract->can_freeze && (contract->can_reset || contract->can_flush))
        add_item(out,
                 contract->can_flush ? "reset or flush during a stall" : "reset during a stall");
    if (ever_ignores(wires->asked, IGNORE_DRIVERS))
        add_item(out, "drivers");
    if (ever_ignores(wires->asked, IGNORE_RACES))
        add_item(out, "races");
    if (ignores_synthesis(wires->asked))
        add_item(out, "the text that only synthesis sees");
    add_widened_operands(wires, out);
    add_unread_outputs(wires, out);
}

long_text describe_ignored(const user_design *design) {
    long_text out = {0};
    for (size_t i = 0; i < matter_count(); i++)
        add_matter(design, i, &out);
    add_design_matters(design, &out);
    return out;
}

long_text describe_ignored_for(const user_design *design, const checked_operation *one) {
    long_text out = {0};
    for (size_t i = 0; i < matter_count(); i++) {
        const text item = left_open(design, one, i);
        if (item.length)
            add_item(&out, item.chars);
    }
    add_design_matters(design, &out);
    return out;
}

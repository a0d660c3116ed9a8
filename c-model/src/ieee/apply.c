/* The way of every operation: read the operands, call the kind's function, box the result. */
#include "apply.h"

#include "extended.h"
#include "kinds.h"
#include "nan.h"

/* The ones that stand above a value of this format in `width` bits. */
static fpm_bits box_around(fpm_format format, unsigned width) {
    return bits_xor(bits_ones(width), bits_ones(fpm_format_bits(format)));
}

static void take_operand(operand *x, const job *j, unsigned index, fpm_bits bits) {
    const fpm_format format = fpm_operand_format(j->op, index);
    if (j->rules->box_bits) {
        const fpm_bits box = box_around(format, fpm_operand_bits(j->op, index));
        if (!bits_equal(bits_or(bits, box), bits)) {
            because(j, "An operand that is not NaN-boxed is read as the default NaN.");
            bits = fpm_default_nan_of(format, j->rules);
        }
    }
    fpmi_read_operand(x, format, j->rules, bits);
    if (x->oddity && has_trait(j->op, KIND_KEEPS_BITS)) { /* only its sign can change */
        x->bits = fpm_drop_integer_bit(format, bits);
        x->is = IS_NORMAL;
        x->is_unsupported = false;
        return;
    }
    fpmi_explain_oddity(j, x);
    if (x->is != IS_SUBNORMAL || !flushes_operands(j->op))
        return;
    because(j, flushes_by_modifier(j->op)
                   ? "With +daz, a subnormal operand is read as zero."
                   : "MaverickCrunch reads a subnormal operand as zero here (erratum 12a).");
    fpmi_read_operand(x, format, j->rules, fpmi_with_sign(format, x->number.negative, bits_of(0)));
}

/* A result is canonical, unless it is `a` with at most its sign changed. */
static fpm_bits with_integer_bit(const job *j, fpm_format format, fpm_bits value) {
    const bool stays_odd = j->a.oddity && has_trait(j->op, KIND_KEEPS_BITS);
    return bits_xor(fpm_insert_integer_bit(format, value),
                    bits_left(bits_of(stays_odd), format.fraction_bits));
}

fpm_answer fpmi_apply(const fpm_operation *op, const fpm_bits *operands, fpm_trace *trace) {
    const kind_entry *kind = fpmi_kind_entry(op->kind);
    const fpm_format to = fpm_result_format(op);
    const bool is_extended = fpm_has(to, FPM_HAS_INTEGER_BIT);
    job j = {.op = op, .rules = &op->rules, .to = fpm_implicit_format(to), .trace = trace};
    if (is_extended)
        j.unused_bits = to.fraction_bits + 1U - fpm_result_precision(op);
    operand *const slots[FPM_MAX_OPERANDS] = {&j.a, &j.b, &j.c};
    bool reserved = false, unsupported = false;
    for (unsigned i = 0; i < kind->row.operands && i < FPM_MAX_OPERANDS; i++) {
        take_operand(slots[i], &j, i, operands[i]);
        reserved |= is_reserved_operand(slots[i]);
        unsupported |= slots[i]->is_unsupported;
    }

    fpm_answer answer =
        unsupported && fpm_is_float(to)
            ? fpmi_invalid(&j, "Such an operand comes before any NaN, and leaves no payload.")
            : (fpm_is_integer(op->format) ? kind->on_integers : kind->on_floats)(&j);
    if (is_extended)
        answer.value = with_integer_bit(&j, to, answer.value);
    if (reserved && traps_on_reserved(op)) {
        because(&j, "An NS32081 traps on a NaN, an infinity or a subnormal; its handler answers.");
        answer.status |= FPM_STATUS_TRAP;
    }
    if (op->rules.box_bits && fpm_is_float(j.to))
        answer.value = bits_or(answer.value, box_around(to, fpm_result_bits(op)));
    return answer;
}

bool fpm_apply_traced(const fpm_operation *op, const fpm_bits *operands, fpm_answer *answer,
                      fpm_trace *trace) {
    if (fpm_fault_of(op))
        return false;
    if (trace)
        *trace = (fpm_trace){0};
    *answer = fpmi_apply(op, operands, trace);
    return true;
}

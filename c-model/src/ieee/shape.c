/* Whether an operation makes sense, and the formats and widths of its operands and result. */
#include "apply.h"
#include "kinds.h"

static bool is_absent(fpm_format format) {
    return fpm_same_format(format, (fpm_format){FPM_ENCODING_NONE, 0, 0});
}

static bool is_of_type(fpm_format format, fpm_type type) {
    return fpm_same_format(format, fpm_format_of(type));
}

/* The floats of the Am9511 and of C/80. */
static bool is_antique(fpm_format format) {
    return format.encoding == FPM_ENCODING_AM9511 || format.encoding == FPM_ENCODING_C80;
}

static const char *conversion_fault(fpm_format from, fpm_format to) {
    if (!fpm_format_exists(to))
        return "there is no such format to convert to";
    if (fpm_same_format(from, to))
        return "a conversion needs two different formats";
    if (fpm_is_integer(from) && fpm_is_integer(to))
        return "a conversion needs a float on one side";
    if (!is_antique(from) && !is_antique(to))
        return NULL;
    const bool one_is_am9511 = is_of_type(from, FPM_AM9511) || is_of_type(to, FPM_AM9511);
    const fpm_format other = is_of_type(from, FPM_AM9511) ? to : from;
    if (one_is_am9511 && (is_of_type(other, FPM_F32) || is_of_type(other, FPM_C80)))
        return NULL;
    return "am9511 converts only to and from f32 and c80, and c80 only to and from am9511";
}

static bool is_whole_number(fpm_format format) {
    return fpm_format_exists(format) && fpm_is_integer(format) && !fpm_point_of(format);
}

static const char *format_fault(const kind_entry *kind, const fpm_operation *op) {
    const fpm_format format = op->format;
    if (is_antique(format))
        return "am9511 and c80 floats can only be converted";
    if (fpm_point_of(format))
        return "fixed point can only be converted";
    if (op->kind == FPM_KIND_SHIFT && !is_of_type(format, FPM_I64))
        return "only an i64 can be shifted";
    if (!(fpm_is_integer(format) ? kind->on_integers : kind->on_floats))
        return fpm_is_integer(format) ? "the operation needs a float" : "it needs an integer";
    if (format.encoding == FPM_ENCODING_UNSIGNED && !(kind->traits & KIND_UNSIGNED))
        return "integer arithmetic is signed";
    if (op->kind == FPM_KIND_SWAP_NAN &&
        (!fpm_has(format, FPM_HAS_INFINITY) || format.fraction_bits == 1))
        return fpm_has(format, FPM_HAS_NAN) ? "the format has only one NaN"
                                            : "the format has no NaN";
    if (kind->row.selects == FPM_SELECTS_ESTIMATE &&
        (op->select == FPM_ESTIMATE_NONE || op->select > FPM_ESTIMATE_ARM))
        return "an estimate needs Arm's tables or RISC-V's";
    if (op->kind == FPM_KIND_MODULAR)
        return is_whole_number(op->to) ? NULL : "a modular conversion is to an integer";
    if (is_absent(op->to))
        return NULL;
    if (op->kind == FPM_KIND_SCALE_B)
        return is_whole_number(op->to) && op->to.encoding == FPM_ENCODING_SIGNED
                   ? NULL
                   : "the second operand of scaleB is a signed integer";
    if (!(kind->traits & KIND_MIXES))
        return "only a conversion, mul and mulAdd take a second format";
    if (!fpm_format_exists(op->to) || !fpm_format_holds(op->to, format))
        return "the second format must be a float that holds every value of the first";
    return NULL;
}

static bool limits_exist(fpm_invalid_integer limits) {
    return limits.nan <= FPM_LIMIT_BY_SIGN && limits.too_high <= FPM_LIMIT_MAX &&
           limits.too_low <= FPM_LIMIT_MAX;
}

bool fpmi_rules_exist(const fpm_rules *rules) {
    const unsigned box = rules->box_bits;
    return rules->flag_style <= FPM_POWERPC_FLAGS &&
           rules->negative_default_nan <= FPM_NAN_NEGATIVE_IF_INVALID &&
           rules->default_nan_only <= FPM_DN_SIGNED && rules->addend_nan_first <= FPM_NANS_CBA &&
           rules->negates_nans <= FPM_NEGATE_ALL && rules->flush_is_exact <= FPM_FLUSH_SILENT &&
           limits_exist(rules->to_signed) && limits_exist(rules->to_unsigned) &&
           rules->fused_nan <= FPM_FUSED_ADDEND && rules->first_nan_wins <= FPM_PICK_LARGER &&
           rules->unnormal <= FPM_UNNORMAL_IMPLIED &&
           rules->pseudo_denormal <= FPM_PSEUDO_DENORMAL_IMPLIED &&
           rules->precision <= FPM_PRECISION_24 && rules->min <= FPM_MIN_TERNARY &&
           rules->min_num <= FPM_MIN_TERNARY && (box == 0 || box == 32 || box == 64 || box == 128);
}

const char *fpm_fault_of(const fpm_operation *op) {
    const kind_entry *kind = fpmi_kind_entry(op->kind);
    if (!kind)
        return "there is no such kind of operation";
    if (!fpm_format_exists(op->format))
        return "there is no such format";
    if ((unsigned)op->round >= FPM_MODE_COUNT)
        return "there is no such rounding mode";
    if (op->select >= 16)
        return "there is no such predicate or condition";
    if (!fpmi_rules_exist(&op->rules))
        return "there are no such rules";
    return op->kind == FPM_KIND_CONVERT ? conversion_fault(op->format, op->to)
                                        : format_fault(kind, op);
}

bool fpm_only_reformats(const fpm_operation *op) {
    return op->kind == FPM_KIND_SWAP_NAN || is_antique(op->format) || is_antique(op->to);
}

bool fpm_rounds(const fpm_operation *op) {
    if (op->kind == FPM_KIND_CONVERT)
        return !fpm_only_reformats(op);
    return has_trait(op, KIND_ROUNDS) && fpm_is_float(op->format);
}

fpm_format fpm_result_format(const fpm_operation *op) {
    if (fpm_kind_row_at(op->kind)->gives != FPM_GIVES_NUMBER)
        return (fpm_format){FPM_ENCODING_NONE, 0, 0};
    return is_absent(op->to) || op->kind == FPM_KIND_SCALE_B ? op->format : op->to;
}

fpm_format fpm_operand_format(const fpm_operation *op, unsigned index) {
    if (index >= fpm_kind_row_at(op->kind)->operands)
        return (fpm_format){FPM_ENCODING_NONE, 0, 0};
    if ((op->kind == FPM_KIND_SHIFT || op->kind == FPM_KIND_SCALE_B) && index == 1)
        return is_absent(op->to) ? fpm_format_of(FPM_I32) : op->to;
    return index == 2 ? fpm_result_format(op) : op->format;
}

unsigned fpm_result_precision(const fpm_operation *op) {
    const fpm_format format = fpm_result_format(op);
    const fpm_family family = fpm_kind_row_at(op->kind)->family;
    const bool is_controlled = family >= FPM_FAMILY_SUM && family <= FPM_FAMILY_ROOT;
    if (op->rules.precision == FPM_PRECISION_64 || !fpm_has(format, FPM_HAS_INTEGER_BIT) ||
        !is_controlled)
        return format.fraction_bits + 1U;
    return op->rules.precision == FPM_PRECISION_53 ? 53 : 24;
}

static unsigned boxed_bits(const fpm_operation *op, fpm_format format) {
    const unsigned bits = fpm_format_bits(format), box = op->rules.box_bits;
    return box > bits && fpm_is_float(format) && !fpm_only_reformats(op) ? box : bits;
}

unsigned fpm_operand_bits(const fpm_operation *op, unsigned index) {
    return boxed_bits(op, fpm_operand_format(op, index));
}

unsigned fpm_result_bits(const fpm_operation *op) {
    const fpm_flag_style style = op->rules.flag_style;
    switch (fpm_kind_row_at(op->kind)->gives) {
    case FPM_GIVES_TRUTH:
        return 1;
    case FPM_GIVES_FLAGS:
        return style == FPM_X86_FLAGS || style == FPM_NS32K_FLAGS ? 3 : 4;
    case FPM_GIVES_CLASS:
        return 4;
    default:
        return boxed_bits(op, fpm_result_format(op));
    }
}

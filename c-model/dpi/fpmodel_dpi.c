/* The C side of fpmodel_dpi_pkg.sv. It also compiles as C++, as Verilator would have it. */
#include <stdlib.h>
#include <string.h>

#include <fpmodel/am9511.h>
#include <fpmodel/compare.h>
#include <fpmodel/convert.h>
#include <fpmodel/prepared.h>

#ifdef __cplusplus
extern "C" {
#endif

static bool find_profile(const char *name, unsigned *profile) {
    const fpm_profile_row *row;
    for (*profile = 0; (row = fpm_profile_row_at(*profile)); ++*profile)
        if (!strcmp(name, row->name) || (row->alias && !strcmp(name, row->alias)))
            return true;
    return false;
}

static bool find_kind(const char *name, fpm_kind *kind) {
    const fpm_kind_row *row;
    for (size_t i = 0; (row = fpm_kind_row_at(i)); i++) {
        *kind = (fpm_kind)i;
        if (!strcmp(name, *kind == FPM_KIND_PREDICATE ? "predicate" : row->name))
            return true;
    }
    return false;
}

/* DPI-C passes a bit vector as 32-bit words, from the lowest up. */
static fpm_bits from_words(const uint32_t *words) {
    const fpm_bits bits = {(uint64_t)words[1] << 32 | words[0],
                           (uint64_t)words[3] << 32 | words[2]};
    return bits;
}

static void to_words(fpm_bits bits, uint32_t *words) {
    words[0] = (uint32_t)bits.low;
    words[1] = (uint32_t)(bits.low >> 32);
    words[2] = (uint32_t)bits.high;
    words[3] = (uint32_t)(bits.high >> 32);
}

const char *fpm_dpi_apply(uint32_t *result, unsigned char *status, const char *profile,
                          const char *format, const char *kind, int round, const uint32_t *a,
                          const uint32_t *b, const uint32_t *c, const char *to, int modifiers,
                          int select, unsigned char signaling) {
    fpm_answer answer = {{0, 0}, UINT8_MAX};
    to_words(answer.value, result);
    *status = answer.status;

    fpm_operation op;
    unsigned row;
    if (!find_profile(profile, &row))
        return "there is no such profile";
    if (!find_kind(kind, &op.kind))
        return "there is no such kind of operation";
    if (round < 0 || round >= FPM_MODE_COUNT)
        return "there is no such rounding mode";
    if (modifiers < 0 || modifiers >= 2 * FPM_BOX128)
        return "there is no such modifier";
    op.format = fpm_format_named(format);
    op.to = fpm_format_named(to);
    if (*to && !fpm_format_exists(op.to))
        return "there is no such second format";
    op.round = (fpm_round)round;
    op.select = select == (uint8_t)select ? (uint8_t)select : UINT8_MAX;
    if (fpm_kind_row_at(op.kind)->selects == FPM_SELECTS_ESTIMATE && !select)
        op.select = (uint8_t)fpm_estimate_of(row);
    op.signaling = signaling != 0;
    op.rules = fpm_rules_of(row, (unsigned)modifiers);

    const fpm_bits operands[] = {from_words(a), from_words(b), from_words(c)};
    if (!fpm_apply(&op, operands, &answer))
        return fpm_fault_of(&op);
    to_words(answer.value, result);
    *status = answer.status;
    return "";
}

const char *fpm_dpi_call(uint32_t *result, unsigned char *status, const char *operation,
                         const uint32_t *a, const uint32_t *b, const uint32_t *c) {
    const fpm_bits operands[] = {from_words(a), from_words(b), from_words(c)};
    fpm_answer answer = {{0, 0}, UINT8_MAX};
    fpm_prepared prepared;
    const char *fault = fpm_prepare_named(&prepared, operation);
    if (!fault)
        answer = fpm_call_wide(&prepared, prepared.op.round, operands);
    to_words(answer.value, result);
    *status = answer.status;
    return fault ? fault : "";
}

static unsigned long long split_result(fpm_result result, unsigned char *status) {
    *status = (unsigned char)(result.flags | result.trap * FPM_STATUS_TRAP);
    return result.value;
}

unsigned long long fpm_dpi_compare(int profile, int kind, int type, int select,
                                   unsigned char signaling, unsigned long long a,
                                   unsigned long long b, unsigned char *status) {
    const fpm_compare_op op = {(fpm_profile)profile, (fpm_compare_kind)kind, (fpm_type)type,
                               (uint8_t)select, signaling != 0};
    return split_result(fpm_compare(op, a, b), status);
}

unsigned long long fpm_dpi_convert(int profile, int from, int to, int round, unsigned long long a,
                                   unsigned char *status) {
    const fpm_convert_op op = {(fpm_profile)profile, (fpm_type)from, (fpm_type)to,
                               (fpm_round)round};
    return split_result(fpm_convert(op, a), status);
}

void *fpm_dpi_am9511_new(unsigned char original_timing) {
    fpm_am9511 *apu = (fpm_am9511 *)malloc(sizeof *apu);
    if (apu)
        fpm_am9511_init(apu, original_timing ? FPM_AM9511_ORIGINAL : FPM_AM9511_FAST);
    return apu;
}

void fpm_dpi_am9511_free(void *apu) {
    free(apu);
}

void fpm_dpi_am9511_reset(void *apu) {
    fpm_am9511_reset((fpm_am9511 *)apu);
}

void fpm_dpi_am9511_write(void *apu, unsigned char command, unsigned char data) {
    fpm_am9511_write((fpm_am9511 *)apu, (fpm_am9511_port)command, data);
}

unsigned char fpm_dpi_am9511_read(void *apu, unsigned char command) {
    return fpm_am9511_read((fpm_am9511 *)apu, (fpm_am9511_port)command);
}

void fpm_dpi_am9511_advance(void *apu, unsigned long long clocks) {
    fpm_am9511_advance((fpm_am9511 *)apu, clocks);
}

#ifdef __cplusplus
}
#endif

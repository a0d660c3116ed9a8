#include "operation/operation.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/problem.h"

/* An entry never moves, so it can be read with no lock. Unused pages cost no memory. */
operation operation_table[MAX_OPERATIONS];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* over all below */
static uint32_t entered;
static uint32_t *slots; /* a hash table of indexes, plus one */
static size_t slot_count;

/* What tells one entry from another. */
typedef struct {
    operation_spec spec;
    uint16_t raw_unit_plus_one, raw_code;
} operation_key;

static operation_key key_of(const operation *entry) {
    return entry->raw
               ? (operation_key){.raw_unit_plus_one = entry->unit + 1, .raw_code = entry->code}
               : (operation_key){.spec = entry->spec};
}

static uint32_t *slot_of(operation_key key) {
    size_t hash = 0;
    for (size_t i = 0; i < sizeof key; i++)
        hash = hash * 131 + ((const uint8_t *)&key)[i];
    for (size_t at = hash * 0x9E3779B97F4A7C15 >> 32;; at++) {
        uint32_t *slot = &slots[at % slot_count];
        if (!*slot)
            return slot;
        const operation_key held = key_of(&operation_table[*slot - 1]);
        if (!memcmp(&held, &key, sizeof key))
            return slot;
    }
}

static void grow_slots(void) {
    free(slots);
    slot_count = slot_count ? 4 * slot_count : 1024;
    slots = allocate(slot_count * sizeof *slots);
    for (uint32_t op = 0; op < entered; op++)
        *slot_of(key_of(&operation_table[op])) = op + 1;
}

/* A `meaning` of NO_OPERATION stands for the entry itself. */
static uint32_t enter(operation entry) {
    pthread_mutex_lock(&lock);
    if (2 * (size_t)entered >= slot_count)
        grow_slots();
    uint32_t *slot = slot_of(key_of(&entry));
    if (!*slot && entered < MAX_OPERATIONS) {
        if (entry.meaning == NO_OPERATION)
            entry.meaning = entered;
        operation_table[entered] = entry;
        *slot = ++entered;
    }
    const uint32_t op = *slot ? *slot - 1 : NO_OPERATION;
    pthread_mutex_unlock(&lock);
    return op;
}

size_t operation_count(void) {
    pthread_mutex_lock(&lock);
    const size_t count = entered;
    pthread_mutex_unlock(&lock);
    return count;
}

static void find_unit(operation *entry) {
    entry->unit = UNIT_NONE;
    if (entry->spec.modifiers || entry->spec.profile >= FPM_PROFILE_COUNT)
        return;
    uint32_t code;
    for (unit which = 0; which < UNIT_COUNT; which++) {
        const unit_type *type = unit_types[which];
        if (type->encode && type->encode(&entry->model, entry->spec.profile, &code)) {
            entry->unit = which;
            entry->code = (uint16_t)code;
        }
    }
}

uint32_t enter_operation(operation_spec spec) {
    operation entry = {
        .spec = spec, .model = model_operation(spec), .meaning = NO_OPERATION, .has_name = true};
    if (spec.spelling) {
        spec.spelling = 0;
        entry.meaning = enter_operation(spec);
    }
    find_unit(&entry);
    entry.operands = fpm_kind_row_at(spec.kind)->operands;
    entry.result_bits = (uint8_t)fpm_result_bits(&entry.model);
    for (unsigned i = 0; i < entry.operands && i < FPM_MAX_OPERANDS; i++) {
        entry.operand_bits[i] = (uint8_t)fpm_operand_bits(&entry.model, i);
        entry.wide_operands |= entry.operand_bits[i] > 64;
    }
    return enter(entry);
}

uint32_t with_round(uint32_t op, fpm_round round) {
    operation_spec spec = operation_of(op)->spec;
    spec.round = round;
    return enter_operation(spec);
}

/* NO_OPERATION if no line but a raw one can spell the code. */
static uint32_t named_operation(unit which, uint32_t code) {
    fpm_profile profile;
    const fpm_operation fields = unit_types[which]->decode(code, &profile);
    const operation_spec spec = {.kind = fields.kind,
                                 .profile = profile,
                                 .round = fields.round,
                                 .select = fields.select,
                                 .signaling = fields.signaling,
                                 .format = fields.format,
                                 .to = fields.to};
    uint32_t again;
    const bool named =
        !refusal_of(spec) && unit_types[which]->encode(&fields, profile, &again) && again == code;
    return named ? enter_operation(spec) : NO_OPERATION;
}

static uint32_t enter_new_raw_operation(unit which, uint32_t code) {
    operation entry = {.meaning = named_operation(which, code),
                       .unit = which,
                       .code = (uint16_t)code,
                       .raw = true,
                       .operands = (uint8_t)unit_types[which]->operands,
                       .operand_bits = {64, 64},
                       .result_bits = 64};
    if (entry.meaning != NO_OPERATION) {
        entry.has_name = true;
        entry.spec = operation_of(entry.meaning)->spec;
        entry.model = operation_of(entry.meaning)->model;
    }
    return enter(entry);
}

/* The stimulus asks for these all the time, so each is kept by its code, plus one. */
uint32_t enter_raw_operation(unit which, uint32_t code) {
    static _Atomic uint32_t known[UNIT_COUNT][UINT16_MAX + 1];
    _Atomic uint32_t *kept = &known[which][(uint16_t)code];
    if (!*kept)
        *kept = enter_new_raw_operation(which, code) + 1;
    return *kept - 1;
}

uint32_t *list_unit_operations(unit which, size_t *count) {
    const uint32_t codes = 1U << unit_types[which]->code_bits;
    uint32_t *ops = allocate(codes * sizeof *ops);
    *count = 0;
    for (uint32_t code = 0; code < codes; code++) {
        const uint32_t op = named_operation(which, code);
        if (op != NO_OPERATION)
            ops[(*count)++] = op;
    }
    return ops;
}

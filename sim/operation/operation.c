#include "operation/operation.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/problem.h"
#include "support/suggest.h"

/* An entry never moves, so it can be read with no lock. Unused pages cost no memory. */
operation operation_table[MAX_OPERATIONS];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* over all below */
static uint32_t entered;
static uint32_t *slots; /* a hash table of indexes, plus one */
static size_t slot_count;

/* What tells one entry from another. */
typedef struct {
    operation_spec spec;
    uint32_t raw_unit_plus_one, raw_code, base;
    uint16_t lanes, special;
    const char *function;
} operation_key;

/* It is compared as bytes, padding and all. */
static void find_key(const operation *entry, operation_key *key) {
    memset(key, 0, sizeof *key);
    if (entry->raw) {
        key->raw_unit_plus_one = entry->unit + 1;
        key->raw_code = entry->code;
        return;
    }
    key->spec = entry->spec;
    key->base = entry->lanes || entry->special ? entry->base : 0;
    key->lanes = entry->lanes;
    key->special = entry->special;
    key->function = entry->function;
}

static uint32_t *slot_of(const operation *entry) {
    operation_key key, held;
    find_key(entry, &key);
    size_t hash = 0;
    for (size_t i = 0; i < sizeof key; i++)
        hash = hash * 131 + ((const uint8_t *)&key)[i];
    for (size_t at = hash * 0x9E3779B97F4A7C15 >> 32;; at++) {
        uint32_t *slot = &slots[at % slot_count];
        if (!*slot)
            return slot;
        find_key(&operation_table[*slot - 1], &held);
        if (!memcmp((const uint8_t *)&held, (const uint8_t *)&key, sizeof key))
            return slot;
    }
}

static void grow_slots(void) {
    free(slots);
    slot_count = slot_count ? 4 * slot_count : 1024;
    slots = allocate(slot_count * sizeof *slots);
    for (uint32_t op = 0; op < entered; op++)
        *slot_of(&operation_table[op]) = op + 1;
}

static void answer_by_unit(const void *context, fpm_round mode, size_t count, const fpm_column *in,
                           output_columns out) {
    const operation *entry = context;
    (void)mode;
    unit_types[entry->unit]->answer(entry->code, count, in[0].low,
                                    in[entry->signature->words - 1].low, out.low, out.status);
}

static const signature *unit_signature(unit which) {
    static const signature_field inputs[] = {{.name = "a", .kind = FIELD_BITS, .bits = 64},
                                             {.name = "b", .kind = FIELD_BITS, .bits = 64}};
    static const signature_field outputs[] = {{.name = "result", .kind = FIELD_BITS, .bits = 64},
                                              {.name = "flags", .kind = FIELD_FLAGS},
                                              {.name = "trap", .kind = FIELD_TRAP}};
    problem why;
    return enter_signature(inputs, unit_types[which]->operands, outputs, COUNT_OF(outputs), &why);
}

/* For an entry that is in its place, as its reference points into it. */
static void complete(operation *entry) {
    if (entry->signature) {
        if (!entry->reference.context)
            entry->reference.context = entry;
        return;
    }
    entry->base = NO_OPERATION;
    if (entry->raw) {
        entry->signature = unit_signature(entry->unit);
        entry->reference = (reference){answer_by_unit, entry};
    } else if (entry->spec.form != FORM_SCALAR) {
        entry->reference = make_array_operation(&entry->array, entry->spec);
        entry->signature = entry->array.shape;
    } else {
        entry->signature = model_signature(&entry->model);
        entry->reference = model_reference(&entry->model);
    }
}

/* A `meaning` of NO_OPERATION stands for the entry itself. */
static uint32_t enter(operation entry) {
    pthread_mutex_lock(&lock);
    if (2 * (size_t)entered >= slot_count)
        grow_slots();
    uint32_t *slot = slot_of(&entry);
    if (!*slot && entered < MAX_OPERATIONS) {
        if (entry.meaning == NO_OPERATION)
            entry.meaning = entered;
        operation_table[entered] = entry;
        complete(&operation_table[entered]);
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
    if (!entry->has_name || is_modified(entry->spec) || entry->spec.profile >= FPM_PROFILE_COUNT)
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
    operation entry = {.spec = spec,
                       .model = model_operation(spec),
                       .meaning = NO_OPERATION,
                       .has_name = spec.form == FORM_SCALAR};
    if (spec.spelling) {
        spec.spelling = 0;
        entry.meaning = enter_operation(spec);
    }
    find_unit(&entry);
    return enter(entry);
}

uint32_t enter_derived(operation made) {
    if (made.base != NO_OPERATION) {
        made.model = operation_of(made.base)->model;
        made.spec.round = operation_of(made.base)->spec.round;
    }
    made.meaning = NO_OPERATION;
    made.unit = UNIT_NONE;
    if (made.lanes && operation_of(made.base)->meaning != made.base) {
        operation plainest = made;
        plainest.base = operation_of(made.base)->meaning;
        made.meaning = enter_derived(plainest);
    }
    return enter(made);
}

uint32_t with_round(uint32_t op, fpm_round round) {
    operation entry = *operation_of(op);
    entry.spec.round = round;
    if (entry.base == NO_OPERATION && !entry.function)
        return enter_operation(entry.spec);
    if (entry.reference.context == operation_of(op))
        entry.reference.context = NULL;
    if (entry.base != NO_OPERATION && (entry.base = with_round(entry.base, round)) == NO_OPERATION)
        return NO_OPERATION;
    return enter_derived(entry);
}

static uint32_t functions[MAX_FUNCTIONS];
static size_t function_count;

uint32_t enter_function(const char *name, const signature *shape, reference answers,
                        uint32_t like) {
    if (function_count == MAX_FUNCTIONS || find_function(name) != NO_OPERATION)
        return NO_OPERATION;
    const uint32_t op = enter_derived((operation){.signature = shape,
                                                  .reference = answers,
                                                  .model.rules = fpm_rules_of(FPM_MIPS_2008, 0),
                                                  .base = like,
                                                  .function = name});
    if (op != NO_OPERATION)
        functions[function_count++] = op;
    return op;
}

uint32_t find_function(const char *name) {
    for (size_t i = 0; i < function_count; i++)
        if (!strcmp(operation_of(functions[i])->function, name))
            return functions[i];
    return NO_OPERATION;
}

uint32_t function_at(size_t number) {
    return number < function_count ? functions[number] : NO_OPERATION;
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
                       .raw = true};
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

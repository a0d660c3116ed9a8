/* A user's program that calls what program.c does not: every operation, its pins, and a saved chip.
 */
#include <inttypes.h>
#include <stdio.h>

#include <fpmodel/am9511.h>
#include <fpmodel/pipeline.h>
#include <fpmodel/trace.h>

enum { PROFILES = 8, KINDS = FPM_KIND_SHIFT + 1, FORMAT_ROWS = 14 };

static uint64_t digest, noise = 1;

static void note(uint64_t value) {
    digest = (digest ^ value) * 0x100000001B3 + (digest >> 32);
}

static void note_bits(fpm_bits bits) {
    note(bits.low);
    note(bits.high);
}

static void note_answer(fpm_answer answer) {
    note_bits(answer.value);
    note(answer.status);
}

static void show(const char *what) {
    printf("%s %016" PRIX64 "\n", what, digest);
    digest = 0;
}

static uint32_t draw(void) {
    noise = noise * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(noise >> 32);
}

static uint64_t draw_word(void) {
    const uint64_t high = draw();
    return high << 32 | draw();
}

static fpm_bits draw_bits(void) {
    const uint64_t low = draw_word();
    return (fpm_bits){low, draw_word()};
}

static void formats(void) {
    const fpm_rules rules = fpm_profile_row_at(FPM_X86)->rules;
    for (size_t i = 0; i < FORMAT_ROWS; i++) {
        const fpm_format format = fpm_format_named(fpm_format_row_at(i)->name);
        const fpm_bits bits = draw_bits();
        const fpm_fields fields = fpm_split(format, bits);
        fpm_number number;
        note(fpm_format_exists(format));
        note(fpm_format_bits(format));
        note((uint64_t)fpm_format_bias(format));
        note(fields.exponent);
        note_bits(fpm_join(format, fields));
        note_bits(fpm_largest(format));
        if (fpm_unpack(format, bits, &number))
            note_answer(fpm_pack(fpm_format_of(FPM_F64), &rules, FPM_RNE, number));
        if (fpm_is_float(format)) {
            note(fpm_format_holds(fpm_format_of(FPM_F32), format));
            note(fpm_classify(format, &rules, bits));
            note_bits(fpm_default_nan_of(format, &rules));
        }
        show(fpm_format_row_at(i)->name);
    }
}

static void apply(const fpm_operation *op) {
    fpm_bits operands[FPM_MAX_OPERANDS];
    fpm_column columns[FPM_MAX_OPERANDS];
    for (size_t i = 0; i < FPM_MAX_OPERANDS; i++) {
        operands[i] = draw_bits();
        columns[i] = (fpm_column){&operands[i].low, &operands[i].high};
    }
    fpm_answer plain = {0}, traced = {0}, batched = {0};
    fpm_trace trace = {0};
    note(fpm_apply(op, operands, &plain));
    note(fpm_apply_traced(op, operands, &traced, &trace));
    note(fpm_apply_batch(op, 1, columns, &batched.value.low, &batched.value.high, &batched.status));
    note_answer(plain);
    note_answer(traced);
    note_answer(batched);
    if (trace.rounded)
        note_bits(trace.rounding.kept);
    note(fpm_rounds(op));
    note(fpm_only_reformats(op));
    note(fpm_operand_bits(op, 0));
    note(fpm_result_bits(op));
    note(fpm_operand_format(op, 0).encoding);
    note(fpm_result_format(op).encoding);
}

/* Only operations that made sense are held, as a later release may give a meaning to others. */
static void kinds(void) {
    static const char *const floats[] = {"f16", "bf16", "f32", "f64", "f128", "e6m9"};
    for (unsigned kind = 0; kind < KINDS; kind++) {
        const bool is_shift = kind == FPM_KIND_SHIFT;
        const bool has_pins = kind == FPM_KIND_SWAP_NAN || kind == FPM_KIND_RESERVED;
        for (unsigned i = 0; i < 2400; i++) {
            fpm_operation op = {.kind = (fpm_kind)kind, .round = (fpm_round)(i / 6 % 5)};
            op.format = fpm_format_named(is_shift ? "i64" : has_pins ? "f32" : floats[i % 6]);
            if (kind == FPM_KIND_CONVERT)
                op.to = fpm_format_named(i / 6 % 2 ? "i32" : "e5m2");
            op.select = (uint8_t)(draw() % 14);
            op.rules = fpm_rules_of(i / 30 % PROFILES, 1U << draw() % 12 & 0x1FF);
            if (fpm_fault_of(&op))
                puts(fpm_fault_of(&op));
            else
                apply(&op);
        }
        note(fpm_kind_row_at(kind)->operands);
        note(fpm_kind_row_at(kind)->gives);
        note(fpm_kind_row_at(kind)->family);
        show(fpm_kind_row_at(kind)->name);
    }
}

static void arithmetic_unit(void) {
    fpm_pipeline pipeline = {0};
    for (unsigned code = 0; code < 8 * 8 * 4 * 8; code++) {
        const fpm_arithmetic_op op = {(fpm_profile)(code % 8), (fpm_arithmetic_kind)(code / 8 % 8),
                                      (fpm_type)(code / 64 % 4), (fpm_round)(code / 256)};
        const fpm_bits pair = draw_bits();
        const fpm_handshake pins = {.reset = !code, .in_valid = true, .out_ready = draw() % 4};
        const fpm_pipeline_outputs out =
            fpm_arithmetic_tick(&pipeline, pins, op, pair.low, pair.high);
        fpm_answer batched = {0};
        fpm_operation meant;
        fpm_arithmetic_batch(op, 1, &pair.low, &pair.high, &batched.value.low, &batched.status);
        note_answer(batched);
        note(fpm_arithmetic(op, pair.low, pair.high).value);
        note(fpm_arithmetic_operation(op, &meant) ? meant.kind : 0);
        note(out.out_valid ? out.result.value : 0);
    }
    show("arithmetic unit");
}

/* The bytes that are printed are the stored format, so what is loaded is what the release saved. */
static void saved_chip(void) {
    fpm_am9511 apu, loaded;
    uint8_t bytes[FPM_AM9511_SAVED_BYTES];
    fpm_am9511_init(&apu, FPM_AM9511_ORIGINAL);
    fpm_am9511_write(&apu, FPM_AM9511_COMMAND_PORT, FPM_AM9511_PUPI | FPM_AM9511_SERVICE_REQUEST);
    fpm_am9511_write(&apu, FPM_AM9511_COMMAND_PORT, FPM_AM9511_SQRT);
    fpm_am9511_advance(&apu, 100);
    fpm_am9511_save(&apu, bytes);
    for (size_t i = 0; i < sizeof bytes; i++)
        printf("%02X", bytes[i]);
    printf(" loads with %d,", fpm_am9511_load(&loaded, bytes, sizeof bytes));
    printf(" %u clocks to go,", (unsigned)fpm_am9511_clocks_until_idle(&loaded));
    printf(" and %02X on top\n", fpm_am9511_read(&loaded, FPM_AM9511_DATA_PORT));
}

int main(void) {
    formats();
    kinds();
    arithmetic_unit();
    saved_chip();
}

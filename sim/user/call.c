#include "user/call.h"

#include <string.h>
#include <sys/mman.h>

/* An element of one bit takes a word. The mode takes one more, and a zero follows. */
enum { MAX_C_WORDS = MAX_INPUTS * MAX_ELEMENTS * 2 + 2 };

/* `out` ends where its room does, and as much again after that cannot be touched. The words before
 * it must keep a pattern. */
enum { ROOM_WORDS = 2 * MAX_SIGNATURE_BITS, FENCE_WORDS = 64 };
static const uint64_t fence = 0x5AA5C33C96690F00;

static uint64_t c_inputs[MAX_C_WORDS], *end_of_room;

const char reaches_past_out[] = "reaches past the last word of `out`";

bool is_past_out(const siginfo_t *about) {
    return about->si_signo == SIGSEGV && end_of_room &&
           (uintptr_t)about->si_addr - (uintptr_t)end_of_room < ROOM_WORDS * sizeof *end_of_room;
}

static void make_room(void) {
    const size_t room = ROOM_WORDS * sizeof *end_of_room;
    char *pages = mmap(NULL, 2 * room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require_memory(pages == MAP_FAILED || mprotect(pages, room, PROT_READ | PROT_WRITE) ? NULL
                                                                                        : pages);
    end_of_room = (uint64_t *)(pages + room);
}

typedef struct {
    const user_call *how;
    fpm_round mode;
    const fpm_column *in;
    output_columns out;
    volatile size_t *at;
    text *deed;
    uint64_t *c_outputs;
} calling;

static void write_inputs(const calling *work, const wide *words) {
    const field_list *inputs = &work->how->shape->in;
    uint64_t *in = c_inputs;
    for (int i = 0; i <= inputs->values; i++) {
        if (i == work->how->places.mode)
            *in++ = work->mode;
        for (unsigned element = 0; i < inputs->values && element < inputs->at[i].count; element++) {
            const wide value = element_of(words, &inputs->at[i], element);
            *in++ = (uint64_t)value;
            if (inputs->at[i].bits > 64)
                *in++ = high_half(value);
        }
    }
    *in = 0;
}

static bool refuse_output(const signature_field *output, unsigned element, wide value, text *deed) {
    text_addf(deed, "sets bits outside the %u of %s", output->bits, output->name);
    if (output->count > 1)
        text_addf(deed, "[%u]", element);
    text_add(deed, ": it gives");
    text_add_hex(deed, value, output->bits > 64 ? 32 : 16);
    return false;
}

static bool read_outputs(const calling *work, size_t index) {
    static const signature_field five_flags = {.name = "flags", .bits = 5, .count = 1};
    const user_call *how = work->how;
    const field_list *outputs = &how->shape->out;
    const uint64_t *out = work->c_outputs;
    uint64_t flags = 0;
    wide words[MAX_OUTPUT_WORDS];
    memset(words, 0, output_words(how->shape) * sizeof *words);
    for (int i = 0; i <= outputs->values; i++) {
        if (i == how->places.flags)
            flags = *out++;
        for (unsigned element = 0; i < outputs->values && element < outputs->at[i].count;
             element++) {
            const signature_field *output = &outputs->at[i];
            wide value = *out++;
            if (output->bits > 64)
                value |= (wide)*out++ << 64;
            if (how->gives_upper_bits)
                words[0] = value;
            else if (value & ~low_ones(output->bits))
                return refuse_output(output, element, value, work->deed);
            else
                set_element(words, output, element, value);
        }
    }
    put_outputs(how->shape, work->out, index, words);
    work->out.status[index] = how->drops_flags ? 0 : (uint8_t)flags;
    const signature_field *named = field_of_kind(outputs, FIELD_FLAGS);
    return flags <= FPM_STATUS_FLAGS || how->drops_flags ||
           refuse_output(named ? named : &five_flags, 0, flags, work->deed);
}

static bool call_on_fields(const calling *work, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        wide words[MAX_INPUT_WORDS];
        *work->at = i;
        inputs_at(work->how->shape, work->in, i, words);
        write_inputs(work, words);
        memset(work->c_outputs, 0, (size_t)(end_of_room - work->c_outputs) * sizeof *end_of_room);
        work->how->function(c_inputs, work->c_outputs);
        if (!read_outputs(work, i))
            return false;
    }
    return true;
}

/* Each input, the result and the flags are a word, as they are in the columns. */
static bool is_word_for_word(const user_call *how) {
    const signature *shape = how->shape;
    FOR_EACH_VALUE(input, &shape->in)
        if (input->count > 1 || input->bits > 64)
            return false;
    return has_one_result(shape) && shape->out.bits <= 64 && how->places.flags == 1 &&
           how->places.mode == shape->in.values;
}

/* A sweep spends its time here. `operands` is a constant where it matters. */
static inline __attribute__((always_inline)) bool call_on_words(const calling *work, size_t first,
                                                                size_t end, unsigned operands) {
    const calling own = *work;
    user_function *function = own.how->function;
    const uint64_t above =
        own.how->gives_upper_bits ? 0 : ~(uint64_t)low_ones(own.how->shape->out.bits);
    uint64_t *out = own.c_outputs;
    for (size_t i = first; i < end; i++) {
        *own.at = i;
        for (unsigned operand = 0; operand < operands; operand++)
            c_inputs[operand] = own.in[operand].low[i];
        c_inputs[operands] = own.mode;
        out[0] = out[1] = 0;
        function(c_inputs, out);
        const uint64_t value = out[0], flags = out[1];
        own.out.low[i] = value;
        own.out.status[i] = (uint8_t)flags;
        if ((value & above || flags > FPM_STATUS_FLAGS) && !read_outputs(work, i))
            return false;
    }
    return true;
}

static bool call_on_range(const calling *work, size_t first, size_t end) {
    const unsigned operands = work->how->shape->in.values;
    uint64_t *before = work->c_outputs - FENCE_WORDS, changed = 0;
    for (size_t i = 0; i < FENCE_WORDS; i++)
        before[i] = fence;
    if (!(!is_word_for_word(work->how) ? call_on_fields(work, first, end)
          : operands == 1              ? call_on_words(work, first, end, 1)
                                       : call_on_words(work, first, end, operands)))
        return false;
    for (size_t i = 0; i < FENCE_WORDS; i++)
        changed |= before[i] ^ fence;
    if (!changed)
        return true;
    for (size_t i = first; end - first > 1 && i < end; i++)
        if (!call_on_range(work, i, i + 1))
            return false;
    text_addf(work->deed, "writes before the first word of `out`%s",
              end - first > 1 ? " in this call or an earlier one" : "");
    return false;
}

bool call_on_columns(const user_call *how, fpm_round mode, size_t count, const fpm_column *in,
                     output_columns out, volatile size_t *at, text *deed) {
    size_t words = how->places.flags != NO_PLACE;
    FOR_EACH_VALUE(output, &how->shape->out)
        words += (size_t)output->count * (output->bits > 64 ? 2 : 1);
    if (!end_of_room)
        make_room();
    return call_on_range(&(calling){how, mode, in, out, at, deed, end_of_room - words}, 0, count);
}

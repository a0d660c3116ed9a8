#include "board/identity.h"

#include <sha2.h>
#include <stdlib.h>

#include "contract/protocol.h"
#include "lockstep/clocks.h"
#include "operation/names.h"

static unsigned bytes_to_hold(wide bits) {
    unsigned bytes = 0;
    for (; bits; bits >>= 8)
        bytes++;
    return bytes;
}

bench_shape shape_of_bench(const design_contract *contract) {
    enum { FEW_ELEMENTS = 2 };
    bench_shape shape = {.operands = contract->fields->in.values, .levels = FEW_ELEMENTS};
    for (unsigned i = 0; i < shape.operands; i++) {
        const signature_field *words = &contract->fields->in.at[i];
        shape.bytes_of[i] = !i;
        FOR_EACH(const checked_operation, one, contract->ops, contract->op_count)
            for (unsigned k = 0, word = first_word(words); k < words->count; k++, word++) {
                const unsigned used =
                    bytes_to_hold(own_pin_bits(contract, one->op, word) | one->open_bits[word]);
                if (used && k * sizeof(wide) + used > shape.bytes_of[i])
                    shape.bytes_of[i] = k * sizeof(wide) + used;
            }
        shape.bytes += shape.bytes_of[i];
    }
    FOR_EACH(const checked_operation, one, contract->ops, contract->op_count) {
        unsigned elements = 0;
        FOR_EACH_VALUE(input, &signature_of(one->op)->in)
            elements += input->count;
        shape.levels = elements > FEW_ELEMENTS ? MAX_LEVELS : shape.levels;
    }
    return shape;
}

text harness_parameters(const design_contract *contract) {
    text list = {0};
    if (contract->protocol->parameter)
        text_addf(&list, ".%s(1), ", contract->protocol->parameter);
    text_addf(&list,
              ".OPS(%zu), .TAG_BITS(%u), .POWER_ON_CLOCKS(%u), .RESET_CLOCKS(%u), .RESET_WAIT(%u), "
              ".HAS_IN_VALID(%d), .CAN_STALL(%d), .CAN_FLUSH(%d), .CAN_FREEZE(%d), ",
              contract->op_count, contract->tag_bits, power_on_clocks(contract),
              contract->reset_clocks, contract->reset_wait, contract->has_in_valid,
              contract->can_stall, contract->can_flush, contract->can_freeze);
    return list;
}

static void add_chars(SHA2_CTX *sum, const char *chars, size_t length) {
    SHA256Update(sum, (const uint8_t *)chars, length);
    SHA256Update(sum, (const uint8_t *)"\n", 1);
}

/* The wrapper in that text is for the operations of this run alone, and Verilator adds a package
 * that differs between its versions. */
static void add_sources(SHA2_CTX *sum, const char *preprocessed) {
    char *code = read_whole(preprocessed), *rest = code;
    bool is_left_out = false;
    for (const char *line; (line = strsep(&rest, "\n")) != NULL;)
        if (!strncmp(line, "`line ", strlen("`line ")))
            is_left_out = strstr(line, WRAPPER_NAME "\"") || strstr(line, "/verilated_std");
        else if (!is_left_out && line[strspn(line, " \t\r")])
            add_chars(sum, line, strlen(line));
    free(code);
}

/* Its comments name the binding's path. */
static void add_wrapper(SHA2_CTX *sum, const char *line) {
    for (const char *end; *line; line = end + (*end != '\0')) {
        end = strchrnul(line, '\n');
        const char *comment =
            memmem(line, (size_t)(end - line), "  // from ", strlen("  // from "));
        add_chars(sum, line, (size_t)((comment ? comment : end) - line));
    }
}

uint64_t identify_design(const design_build *build, const char *preprocessed, const wrapper *made,
                         const design_contract *contract) {
    SHA2_CTX sum;
    SHA256Init(&sum);
    add_sources(&sum, preprocessed);
    FOR_EACH(char *const, path, build->files_read.words, build->files_read.count) {
        char *contents = has_word(&build->sources, *path) ? NULL : read_whole(*path);
        if (contents)
            add_chars(&sum, contents, strlen(contents));
        free(contents);
    }
    add_wrapper(&sum, made->text);
    text said = harness_parameters(contract);
    add_chars(&sum, said.chars, said.length);
    FOR_EACH(const checked_operation, one, contract->ops, contract->op_count) {
        said = spell_operation(one->op);
        text_addf(&said, " %u %d", contract->protocol->reads_valid ? 0 : one->latency, one->upper);
        for (unsigned word = 0; word < contract->fields->words; word++)
            text_addf(&said, " %x%x", bytes_to_hold(own_pin_bits(contract, one->op, word)),
                      bytes_to_hold(one->open_bits[word]));
        add_chars(&sum, said.chars, said.length);
    }
    uint8_t bytes[SHA256_DIGEST_LENGTH];
    uint64_t identity = 0;
    SHA256Final(bytes, &sum);
    for (size_t i = 0; i < sizeof identity; i++)
        identity = identity << 8 | bytes[i];
    return identity;
}

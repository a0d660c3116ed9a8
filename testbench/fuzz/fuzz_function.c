#include "fuzz.h"

#include "user/declaration.h"
#include "vector/fields.h"

/* Each field of what is accepted is within the limits, and reads back as it is printed. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    forget_problems();
    char *chars = strndup((const char *)data, size);
    declaration declared;
    problem why = {0};
    const bool parsed = parse_declaration(chars, (dialect){0}, &declared, &why);
    free(chars);
    assert_explained(parsed, &why);
    if (!parsed)
        return 0;
    const signature *shape = declared.shape;
    assert(shape->in.bits + shape->out.bits <= MAX_SIGNATURE_BITS);
    const uint32_t any = enter_operation((operation_spec){
        .kind = FPM_KIND_NEG, .profile = FPM_RISCV, .format = fpm_format_of(FPM_F32)});
    wide words[MAX_INPUT_WORDS] = {0}, again[MAX_INPUT_WORDS] = {0};
    FOR_EACH_VALUE(input, &shape->in) {
        assert(input->count <= MAX_ELEMENTS);
        for (unsigned i = 0; i < input->count; i++)
            set_element(words, input, i, ~(wide)0 / 255 * data[i % size]);
        line_text word = start_line("");
        add_field_word(&word, input, words);
        assert(parse_field(word.chars, any, input, again, &why));
    }
    assert(!memcmp(words, again, sizeof words));
    return 0;
}

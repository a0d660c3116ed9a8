#include "fuzz.h"

#include "operation/names.h"
#include "vector/testfloat.h"

/* The first two bytes pick the operation. A line that is read is written so as to read the same. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    forget_problems();
    static word_vector names;
    for (size_t i = 0, listed = names.count; !listed && fpm_format_row_at(i); i++)
        list_operation_names(&names, fpm_format_row_at(i)->format);
    if (size < 2 || !names.count)
        return 0;
    text head = {0};
    text_addf(&head, "maverick %s", names.words[(data[0] << 8 | data[1]) % names.count]);
    dialect words = {.testfloat = true, .testfloat_exact = size % 2};
    if (!parse_operation(head.chars, words, &words.testfloat_op, &(problem){0}))
        return 0;
    char *chars = strndup((const char *)data + 2, size - 2);
    vector_line line, again;
    problem why = {0};
    const bool parsed = parse_testfloat_line(chars, words, &line, &why);
    free(chars);
    assert_explained(parsed, &why);
    if (!parsed || line.blank)
        return 0;
    const line_text printed = print_testfloat_line(&line.step, &line.expected.wanted, true);
    assert(parse_testfloat_line(printed.chars, words, &again, &why));
    assert_same_step(line.step, again.step);
    assert(line.expected.wanted.value == again.expected.wanted.value);
    return 0;
}

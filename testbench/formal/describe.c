/* Tells the Python in this folder what only fpcosim's tables know, as one JSON object a line.
 *
 *     describe PIPELINE           each operation of that unit that has a name, with its pin code
 *     describe FILE...            each vector, with its answer: the file's, or else the model's
 */
#include <stdlib.h>
#include <string.h>

#include "operation/as_json.h"
#include "operation/model.h"
#include "operation/names.h"
#include "support/reader.h"
#include "vector/parse.h"
#include "vector/print.h"

static void print_json(json_t *object) {
    json_dumpf(object, stdout, 0);
    putchar('\n');
    json_decref(object);
}

static void describe_unit(unit which) {
    size_t count;
    uint32_t *ops = list_unit_operations(which, &count);
    for (size_t i = 0; i < count; i++)
        print_json(json_pack("{ss ss si so}", "words", spell_operation(ops[i]).chars, "name",
                             name_of_operation(ops[i]).chars, "code", operation_of(ops[i])->code,
                             "model", operation_as_json(ops[i])));
    free(ops);
}

static json_t *as_hex(wide value) {
    text digits = {0};
    text_add_hex(&digits, value, 32);
    return json_string(digits.chars);
}

/* An operation is described with its first vector, and is known by its index from then on. */
static void describe_vector(const vector_line *line) {
    static bool is_described[MAX_OPERATIONS];
    const step given = line->step;
    const answer right = expected_answer(given.op, line->expected, model_answer(given));
    print_json(json_pack(
        "{ss si so* s[ooo] so si}", "line", print_line(given, right).chars, "op", given.op, "model",
        is_described[given.op] ? NULL : operation_as_json(given.op), "operands",
        as_hex(given.operand[0]), as_hex(given.operand[1]), as_hex(given.operand[2]), "value",
        as_hex(right.value), "flags", right.status & FPM_STATUS_FLAGS));
    is_described[given.op] = true;
}

static void describe_file(const char *path, problem *why) {
    reader *input = reader_open(path, why);
    if (!input)
        return;
    vector_line line;
    for (char *chars; (chars = reader_next(input, why)) &&
                      parse_line(chars, (dialect){.mips = FPM_MIPS_2008}, &line, why);)
        if (!line.blank && is_vector(line.step.op) && !operation_of(line.step.op)->raw)
            describe_vector(&line);
    reader_close(input);
}

int main(int argc, char **argv) {
    problem why = {0};
    for (int i = 1; i < argc && !why.status; i++) {
        unit which = 0;
        while (which < UNIT_COUNT && strcmp(argv[i], unit_name(which)) != 0)
            which++;
        if (which < UNIT_COUNT && which != UNIT_APU)
            describe_unit(which);
        else
            describe_file(argv[i], &why);
    }
    return why.status ? problem_report(&why) : 0;
}

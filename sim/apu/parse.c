#include "apu/parse.h"

#include <fnmatch.h>

#include "operation/value.h"
#include "support/suggest.h"

bool parse_apu_command(const char *word, uint8_t *opcode, problem *why) {
    uint64_t code;
    if (bare_hex_digits(word, &(wide){0}) == 2 || (word[0] == '0' && (word[1] | ' ') == 'x')) {
        const bool parsed = parse_hex(word, "an opcode", 2, &code, why);
        *opcode = (uint8_t)code;
        return parsed;
    }
    const char *mnemonics[FPM_AM9511_COMMAND_COUNT];
    for (size_t i = 0; i < COUNT_OF(mnemonics); i++)
        mnemonics[i] = fpm_am9511_commands[i].mnemonic;
    const int index = require_name(why, "APU command", word, mnemonics, COUNT_OF(mnemonics));
    if (index >= 0)
        *opcode = fpm_am9511_commands[index].opcode;
    return index >= 0;
}

static bool add_operand(const char *word, step *line, problem *why) {
    wide bits;
    const size_t digits = bare_hex_digits(word, &bits);
    const fpm_am9511_format format = digits == 4   ? FPM_AM9511_INT16
                                     : digits == 8 ? FPM_AM9511_INT32
                                                   : apu_operand_format(apu_opcode(line->op));
    if (digits == 4 && apu_format_bytes(apu_operand_format(apu_opcode(line->op))) == 4 &&
        !fnmatch("[1-9]*([0-9])?([eE]+([0-9]))", word, FNM_EXTMATCH))
        warn_of_bit_pattern(word);
    else if (!parse_value(word, apu_value_type(format), &bits, why))
        return false;
    if (apu_push_length(line->op) + apu_format_bytes(format) > APU_PUSH_LIMIT)
        return bad_input(why,
                         "these operands are more than the stack's %d bytes; push the first "
                         "ones with 'bus write data'",
                         APU_PUSH_LIMIT);
    apu_add_operand(line, (uint32_t)bits, apu_format_bytes(format));
    return true;
}

bool parse_apu_line(word_list *words, step *line, expectation *expected, problem *why) {
    uint8_t opcode;
    const char *command = take_word(words, "a command", why);
    if (!command || !parse_apu_command(command, &opcode, why))
        return false;
    line->op = op_of(STEP_APU) | opcode;
    for (; peek_word(words); words->next++)
        if (!add_operand(peek_word(words), line, why))
            return false;

    const char *fields[2];
    wide value = 0;
    uint64_t status = 0;
    if (!take_expected(words, 2, "RESULT STATUS", fields, why) ||
        (fields[0] &&
         !parse_value(fields[0], apu_value_type(apu_result_format(opcode)), &value, why)) ||
        (fields[1] && !parse_hex(fields[1], "STATUS", 2, &status, why)))
        return false;
    *expected = (expectation){fields[0], fields[1], 0, answer_of(value, (uint8_t)status)};
    return true;
}

static bool parse_write(word_list *words, step *line, problem *why) {
    static const char *const ports[] = {"data", "command"};
    const int port = take_name(words, "port", ports, COUNT_OF(ports), why);
    const char *byte = port < 0 ? NULL : take_word(words, "BYTE", why);
    line->op = op_of(port ? STEP_BUS_WRITE_COMMAND : STEP_BUS_WRITE_DATA);
    return byte && parse_bits(byte, "BYTE", 8, line->operand, why) && take_end(words, why);
}

static bool parse_read(word_list *words, step *line, expectation *expected, problem *why) {
    static const char *const ports[] = {"data", "status"};
    const int port = take_name(words, "port", ports, COUNT_OF(ports), why);
    const char *fields[2];
    if (port < 0 || !take_expected(words, 1, "BYTE", fields, why))
        return false;
    line->op = op_of(port ? STEP_BUS_READ_STATUS : STEP_BUS_READ_DATA);
    expected->has_value = fields[0];
    return !fields[0] || parse_bits(fields[0], "BYTE", 8, &expected->wanted.value, why);
}

static bool parse_pins(word_list *words, step *line, expectation *expected, problem *why) {
    const char *fields[2];
    uint64_t level[2] = {0};
    if (!take_expected(words, 2, "END SVREQ", fields, why))
        return false;
    for (size_t i = 0; i < 2; i++)
        if (fields[i] && !parse_count(fields[i], i ? "SVREQ" : "END", 0, 1, &level[i], why))
            return false;
    line->op = op_of(STEP_BUS_PINS);
    *expected = (expectation){fields[0], fields[1], 0, answer_of(level[0], (uint8_t)level[1])};
    return true;
}

static bool parse_wait(word_list *words, step *line, problem *why) {
    const char *clocks = take_word(words, "CLOCKS", why);
    uint64_t count;
    if (!clocks || !parse_count(clocks, "CLOCKS", 0, MAX_WAIT_CLOCKS, &count, why))
        return false;
    *line = step_of(STEP_BUS_WAIT, count);
    return take_end(words, why);
}

bool parse_bus_line(word_list *words, step *line, expectation *expected, problem *why) {
    enum { WRITE, READ, PINS, WAIT, EACK };
    static const char *const actions[] = {"write", "read",  "pins", "wait",
                                          "eack",  "svack", "reset"};
    const int action = take_name(words, "bus action", actions, COUNT_OF(actions), why);
    switch (action) {
    case -1:
        return false;
    case WRITE:
        return parse_write(words, line, why);
    case READ:
        return parse_read(words, line, expected, why);
    case PINS:
        return parse_pins(words, line, expected, why);
    case WAIT:
        return parse_wait(words, line, why);
    default:
        line->op = op_of(STEP_BUS_EACK + action - EACK);
        return take_end(words, why);
    }
}

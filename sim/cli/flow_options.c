#include "cli/flow_options.h"

#include <string.h>

#define PASSES_ON(name)                                                                            \
    static bool take_##name(void *context, const char *word, problem *why) {                       \
        (void)why;                                                                                 \
        add_word(context, "--" #name "=%s", word);                                                 \
        return true;                                                                               \
    }
PASSES_ON(board)
PASSES_ON(output)
PASSES_ON(clock)
PASSES_ON(baud)
PASSES_ON(chip)
PASSES_ON(seed)
PASSES_ON(simulation)
PASSES_ON(to)
PASSES_ON(cable)

const option_entry bitstream_options[] = {
    {"board", 0, "NAME",
     "colorlight-i5, hx8k, icebreaker, tangnano20k,\ntangnano9k or ulx3s; or a board's folder, as "
     "./mine",
     take_board},
    {"output", 'o', "FILE", "The bitstream to write", take_output},
    {"clock", 0, "MHZ",
     "The nearest clock at or below this; or auto (the\ndefault), for what the design can meet",
     take_clock},
    {"baud", 0, "RATE", "The serial rate, if not the fastest that suits", take_baud},
    {"chip", 0, "SIZE", "12k, 25k or 45k, for a ULX3S that is not the 85F", take_chip},
    {"seed", 0, "N", "Another placement", take_seed},
    {"simulation", 0, "FILE",
     "Also write the board as Verilog, for a virtual one:\nan iCE40's bitstream unpacked, or else "
     "the netlist",
     take_simulation},
    {0},
};

const option_entry flash_options[] = {
    {"board", 0, "NAME", "The board, or its folder, if the file does not say", take_board},
    {"to", 0, "MEMORY",
     "sram, or flash to keep it. The default is sram, on\na board that can load it", take_to},
    {"cable", 0, "NAME",
     "Another programming cable, from the list of\n`openFPGALoader --list-cables`", take_cable},
    {0},
};

bool has_flow_option(const word_vector *words, const char *name) {
    for (size_t i = 0; i < words->count; i++)
        if (!strncmp(words->words[i], name, strlen(name)))
            return true;
    return false;
}

int run_flow(const design_build *build, const char *module, const word_vector *words,
             const char *last, problem *why) {
    word_vector command = python_command(build, module);
    for (size_t i = 0; i < words->count; i++)
        add_word(&command, "%s", words->words[i]);
    add_word(&command, "%s", last);
    const int status = run_tool(&command, NULL, why);
    free_words(&command);
    return status < 0 ? why->status : status == EXIT_MISMATCH ? EXIT_TOOL_FAILED : status;
}

#include "cli/commands.h"
#include "cli/flow_options.h"

static const usage about = {
    .name = "fpcosim flash",
    .operands = "FILE",
    .description =
        "Loads a bitstream with openFPGALoader. One that fpcosim made says which board it\n"
        "is for, and is refused for any other.",
    .examples = "  fpcosim flash fpu.bit\n"
                "  fpcosim flash fpu.bit --board ulx3s --to flash --cable ft232",
};

int flash_main(const char *program, int argc, char **argv) {
    (void)program;
    word_vector words = {0};
    design_build build = {0};
    const option_group groups[] = {{flash_options, &words}, {0}};
    operand_list files;
    problem why = {0};
    int status = 0;
    if (parse_arguments(argc, argv, &about, groups, &files, &why) &&
        (files.count == 1 || bad_input(&why, "name one bitstream, as in: fpcosim flash fpu.bit")) &&
        find_data(&build, &why)) {
        add_word(&words, "--");
        status = run_flow(&build, "board.flash", &words, files.words[0], &why);
    }
    close_build(&build);
    free_words(&words);
    return why.status ? problem_report(&why) : status;
}

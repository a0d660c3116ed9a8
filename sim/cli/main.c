#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "report/old_reports.h"
#include "support/suggest.h"
#include "support/version.h"

static const struct {
    const char *name, *summary;
    command_main *run;
} commands[] = {
    {"check", "Check your Verilog, SystemVerilog, VHDL or C against the model", check_main},
    {"init", "Print a first binding file for your design", init_main},
    {"stimulus", "Print the vectors that check would use, for any other simulator", stimulus_main},
    {"bitstream", "Build your design, with a bench round it, for an FPGA board", bitstream_main},
    {"flash", "Load a bitstream into its board", flash_main},
    {"eval", "Print the answer to a vector line", eval_main},
    {"show", "Show a number's bits, fields and value in every format", show_main},
    {"branch", "Find the condition codes that test a predicate", branch_main},
    {"list", "List the profiles, formats and operations", list_main},
    {"diff", "Check vector files on our own units, and on the model", diff_main},
    {"run", "Check our own units on generated vectors", run_main},
    {"sweep", "Check our own units on every value of an operand", sweep_main},
    {"merge", "Add up the results of a sweep's shards", merge_main},
};

static void print_help(FILE *out) {
    fputs("Usage: fpcosim COMMAND [OPTION...] [OPERAND...]\n\n"
          "Checks floating-point hardware and software against a C model.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i].name, commands[i].summary);
    fputs("\nExamples:\n"
          "  fpcosim check f2i.sv --top f2i --op 'riscv f32_to_i32'\n"
          "  fpcosim eval x86 f64_to_i32 rtz 2147483648.0\n"
          "  fpcosim eval apu FDIV 1.0 3.0\n\n"
          "Exit status: 0 all matched; 1 a mismatch; 2 bad usage or input;\n"
          "3 a tool, device or write failed; 130 interrupted.\n"
          "'fpcosim COMMAND --help' lists a command's options; --version prints the version.\n",
          out);
}

static int run_command(const char *program, int argc, char **argv) {
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        names[i] = commands[i].name;
    problem why = {0};
    const int found = require_name(&why, "command", argv[0], names, COUNT_OF(names));
    return found < 0 ? problem_report(&why) : commands[found].run(program, argc, argv);
}

int main(int argc, char **argv) {
    empty_old_reports(argc, argv);
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    const bool asks_help =
        !strcmp(argv[1], "help") || !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h");
    if (asks_help && argc > 2)
        return run_command(argv[0], 2, (char *[]){argv[2], "--help", NULL});
    if (asks_help)
        print_help(stdout);
    else if (!strcmp(argv[1], "--version"))
        printf("fpcosim %s\n", fpcosim_version);
    else
        return run_command(argv[0], argc - 1, argv + 1);
    return fflush(stdout) ? EXIT_TOOL_FAILED : EXIT_MATCHED;
}

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/conclude.h"
#include "report/investigate.h"
#include "report/old_reports.h"
#include "support/version.h"
#include "z80/command_tail.h"
#include "z80/outputs.h"
#include "z80/run.h"
#include "z80/summary.h"

static bool report_follows_console(void) {
    struct stat out, err;
    return !fstat(STDOUT_FILENO, &out) && !fstat(STDERR_FILENO, &err) && out.st_dev == err.st_dev &&
           out.st_ino == err.st_ino;
}

static bool load(machine *z80, const request *asked, problem *why) {
    char *const *words = asked->command.words;
    z80->options = asked->machine;
    z80->memory.is_rom = asked->machine.rom;
    z80->console.holds_keys = asked->machine.hold_keys && !isatty(STDIN_FILENO);
    return load_program(words[0], &z80->memory, why) &&
           (asked->machine.rom ||
            store_command_tail(&z80->memory, words + 1, asked->command.count - 1, why));
}

static void run(machine *z80, const request *asked, folder *drive, const outputs *files,
                verdict *result) {
    if (z80->options.rom)
        acia_init(&z80->serial, &z80->console, asked->bus.cpu_hz);
    else
        cpm_boot(&z80->system, &z80->memory, &z80->console, drive, files->printer.file);
    for (size_t i = 0; i < z80->options.apu_count; i++) {
        bus_options options = asked->bus;
        options.record = files->records[i].file;
        bus_open(&z80->apus[i], &options, result, files->records[i].path.chars);
    }
    run_machine(z80);
    if (z80->console.in_mid_line && report_follows_console())
        fputc('\n', stderr);
    /* The last to close leaves its lines for --wave. */
    for (size_t i = z80->options.apu_count; i--;)
        bus_close(&z80->apus[i]);
}

static void report(const machine *z80, verdict *result) {
    print_summary(z80, result);
    if (!z80->why.status)
        return;
    /* A mismatch decides the exit status, as it came first. */
    if (result->failed) {
        problem_report(&z80->why);
        return;
    }
    if (result->asked.wave)
        write_latest_wave(result);
    result->why = z80->why;
}

static void run_request(const request *asked, verdict *result) {
    problem *why = &result->why;
    folder drive;
    if (asked->drive && !folder_open(&drive, asked->drive, why))
        return;
    machine *z80 = allocate(sizeof *z80);
    outputs files = {0};
    if (load(z80, asked, why) && open_outputs(&files, asked, why))
        run(z80, asked, asked->drive ? &drive : NULL, &files, result);
    close_outputs(&files, why);
    if (!why->status)
        report(z80, result);
    free(z80);
    if (asked->drive)
        folder_close(&drive);
}

int main(int argc, char **argv) {
    empty_old_reports(argc, argv);
    if (argc == 2 && !strcmp(argv[1], "--version"))
        return printf("fpcosim-z80 %s\n", fpcosim_version) < 0 || fflush(stdout) ? EXIT_TOOL_FAILED
                                                                                 : EXIT_MATCHED;
    request asked;
    problem why = {0};
    if (!parse_request(argc, argv, &asked, &why))
        return problem_report(&why);

    /* A closed pipe, or a limit on a file's size, becomes a failed write. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* A compiler that has run to its end has succeeded, though it gave the APU nothing to do. */
    settings *checking = &asked.checking;
    checking->may_check_nothing =
        !checking->json && !checking->junit && !checking->html && !checking->wave;
    verdict result;
    if (verdict_begin(&result, checking, stderr))
        run_request(&asked, &result);
    return verdict_end(&result, false);
}

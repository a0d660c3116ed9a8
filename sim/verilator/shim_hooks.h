// Takes over what Verilator's run-time library does when a design stops, prints or opens a file.
// For verilated_shim.cpp only.
#include <cstdarg>
#include <string>

#include "verilated.h"
#include "verilator/shim.h"

static design_hooks hooks;

// Until its reset is over, a design's random registers can trip an assertion that x would not.
enum class Phase { running, settling, finishing };
static thread_local Phase phase;
static thread_local std::string final_output, final_failure;

int fpcosim_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *printed = nullptr;
    if (phase == Phase::running) {
        vprintf(format, arguments);
    } else if (phase == Phase::finishing && vasprintf(&printed, format, arguments) >= 0) {
        final_output += printed;
        free(printed);
    }
    va_end(arguments);
    return 0;
}

// Verilator would abort, or after $finish exit with the status of a pass.
void vl_fatal(const char *file, int line, const char *, const char *message) {
    hooks.stopped(file, line, message);
    std::abort();
}

void vl_finish(const char *file, int line, const char *scope) {
    if (phase == Phase::running)
        vl_fatal(file, line, scope, "$finish");
}

void vl_stop(const char *file, int line, const char *scope) {
    if (phase == Phase::running)
        vl_fatal(file, line, scope, "Verilog $stop");
    if (phase == Phase::finishing && final_failure.empty())
        final_failure = std::string(file) + ":" + std::to_string(line);
}

// No limit on errors may let one pass.
void vl_stop_maybe(const char *file, int line, const char *scope, bool) {
    vl_stop(file, line, scope);
}

// Verilator would go on with a memory full of zeros.
void vl_warn(const char *file, int line, const char *, const char *message) {
    if (std::strstr(message, "$readmem file not found"))
        hooks.missed(file);
    fpcosim_printf("%%Warning: %s:%d: %s\n", file ? file : "", line, message);
}

// The linker sends the library's calls here.
extern "C" FILE *__real_fopen(const char *path, const char *mode);
extern "C" FILE *__wrap_fopen(const char *path, const char *mode) {
    if (*mode == 'r')
        hooks.reads(path);
    return __real_fopen(path, mode);
}

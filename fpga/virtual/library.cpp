// The virtual board as a library for `fpcosim check`. A chip neither prints nor stops, but with
// MAY_STOP a model of one of its cells may.
#include <cstdarg>

#include "pins.cpp"

static char last_words[256];

int fpcosim_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(last_words, sizeof last_words, format, arguments);
    va_end(arguments);
    return 0;
}

void vl_fatal(const char *file, int line, const char *, const char *message) {
    enum { TOOL_FAILED = 3 };
    std::fprintf(stderr, "fpcosim: the virtual board stopped at %s:%d: %s\n", file, line, message);
    std::_Exit(TOOL_FAILED);
}

void vl_stop(const char *file, int line, const char *scope) {
    last_words[std::strcspn(last_words, "\n")] = '\0';
    if (MAY_STOP)
        vl_fatal(file, line, scope, last_words);
}

void vl_stop_maybe(const char *file, int line, const char *scope, bool) {
    vl_stop(file, line, scope);
}

void vl_finish(const char *, int, const char *) {}
void vl_warn(const char *, int, const char *, const char *) {}

// sim/verilator/shim.mk sends the run-time library's calls here.
extern "C" FILE *__real_fopen(const char *path, const char *mode);
extern "C" FILE *__wrap_fopen(const char *path, const char *mode) {
    return __real_fopen(path, mode);
}

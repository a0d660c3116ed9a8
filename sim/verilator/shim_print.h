// Comes first in all that is compiled with a design, so that verilated_shim.cpp sees whatever it
// prints.
#define VL_PRINTF fpcosim_printf
int fpcosim_printf(const char *format, ...);
/* Verilator 5.006 calls this without declaring it. */
void vl_stop_maybe(const char *file, int line, const char *scope, bool maybe);

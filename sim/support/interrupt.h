/* Ctrl-C and SIGTERM ask the work to wind up, so that there is still a summary. */
#ifndef SUPPORT_INTERRUPT_H
#define SUPPORT_INTERRUPT_H

#include <stdbool.h>

void catch_interrupts(void);
bool interrupted(void);

/* For a Ctrl-C that only a child process was sent. */
void note_interrupt(void);

#endif

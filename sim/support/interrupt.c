#include "support/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_bool caught;

static void note_signal(int number) {
    (void)number;
    caught = true;
}

void catch_interrupts(void) {
    /* No SA_RESTART: a wait for input must end too. */
    const struct sigaction action = {.sa_handler = note_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

void note_interrupt(void) {
    caught = true;
}

bool interrupted(void) {
    return caught;
}

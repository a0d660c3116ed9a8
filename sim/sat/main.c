/* CaDiCaL for python/fpcosim/prove/sat.py, as Debian has no library that Python could load.
 *
 * A request is 32-bit integers: the members of `request`, the clauses, each ended by 0, and the
 * assumptions. The reply is a byte with IPASIR's 0, 10 or 20. After 10, a byte follows for each
 * variable's value; after 20, one for each assumption, set if it is in the conflict. */
#include <ccadical.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <time.h>

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

typedef struct {
    int32_t variables, literals, assumptions;
    int32_t conflicts; /* negative for no limit */
    int32_t milliseconds;
} request;

static double milliseconds_used(void) {
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

/* The solver asks very often, and the clock is a system call. */
static int is_late(void *deadline) {
    static unsigned asked;
    return ++asked % 16 == 0 && milliseconds_used() > *(const double *)deadline;
}

static void reply(CCaDiCaL *solver, const request *asked, const int32_t *assumptions) {
    double deadline = milliseconds_used() + asked->milliseconds;
    for (int32_t i = 0; i < asked->assumptions; i++)
        ccadical_assume(solver, assumptions[i]);
    ccadical_limit(solver, "conflicts", asked->conflicts);
    ccadical_set_terminate(solver, &deadline, is_late);
    const int verdict = ccadical_solve(solver);
    putchar(verdict);
    for (int32_t i = 1; verdict == SATISFIABLE && i <= asked->variables; i++)
        putchar_unlocked(ccadical_val(solver, i) > 0);
    for (int32_t i = 0; verdict == UNSATISFIABLE && i < asked->assumptions; i++)
        putchar_unlocked(ccadical_failed(solver, assumptions[i]));
    fflush(stdout);
}

static bool serve(CCaDiCaL *solver, const request *asked) {
    const size_t count = (size_t)asked->literals + (size_t)asked->assumptions;
    int32_t *literals = malloc((count + 1) * sizeof *literals);
    const bool is_whole = literals && fread(literals, sizeof *literals, count, stdin) == count;
    for (int32_t i = 0; is_whole && i < asked->literals; i++)
        ccadical_add(solver, literals[i]);
    if (is_whole)
        reply(solver, asked, literals + asked->literals);
    free(literals);
    return is_whole;
}

int main(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    /* With this, CaDiCaL 3 numbers variables of its own among ours. Older ones ignore the name. */
    ccadical_set_option(solver, "factor", 0);
    for (request asked; fread(&asked, sizeof asked, 1, stdin) == 1;)
        if (!serve(solver, &asked))
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}

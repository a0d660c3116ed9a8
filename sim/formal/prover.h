/* The files and the process through which prove_design.py is asked about a design. */
#ifndef FORMAL_PROVER_H
#define FORMAL_PROVER_H

#include <jansson.h>

#include "check/design.h"
#include "netlist/unroll.h"

/* Writes the sources, and the job that prove/job.py reads. */
bool write_proof_job(user_design *design, uint64_t seconds, problem *why);

/* A file or a folder beside that job. */
const char *proof_file(design_build *build, const char *name);

/* Whether the pre-check left a reading in that folder: `hinted` and `synthesised` are there
 * only if they differ from `simulated`. */
bool has_reading(user_design *design, const char *name);

/* `question` is words with spaces between. The answer, for the caller to free; or NULL, with the
 * prover's words after `excuse`. */
json_t *ask_prover(user_design *design, const char *question, const char *excuse, problem *why);

/* NULL if it has no such string. */
const char *string_in(const json_t *object, const char *key);

/* From what Job.step() wrote. */
offer offer_in(const json_t *given);

#endif

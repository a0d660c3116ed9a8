/* The parts of a design's answer that a report may show. An outcome has the model's value for
 * whatever the design lacks or is not checked for, and that must never pass for the design's.
 * `contract` is NULL for our own units, of which everything is shown. */
#ifndef REPORT_SHOWN_H
#define REPORT_SHOWN_H

#include "contract/contract.h"
#include "lockstep/outcome.h"
#include "support/line_text.h"
#include "support/text.h"

/* The bits of an answer's status that count. */
uint8_t shown_status(const design_contract *contract, uint32_t op);

/* A bit for each output whose value may have been replaced, as a NaN's is with nan-payload. */
uint32_t hidden_outputs(const design_contract *contract, step line, answer given);

/* Whether the value or any flag is hidden. */
bool hides_a_part(const design_contract *contract, step line, answer given);

/* As after a line's arrow, with `*` for a field or an element that is hidden. */
line_text show_expected(const design_contract *contract, step line, expectation wanted);
line_text show_given(const design_contract *contract, step line, step_fate fate, answer given);

/* Such as " (flags: only invalid)". Empty if all of them are shown, or none. */
text name_shown_flags(const design_contract *contract, step line);

#endif

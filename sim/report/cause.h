/* Why a design may fail: it follows other rules, or has a quirk that no profile can name. */
#ifndef REPORT_CAUSE_H
#define REPORT_CAUSE_H

#include "contract/contract.h"
#include "support/text.h"

/* One bit for each quirk, such as another rounding mode or an unfused product. */
typedef uint32_t quirk_set;
#define EVERY_QUIRK UINT32_MAX

/* Those of `among` by which the design's answer would be right, as its contract judges it. */
quirk_set quirks_that_fit(const design_contract *contract, step line, answer given,
                          quirk_set among);

/* Some rules in which a design departs from its profile. */
typedef struct {
    uint64_t which; /* a bit for each, by its place in the table */
    fpm_rule_set rules;
} rule_change;
_Static_assert(FPM_RULE_COUNT <= 64, "a rule_change has a bit for each rule");

/* Such as "+min=2008+tiny=before". */
text spell_change(const rule_change *change);

/* A sentence on the simplest of the quirks, or on the change. Empty if there is none. */
text describe_quirk(quirk_set fitting);
text describe_change(const rule_change *change);

/* What to call a cause that so many failures point to. */
text cause_heading(uint64_t failures);

#endif

/* The rules next to an operation's own, one of which a failing design may be following instead. */
#ifndef REPORT_CAUSE_H
#define REPORT_CAUSE_H

#include "contract/contract.h"
#include "support/text.h"

/* One bit for each neighbouring rule. */
typedef uint64_t rule_set;
#define EVERY_RULE UINT64_MAX

/* Those of `among` by which the design's answer would be right, as its contract judge it. */
rule_set rules_that_fit(const design_contract *contract, step line, answer given, rule_set among);

/* The rules that are whole profiles. */
rule_set profile_rules(void);

/* What to call a cause that so many failures point to. */
text cause_heading(uint64_t failures);

/* A sentence on the simplest of the rules, or nothing if there are none. */
text describe_cause(rule_set fitting);

#endif

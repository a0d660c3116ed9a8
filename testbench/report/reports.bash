# Running a command with all three reports, and reading them.
# shellcheck disable=SC2034  # the tests read these variables
load ../check/designs

CASES=$ROOT/testbench/cases
REPORTS=(--json r.json --junit r.xml --html r.html)
NEG=("$CASES/merge_ignored.sv" --top merge_ignored --op 'riscv f16_neg')

# Each Python expression is true. `r` is r.json, `x` the testsuite of r.xml, and `page` r.html.
# `claims` has each claim by its operation, and `statuses` their statuses in order. `cases` has JUnit's
# test case for each operation.
reports_hold() {
    python3 - "$@" <<'END'
import html, json, sys
from xml.etree import ElementTree
r = json.load(open("r.json"))
suites = ElementTree.parse("r.xml").getroot()
x = suites[0]
cases = {case.get("name"): case for case in suites.iterfind("*[@name='fpcosim.operations']/*")}
assert list(cases) == [op["operation"] for op in r["operations"]]
page = html.unescape(open("r.html").read())
claims = {claim["operation"]: claim for claim in r["claims"]}
statuses = [claim["status"] for claim in r["claims"]]
for key, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
    assert all(int(suite.get(key)) == len(list(suite.iter(tag))) for suite in suites), key
for expression in sys.argv[1:]:
    assert eval(expression), expression
END
}

# The text is in each of the three reports.
all_reports_have() {
    reports_hold "all('''$1''' in text for text in (json.dumps(r), page, ElementTree.tostring(x, 'unicode')))"
}

"""Shows that each step of a proof by cases holds, and that it can fail.

Usage: fused_steps.py DESCRIBE, with the built `python` folder on PYTHONPATH.
"""

import json
import sys
import tempfile
import unittest
from dataclasses import replace
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from prove_spec import operation_named

from fpcosim.prove import cases
from fpcosim.prove.cases import Case, Goal, refute_by_cases, solve_gates
from fpcosim.prove.job import Task
from fpcosim.prove.multiplier import find_cut
from fpcosim.spec.kinds import answer_of, read_operands
from fpcosim.spec.operation import exact_product
from fpcosim.spec.rounding import normalised
from fpcosim.terms import FALSE, concat, constant, substitute, variable
from fpcosim.tools import ToolError, Undecided

DESCRIBE = sys.argv.pop(1)
X, Y = variable("x", 24), variable("y", 24)
QUARTERS = [Case(f"x ends in {n}", X.field(0, 2).equals(n)) for n in range(4)]
HALVES = [Case(f"y ends in {n}", Y[0].equals(n)) for n in range(2)]
TOO_HARD = (X * Y).differs(Y * X)


class Cuts(unittest.TestCase):
    def test_facts_and_answers_hold_whichever_factors_are_normalised(self):
        for name in ("x86 e4m2_negMulAdd", "arm+ftz e2m2_mulAdd_e3m3"):
            op = replace(operation_named(DESCRIBE, name), round=variable("mode", 3))
            task = Task((0,), constant(0, 1), op, 0)
            raw = [x.significand for x in read_operands(op, task.operands)[:2]]
            for factors in product(*((x, normalised(x)[0]) for x in raw)):
                true_product = exact_product(*factors)[0]
                cut = find_cut(task, [true_product])
                self.assertEqual(cut.factors, factors)
                plain, cut_off = (answer_of(o, task.operands) for o in (op, cut.applied_to(op)))
                is_right = cut.facts & concat(*plain).equals(concat(*cut_off))
                is_wrong = substitute(~is_right, {cut.product: true_product})
                self.assertIsNone(solve_gates(is_wrong, [], 60))


class Cases(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(patch.multiple(cases, SECONDS_UNSPLIT=0, SECONDS_TO_STALL=0.1))

    def refute(self, goal, shard=1, shards=1, fingerprint="design"):
        plan = {"results": str(self.folder), "fingerprint": fingerprint, "jobs": 2}
        (self.folder / "cases.json").write_text(
            json.dumps(plan | {"shard": shard, "shards": shards})
        )
        job = SimpleNamespace(folder=self.folder, seconds=0.2, progress=lambda *_: None)
        return refute_by_cases(job, goal)

    def proved(self):
        logs = "".join(path.read_text() for path in self.folder.glob("cases-*.txt"))
        return [line.split(": ")[1] for line in logs.splitlines() if line.startswith("proved")]

    def test_cases_that_leave_a_gap_prove_nothing(self):
        with self.assertRaisesRegex(ToolError, "not shown to cover"):
            self.refute(Goal("gap", X.equals(3), [QUARTERS[:3]]))

    def test_a_case_that_stalls_is_split_and_its_parts_are_searched(self):
        def stalls_on_a_quarter(truth, shown, seconds):
            if solve_gates(truth & Y[0], [], 9) and solve_gates(truth & ~Y[0], [], 9):
                raise Undecided("stalled")
            return solve_gates(truth, shown, seconds)

        with patch.object(cases, "solve_gates", stalls_on_a_quarter):
            self.assertEqual(self.refute(Goal("late", X.equals(7), [QUARTERS, HALVES]))[X], 7)
            with self.assertRaisesRegex(ToolError, "of x ends in 3 are not shown to cover"):
                self.refute(Goal("gap", X.equals(7), [QUARTERS, HALVES[:1]]))

    def test_a_time_out_is_undecided_even_after_the_other_cases_are_saved(self):
        for _ in range(2):
            with self.assertRaisesRegex(Undecided, "x ends in 3: CaDiCaL gave no answer"):
                self.refute(Goal("hard", TOO_HARD & QUARTERS[3].condition, [QUARTERS]))
            self.assertEqual(len(self.proved()), 3)

    def test_a_process_that_dies_proves_nothing(self):
        with self.assertRaisesRegex(ToolError, "killed"):
            self.refute(Goal("dies", X.equals(1), [QUARTERS], confirm=lambda *_: sys.exit()))

    def test_a_saved_case_serves_only_its_own_design_and_formula(self):
        goal = Goal("saved", FALSE, [QUARTERS])
        for fingerprint, count in (("one", 4), ("one", 4), ("other", 8)):
            self.assertIsNone(self.refute(goal, fingerprint=fingerprint))
            self.assertEqual(len(self.proved()), count)
        self.assertEqual(self.refute(replace(goal, truth=X.equals(6)), fingerprint="one")[X], 6)

    def test_each_case_is_in_one_shard(self):
        first = [QUARTERS[0]._replace(is_hard=True), *QUARTERS[1:]]
        for shards in (2, 3, 7):
            for x, y in product(range(2), repeat=2):
                goal = Goal("dealt", X.equals(x) & Y.equals(y), [first, HALVES])
                finds = [self.refute(goal, n + 1, shards) is not None for n in range(shards)]
                self.assertEqual(sum(finds), 1)


if __name__ == "__main__":
    unittest.main()

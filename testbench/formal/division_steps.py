"""Shows that each part of the proof of a division or a root can fail.

Usage: division_steps.py DESCRIBE, with the built `python` folder on PYTHONPATH.
"""

import sys
import unittest
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

from prove_spec import operation_named

from fpcosim.prove import division, recurrence
from fpcosim.prove.job import Task
from fpcosim.prove.transaction import Transaction
from fpcosim.spec.kinds import answer_of
from fpcosim.spec.operation import Answer
from fpcosim.terms import FALSE, TRUE, concat, cone, constant, evaluate, substitute_all, variable
from fpcosim.tools import Undecided

DESCRIBE = sys.argv.pop(1)
JOB = SimpleNamespace(seconds=600, progress=lambda *_: None)
OPERANDS = (0x3F9D3A5B, 0x412341C7)


def task_of(name):
    return Task((0,), constant(0, 1), operation_named(DESCRIBE, f"riscv {name}"), 0)


def design(task, changes):
    """The specification, with some of its terms replaced."""
    own = substitute_all(answer_of(task.operation, task.operands), changes)
    right = Answer(variable("right", own[0].width), variable("right flags", 5))
    accepted = concat(*own).equals(concat(*right))
    return Transaction(TRUE, *own, TRUE, FALSE, accepted, right, [], 0)


def faulty(task, n):
    """Step n goes wrong for the remainder that OPERANDS give it, and the divisor or the digits."""
    steps = recurrence.recurrence_of(task)
    before, remainder = steps.steps[n - 1], steps.steps[n].remainder
    state = concat(before.remainder, steps.starts[1] if steps.starts[1:] else before.digits)
    rare = evaluate(cone([state]), dict(zip(task.operands, OPERANDS, strict=False)))[state]
    flip = concat(FALSE, state.equals(rare)).padded(remainder.width)
    return design(task, {remainder: remainder ^ flip})


class Guards(unittest.TestCase):
    def setUp(self):
        self.task = task_of("e3m4_div")
        self.right = design(self.task, {})

    def test_a_false_statement_is_not_assumed(self):
        self.assertIsNone(division.by_steps(JOB, self.task, self.right))
        true = recurrence.of_division
        for field in ("bound", "invariants", "facts"):

            def false(divisor, steps, n, field=field):
                claim = steps[n].remainder.differs(6)
                change = {field: claim if field == "bound" else [claim]} if n == 3 else {}
                return replace(true(divisor, steps, n), **change)

            with (
                patch.object(recurrence, "of_division", false),
                self.assertRaisesRegex(Undecided, "step 4 of the specification"),
            ):
                division.by_steps(JOB, self.task, self.right)

    def test_cases_that_leave_a_gap_prove_nothing(self):
        prove = division.Proof.prove_case

        def all_but_one(proof, case, _view):
            prove(proof, replace(case, zeros=case.zeros[:-1]), None)

        with (
            patch.object(division.Proof, "prove_case", all_but_one),
            self.assertRaisesRegex(Undecided, "not shown to cover"),
        ):
            division.by_steps(JOB, self.task, self.right)


class Faults(unittest.TestCase):
    def setUp(self):
        self.enterContext(patch.object(division.Proof, "holds_exactly", return_value=False))

    def test_arithmetic_alone_works_back_from_a_step_to_operands(self):
        for name, n in (("f32_div", 1), ("f32_div", 21), ("f32_sqrt", 11), ("f32_sqrt", 20)):
            with self.subTest(name=name, step=n):
                task = task_of(name)
                planted = faulty(task, n)
                wrong = planted.goes_wrong(answer_of(task.operation, task.operands))
                self.assertTrue(
                    evaluate(cone([wrong]), division.by_steps(JOB, task, planted))[wrong]
                )

    def test_a_step_that_fails_is_undecided_if_no_operands_are_found(self):
        task = task_of("f32_div")
        with (
            patch.object(division.Proof, "work_back"),
            self.assertRaisesRegex(Undecided, "step 10 differs"),
        ):
            division.by_steps(JOB, task, faulty(task, 9))


unittest.main()

"""The installed package against the program $FPCOSIM, and against NumPy's own arithmetic."""

import os
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import get_type_hints

import numpy as np

import fpcosim

ADD = "riscv f32_add rne"
ONE, TWO, THREE = 0x3F800000, 0x40000000, 0x40400000
SHAPES = [
    "riscv f32_add",
    "arm+ftz+dn f{16,64}_{div,mulAdd} rtz",
    "riscv+box64+min=2008 f32_max",
    "riscv+box128 f32_mul rod",
    "x86 f128_mulAdd",
    "x86 f64_cond NBE",
    "ns32k f32_lt",
    "mips f32_class",
    "format f32_to_am9511",
    "riscv i64_to_e4m3",
    "riscv e5m7_to_i8",
    "x87+precision=53 extF80x3_mul",
    "powerpc f64_{negOfMulAdd,to_i32_modular}",
    "loongarch+default-nan=7FC00001 f32_{minMag,scaleB,to_i32q16}",
    "riscv f16x1_add",
    "riscv tf32x7_mulAdd",
    "riscv f128x3_sqrt",
    "riscv f32x4_lt",
    "ampere f16_dot4_f32",
    "riscv f16_dot1_f32",
    "riscv e2m1_e3m2_mxdot32_f32",
    "riscv bf16_to_e2m3_mx32",
    "riscv f{16,64,128}_{exp,exp2,log,log2,sin,cos,tanh,sigmoid,recip,rsqrt} rup",
]


def printed(*words):
    done = subprocess.run(
        [os.environ["FPCOSIM"], *words], capture_output=True, text=True, check=True
    )
    return done.stdout.splitlines()


def hex_fields(words):
    return [[int(element, 16) for element in word.split(",")] for word in words]


class SameAsTheProgram(unittest.TestCase):
    def check(self, names, count, seed=1, skip=()):
        vectors = list(fpcosim.stimulus(*names, count=count, seed=seed, skip=skip))
        options = [f"--count={count}", f"--seed={seed}", *(f"--skip={one}" for one in skip)]
        lines = printed("stimulus", *names, *options)
        self.assertEqual(len(vectors), count)
        for vector, line in zip(vectors, lines, strict=True):
            self.assertEqual(str(vector), line)
            self.assertEqual(vector.flags, int(line.partition(" #")[0].split()[-1], 16))
        return vectors

    def check_answers(self, vectors):
        by_name = {}
        for vector in vectors:
            by_name.setdefault(vector.operation, []).append(vector)
        for name, group in by_name.items():
            wanted = [(*vector.outputs, vector.flags) for vector in group]
            self.assertEqual([fpcosim.apply(name, *vector.operands) for vector in group], wanted)
            columns = zip(*(vector.operands for vector in group), strict=True)
            arrays = fpcosim.apply(name, *(np.array(column, object) for column in columns))
            for array, column in zip(arrays, zip(*wanted, strict=True), strict=True):
                self.assertEqual(array.tolist(), np.array(column, object).tolist(), name)

    def test_every_shape(self):
        for name in SHAPES:
            with self.subTest(name):
                self.check_answers(self.check([name], 150, seed=7))

    def test_every_listed_operation(self):
        names = []
        for name in printed("list", "operations", "f32") + printed("list", "operations", "extF80"):
            if name.startswith(("f32_", "extF80_")):
                try:
                    fpcosim.stimulus(f"riscv {name}", count=5)
                    names.append(f"riscv {name}")
                except ValueError as refusal:
                    self.assertRegex(str(refusal), "riscv has no|takes no profile")
        self.assertGreater(len(names), 50)
        self.check_answers(self.check(names, 15 * len(names)))

    def test_several_batches_and_chunks(self):
        self.check_answers(self.check([ADD, "arm f16x2_mul rdn"], 9000, 2**64 - 1, ["nan", "zero"]))

    def test_values_are_those_of_the_line(self):
        for vector in fpcosim.stimulus("riscv f16_dot3_f32", "arm f32_to_e4m3_mx5", count=100):
            asked, answered = str(vector).removeprefix(vector.operation).split("->")
            values = *vector.operands, *vector.outputs, vector.flags
            self.assertEqual(
                hex_fields((asked + answered).split()), [np.ravel(x).tolist() for x in values]
            )

    def test_modes(self):
        modes = {vector.mode for vector in fpcosim.stimulus("riscv f32_add", count=50)}
        self.assertEqual(sorted(modes, key=int), ["rne", "rtz", "rdn", "rup", "rmm"])
        self.assertEqual(int(fpcosim.Mode.ROD), 5)
        self.assertIsNone(next(fpcosim.stimulus("riscv f32_eq")).mode)


class Arrays(unittest.TestCase):
    floats = np.random.default_rng(1).normal(size=(60, 50)).astype(np.float32)

    def test_layouts(self):
        x = self.floats
        unaligned = np.frombuffer(b"." + x.tobytes(), np.float32, offset=1)
        pairs = [(x, x[0]), (x[:, :1], x[0]), (x.T, x.T[::-1]), (x[::2, ::3], x[1, 1])]
        pairs += [(x.ravel()[::-3], x.ravel()[::3]), (unaligned, unaligned), (x[:0], x[0])]
        for a, b in [*pairs, (x[0, 0, ...], x[1, 1, ...])]:
            result, flags = fpcosim.apply(ADD, a.view(np.uint32), b.view(np.uint32))
            np.testing.assert_array_equal(result, (a + b).view(np.uint32), strict=True)
            self.assertEqual((flags.shape, flags.dtype), (result.shape, np.uint8))

    def test_every_integer_type(self):
        values = np.arange(-128, 128)
        for code in [*np.typecodes["AllInteger"], ">i4", ">u2", "O"]:
            given = values[values >= np.iinfo(code).min] if code != "O" else values
            for source in "i8", "i32", "i64":
                result, _ = fpcosim.apply(f"riscv {source}_to_f64", given.astype(code))
                np.testing.assert_array_equal(result.view(np.float64), given)
            result, _ = fpcosim.apply("riscv f128_copy", values[128:].astype(code))
            self.assertEqual(result.tolist(), list(range(128)))

    def test_elements_lie_along_the_last_axis(self):
        a = np.arange(24, dtype=np.float16).reshape(4, 6).T
        b = np.array([1, -2, 3, 4], np.float16)
        result, _ = fpcosim.apply("ampere f16_dot4_f32", a.view(np.uint16), b.view(np.uint16), ONE)
        np.testing.assert_array_equal(result.view(np.float32), a @ b + 1)

    def test_threads(self):
        def work(seed):
            with self.assertRaisesRegex(ValueError, f"nothing{seed}"):
                fpcosim.apply(f"riscv nothing{seed}")
            vectors = list(fpcosim.stimulus(f"riscv e8m{seed + 3}_mul rne", count=100, seed=seed))
            result, _ = fpcosim.apply(ADD, self.floats.view(np.uint32), ONE + seed)
            return vectors, result.tolist()

        shared = fpcosim.stimulus(ADD, count=4000)
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(16))), list(map(work, range(16))))
            parts = pool.map(lambda _: list(map(str, islice(shared, 1000))), range(4))
            taken = sorted(line for part in parts for line in part)
        self.assertEqual(taken, sorted(map(str, fpcosim.stimulus(ADD, count=4000))))


class Refusals(unittest.TestCase):
    def test_integers(self):
        self.assertEqual(fpcosim.apply(ADD, ONE, np.uint32(TWO)), (THREE, 0))
        self.assertEqual(fpcosim.apply("riscv i32_to_f32", -1), (0xBF800000, 0))
        self.assertEqual(fpcosim.apply("riscv f32_div", ONE, 0)[1], fpcosim.Flags.DIVIDE_BY_ZERO)
        self.assertIn("operands", get_type_hints(fpcosim.apply))

    def test_what_is_no_integer(self):
        for wrong in 1.0, np.float32(1), np.ones(2), [1, 2.0], "1", None, True, np.ones(2, bool):
            with self.assertRaisesRegex(TypeError, "operand b must be a bit pattern"):
                fpcosim.apply(ADD, ONE, wrong)

    def test_values_out_of_range(self):
        late = np.arange(3000, dtype=np.uint64) + (2**32 - 2999)
        cases = [
            ("f32", x) for x in (2**32, -1, [0, 2**64], late, np.int8([1, -1]), np.int32([-1]))
        ]
        cases += [("f64", np.int64([-1])), ("f64", [-1, 2**63]), ("f128", np.int64([-1]))]
        cases += [("f128", [2**128]), ("e2m1", np.uint8([16])), ("ui8", np.int8([-1]))]
        cases += [
            ("i8", x) for x in (-129, 256, np.int16([-129]), np.int16([256]), np.uint16([256]))
        ]
        for source, wrong in cases:
            with self.assertRaisesRegex(ValueError, "operand a is .* outside"):
                fpcosim.apply(f"riscv {source}_to_f16", wrong)

    def test_names_and_shapes(self):
        for error, words, arguments in [
            (ValueError, "f32_add", ("riscv f32_ad", 0, 0)),
            (ValueError, "profile", ("x" * 100000,)),
            (ValueError, "operation", ("riscv " + "x" * 100000,)),
            (ValueError, "ASCII", ("riscv f32_\N{PILE OF POO}",)),
            (ValueError, "null", (ADD + "\0 more", 0, 0)),
            (ValueError, "missing", ("",)),
            (TypeError, "must be a str", (None,)),
            (TypeError, r"\(a, b\), but got 1", (ADD, 0)),
            (ValueError, "broadcast", (ADD, [0, 0], [0, 0, 0])),
            (ValueError, "masked", (ADD, 0, np.ma.array([0], mask=True))),
            (ValueError, "needs 2 elements", ("riscv f16x2_neg", [0, 0, 0])),
            (ValueError, "needs 2 elements", ("riscv f16x2_neg", 0)),
        ]:
            with self.assertRaisesRegex(error, words):
                fpcosim.apply(*arguments)

    def test_stimulus_refuses_at_once(self):
        for error, words, options in [
            (ValueError, "each of the 5", {"count": 4}),
            (ValueError, "count must", {"count": 0}),
            (TypeError, "count must", {"count": 1e3}),
            (ValueError, "seed must", {"seed": -1}),
            (ValueError, "nann", {"skip": ["nann"]}),
        ]:
            with self.assertRaisesRegex(error, words):
                fpcosim.stimulus("riscv f32_add", **options)


if __name__ == "__main__":
    unittest.main()

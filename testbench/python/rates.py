"""rates.py LIBFPMODEL: fpcosim.apply() on arrays, beside fpm_apply_batch() on the same values."""

import ctypes
import sys
import time

import numpy as np

import fpcosim

COUNT = 1 << 20
NAMES = [
    "f16_add",
    "f32_add",
    "f32_mul",
    "f32_mulAdd",
    "f32_div",
    "f64_add",
    "f64_div",
    "f32_lt",
    "f32_to_f64",
]


def rates(*jobs):
    """In millions for each CPU-second, in the best of a few rounds."""
    best = [0.0] * len(jobs)
    for _ in range(9):
        for i, job in enumerate(jobs):
            started = time.thread_time()
            job()
            best[i] = max(best[i], COUNT / (time.thread_time() - started) / 1e6)
    return best


def compare(library, name):
    bits = int(name[1:3])
    first = next(fpcosim.stimulus(f"riscv {name}"))
    random = np.random.default_rng(1)
    operands = random.integers(0, 1 << bits, (len(first.operands), COUNT), f"uint{bits}")
    prepared = (ctypes.c_uint64 * 64)()  # it starts with its fpm_operation
    assert not library.fpm_prepare_named(prepared, f"riscv {name}".encode())
    words, low, status = (
        operands.astype(np.uint64),
        np.ones(COUNT, "uint64"),
        np.ones(COUNT, "uint8"),
    )
    columns = np.array([(row.ctypes.data, 0) for row in words], np.uintp)
    arguments = prepared, ctypes.c_size_t(COUNT), columns.ctypes, low.ctypes, None, status.ctypes
    ours, batch = rates(
        lambda: fpcosim.apply(f"riscv {name}", *operands),
        lambda: library.fpm_apply_batch(*arguments),
    )
    assert (fpcosim.apply(f"riscv {name}", *operands)[0] == low).all()
    print(f"{name:12}{ours:7.0f}{batch:7.0f}{ours / batch:7.2f}")


if __name__ == "__main__":
    print("Million results per CPU-second on random bits: Python's arrays, C's batch, their ratio")
    for name in NAMES:
        compare(ctypes.CDLL(sys.argv[1]), name)

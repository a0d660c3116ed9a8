"""Random terms have the same value as gates, in CaDiCaL, and after a trip through ABC."""

import random

from fpcosim.prove.aig import transposed
from fpcosim.prove.aiger import optimised
from fpcosim.prove.blast import Blaster, word_of
from fpcosim.prove.sat import Sat
from fpcosim.terms import BINARY, binary, concat, cone, constant, evaluate, ite, variable

SAMPLES = 64
chance = random.Random(1)


def drawn(width):
    return chance.choice((0, -1, 1, width, *[chance.getrandbits(width)] * 4)) % (1 << width)


checked = 0
for width in (1, 2, 3, 5, 8, 9):
    a, b = variable("a", width), variable("b", width)
    odd = constant(drawn(width), width)
    terms = [binary(op, x, y) for op in BINARY for x, y in ((a, b), (a, odd), (odd, b), (a, a))]
    terms += [ite(a[0], x, y) for x, y in ((a, b), (a, odd), (odd, b))]
    terms.append((concat(a, b) + 1).field(width // 2, width))
    whole = concat(*terms)
    gates, ordered = Blaster(), list(cone([whole]))
    word = gates.word(whole)
    rebuilt = optimised(gates, word, "dc2", 60)
    given = {x: [drawn(width) for _ in range(SAMPLES)] for x in (a, b)}
    right = [evaluate(ordered, {x: given[x][n] for x in given})[whole] for n in range(SAMPLES)]
    signatures = gates.signatures(given, SAMPLES)
    for literals in (word, rebuilt):
        assert transposed([signatures[bit] for bit in literals], SAMPLES) == right
    with Sat(gates) as sat:
        sat.define(word)
        for n in range(SAMPLES):
            fixed = [gates.equal(gates.word(x), word_of(given[x][n], width)) for x in given]
            assert sat.solve(fixed, 60) and sat.value(word) == right[n]
            differs = gates.equal(word, word_of(right[n], whole.width)) ^ 1
            assert sat.solve([*fixed, differs], 60) is False
            checked += 1

a, b = variable("a", 24), variable("b", 24)
gates = Blaster()
with Sat(gates) as sat:
    hard = gates.truth((a * b).differs(b * a))
    assert sat.solve([hard], 0.05) is None and sat.solve([hard], 60, conflicts=10) is None
print(checked, "samples agree")
